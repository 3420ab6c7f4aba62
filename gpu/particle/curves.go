package particle

import (
	"slices"

	"example.com/throng/gpu"
	"example.com/throng/sim/geom"
)

// lifeSteps is how many parts of a life the curves are tabulated for. A colour holds for a whole part,
// so with far fewer a slow fade would show steps; with far more, each emitter would take too much memory.
const lifeSteps = 128

// curves is an emitter's curves as a table, so that a particle costs the same however long they are.
type curves struct {
	steps             [lifeSteps]step
	farthest, largest float32 // of any step's distance and size

	// What the table was made from.
	made          bool
	speeds, sizes []float32
	colors        []gpu.Color
}

// A step is the start of one part of a life, and how much is gained during it.
type step struct {
	distance, distanceGain float32 // as a share of the first speed times the lifetime
	size, sizeGain         float32
	color                  gpu.Color
}

func (c *curves) update(e *Emitter) {
	if c.made && slices.Equal(c.speeds, e.SpeedCurve) && slices.Equal(c.sizes, e.SizeCurve) && slices.Equal(c.colors, e.Colors) {
		return
	}
	c.speeds = append(c.speeds[:0], e.SpeedCurve...)
	c.sizes = append(c.sizes[:0], e.SizeCurve...)
	c.colors = append(c.colors[:0], e.Colors...)
	c.made, c.farthest, c.largest = true, 0, 0
	var distance float32
	for i := range c.steps {
		start, middle, end := float32(i)/lifeSteps, (float32(i)+0.5)/lifeSteps, float32(i+1)/lifeSteps
		size, nextSize := valueAt(c.sizes, start), valueAt(c.sizes, end)
		s := step{distance, valueAt(c.speeds, middle) / lifeSteps, size, nextSize - size, colorAt(c.colors, float32(i)/(lifeSteps-1))}
		c.steps[i], distance = s, distance+s.distanceGain
		c.farthest, c.largest = max(c.farthest, geom.Abs(distance)), max(c.largest, geom.Abs(size), geom.Abs(nextSize))
	}
}

// locate returns the two of n evenly spread values that t lies between, and how far between.
func locate(n int, t float32) (before, after int, between float32) {
	at := t * float32(n-1)
	before = min(int(at), n-1)
	return before, min(before+1, n-1), at - float32(before)
}

func valueAt(curve []float32, t float32) float32 {
	if len(curve) == 0 {
		return 1
	}
	before, after, between := locate(len(curve), t)
	return Range{curve[before], curve[after]}.at(between)
}

func colorAt(curve []gpu.Color, t float32) gpu.Color {
	if len(curve) == 0 {
		return gpu.Color{}
	}
	before, after, between := locate(len(curve), t)
	return curve[before].Lerp(curve[after], between)
}

func multiply(c, d gpu.Color) gpu.Color {
	a, b := c.NRGBA(), d.NRGBA()
	channel := func(x, y uint8) uint8 { return uint8((uint32(x)*uint32(y) + 127) / 255) }
	return gpu.RGBA(channel(a.R, b.R), channel(a.G, b.G), channel(a.B, b.B), channel(a.A, b.A))
}
