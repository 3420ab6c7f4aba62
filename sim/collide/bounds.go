package collide

import (
	"example.com/throng/sim/collide/internal/model"
	"example.com/throng/sim/collide/internal/shape"
	"example.com/throng/sim/geom"
)

// Bounds is a resource that keeps moving colliders inside a box. An axis on which the box is flat
// is not limited, so the zero value limits nothing. Meeting the bounds makes no contact.
type Bounds struct {
	Box      geom.Box
	Response Response
}

// model returns the bounds with their flat axes opened up.
func (b *Bounds) model() model.Bounds {
	m := model.Bounds{Box: geom.Box{Min: shape.Splat(-shape.Huge), Max: shape.Splat(shape.Huge)}, Response: b.Response.model()}
	for axis := range 3 {
		if lo, hi := *shape.On(&b.Box.Min, axis), *shape.On(&b.Box.Max, axis); lo < hi {
			*shape.On(&m.Box.Min, axis), *shape.On(&m.Box.Max, axis), m.Limited = lo, hi, true
		}
	}
	return m
}
