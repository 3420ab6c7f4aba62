package ui

import (
	"cmp"
	"math"

	"example.com/throng/arche"
	"example.com/throng/sim/geom"
)

// A Button calls its handler when it is clicked. With a [gpu.Sprite] it has no face of its own.
type Button struct {
	Handler  arche.Name
	Disabled bool
}

// A Checkbox changes Checked when it is clicked, and then calls its handler if it has one.
type Checkbox struct {
	Checked  bool
	Handler  arche.Name
	Disabled bool
}

// A Slider changes Value as it is dragged, and then calls its handler if it has one. Its [Label] is
// shown above it, and the first {} there is the value.
type Slider struct {
	Value    float32
	Min, Max float32 // at the left and the right end; if both are 0, Max is 1
	Step     float32 // between values, counted from Min; 0 means any value
	Handler  arche.Name
	Disabled bool
}

// A Choice shows one of several options. A click, or left and right, steps through them.
// It then calls its handler if it has one. Its [Label] is shown to the left.
type Choice struct {
	Options  []string
	Selected int // counted from 0
	Handler  arche.Name
	Disabled bool
}

// A Progress is a bar that is filled from the left. Its [Label] is shown on it.
type Progress struct {
	Value float32 // from 0 to 1
}

// Companions implements [arche.Accompanied].
func (Button) Companions() []arche.Type { return needsBox() }

// Companions implements [arche.Accompanied].
func (Checkbox) Companions() []arche.Type { return needsBox() }

// Companions implements [arche.Accompanied].
func (Slider) Companions() []arche.Type { return needsBox() }

// Companions implements [arche.Accompanied].
func (Choice) Companions() []arche.Type { return needsBox() }

// Companions implements [arche.Accompanied].
func (Progress) Companions() []arche.Type { return needsBox() }

// Traits implements [arche.Traited]. The other widgets are simulation, because ticks act on them.
func (Progress) Traits() arche.Traits { return arche.Presentation }

func (c *Choice) shown() string {
	if c.Selected < 0 || c.Selected >= len(c.Options) {
		return ""
	}
	return c.Options[c.Selected]
}

// turn selects the next option, or for a negative direction the one before.
func (c *Choice) turn(direction float32) {
	count, by := max(len(c.Options), 1), 1
	if direction < 0 {
		by = count - 1
	}
	c.Selected = (min(max(c.Selected, 0), count-1) + by) % count
}

func (s *Slider) ends() (left, right float32) {
	if s.Min == 0 {
		return 0, cmp.Or(s.Max, 1)
	}
	return s.Min, s.Max
}

func (s *Slider) clamp(value float32) float32 {
	left, right := s.ends()
	return clamp(value, min(left, right), max(left, right))
}

// valueAt returns the value a fraction of the way along. Both ends can be reached, whatever the step.
func (s *Slider) valueAt(fraction float32) float32 {
	left, right := s.ends()
	if fraction >= 1 {
		return right
	}
	along := float64(fraction) * float64(right-left)
	if s.Step > 0 {
		along = math.Round(along/float64(s.Step)) * float64(s.Step)
	}
	return s.clamp(float32(float64(left) + along))
}

// stepped returns the value one step to the right of value, or for a direction of −1 to the left.
func (s *Slider) stepped(value, direction float32) float32 {
	const stepsWithNoStep = 20
	left, right := s.ends()
	notched := *s
	if !(s.Step > 0) {
		notched.Step = geom.Abs(right-left) / stepsWithNoStep
	}
	return notched.valueAt(clamp(s.fractionOf(value)+direction*notched.Step/geom.Abs(right-left), 0, 1))
}

func (s *Slider) fractionOf(value float32) float32 {
	left, right := s.ends()
	return clamp((value-left)/(right-left), 0, 1)
}

// clamp turns NaN into low.
func clamp(x, low, high float32) float32 {
	if x > low {
		return min(x, high)
	}
	return low
}
