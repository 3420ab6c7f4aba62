package collide

import (
	"example.com/throng/sim/collide/internal/shape"
	"example.com/throng/sim/geom"
)

// Shape is a collider in the world: a box, or if it is round, the sphere that fills the box.
type Shape struct {
	geom.Box
	Round bool
}

// Radius returns the radius of a round shape, and 0 for a box.
func (s Shape) Radius() float32 { return (*shape.Shape)(&s).Radius() }
