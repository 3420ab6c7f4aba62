package particle

import (
	"fmt"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/sim/geom"
)

// An Emitter gives off particles where its entity is drawn. The entity's rotation and scale apply to
// Area, Direction, Speed and Size. Once born, a particle no longer follows it, and outlives it.
//
// Particles lie over the sprites of the entity's [gpu.Order] layer. With YSort they all lie among
// them instead, at the entity's y.
type Emitter struct {
	Rate float32 // particles a second; at 0 there are only bursts

	// Each particle is born with a random value from each of these.
	Lifetime  Range     // in seconds; zero means 1
	Area      geom.Vec2 // the size of the rectangle that it starts in, centred on the entity
	Direction float32   // that it flies in, in radians clockwise from the X axis
	Spread    float32   // the angle of the fan round Direction; 2π is all round
	Speed     Range     // in units a second
	Size      Range     // its width; zero means the image's own, or 4 with none
	Angle     Range     // that its image is turned by, in radians
	Aligned   bool      // Angle counts from the direction that it sets off in
	Spin      Range     // in radians a second

	// The rest holds for all the emitter's particles, so a change reaches those already born.
	Gravity geom.Vec2 // in units a second squared, in the world

	// A curve's values are spread evenly from birth to death, with straight lines between them. An
	// empty one changes nothing.
	SpeedCurve []float32 // multiplies Speed, but not what Gravity has added
	SizeCurve  []float32 // multiplies Size
	Colors     []gpu.Color

	Image  arche.Name // a name in the atlas, or a path; without one, a round dot
	Blend  gpu.Blend
	Smooth bool // filter the image linearly
}

// A Range is the numbers from Min to Max.
type Range struct{ Min, Max float32 }

// Between returns the range from low to high.
func Between(low, high float32) Range { return Range{low, high} }

func (r Range) at(t float32) float32 { return r.Min + (r.Max-r.Min)*t }

// or returns r, or else a single value if r is zero.
func (r Range) or(value float32) Range {
	if r == (Range{}) {
		return Range{value, value}
	}
	return r
}

// Traits marks emitters as presentation.
func (Emitter) Traits() arche.Traits { return arche.Presentation }

// Validate returns what is wrong with e. An emitter that is not valid gives off nothing.
func (e *Emitter) Validate() error {
	for _, f := range [...]struct {
		name     string
		value    Range
		negative bool // is allowed
	}{
		{"Rate", Range{e.Rate, e.Rate}, false}, {"Lifetime", e.Lifetime, false}, {"Size", e.Size, false},
		{"Speed", e.Speed, true}, {"Angle", e.Angle, true}, {"Spin", e.Spin, true},
	} {
		switch r := f.value; {
		case !finite(r.Min, r.Max):
			return notFinite(f.name)
		case r.Min < 0 && !f.negative:
			return fmt.Errorf("particle: an emitter's %s is %v; it can't be negative", f.name, r.Min)
		case r.Max < r.Min:
			return fmt.Errorf("particle: an emitter's %s is from %v to %v; give a Max that is at least Min", f.name, r.Min, r.Max)
		}
	}
	switch {
	case !e.Area.Finite():
		return notFinite("Area")
	case !finite(e.Direction, e.Spread):
		return notFinite("Direction or Spread")
	case !e.Gravity.Finite():
		return notFinite("Gravity")
	case !finite(e.SpeedCurve...):
		return notFinite("SpeedCurve")
	case !finite(e.SizeCurve...):
		return notFinite("SizeCurve")
	}
	return nil
}

func notFinite(field string) error {
	return fmt.Errorf("particle: an emitter's %s is NaN or infinite; give it a number", field)
}

func finite(values ...float32) bool {
	var zero float32
	for _, v := range values {
		zero += v * 0
	}
	return zero == 0
}

// A Burst is the event that has an emitter give off particles at once. The emitter may be disabled, or
// despawned in the same tick.
type Burst struct {
	Emitter  arche.Entity
	Preset   arche.Name // or else the name of one of the [Presets]; with both, this is used
	Count    int
	At       geom.Vec2 // in the emitter's own space, which for a preset is the world
	Velocity geom.Vec2 // added to each particle's, in the world
	Tint     gpu.Color // multiplies the emitter's Colors
}

// Traits marks bursts as presentation.
func (Burst) Traits() arche.Traits { return arche.Presentation }

// Stats is the resource that counts the last frame's particles, in view or not.
type Stats struct{ Particles int }

// Traits marks the count as presentation.
func (Stats) Traits() arche.Traits { return arche.Unsaved }
