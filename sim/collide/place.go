package collide

import (
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

func placeBoxes(boxes []geom.Box, colliders []Collider, transforms []sim.Transform) {
	colliders, transforms = colliders[:len(boxes)], transforms[:len(boxes)]
	for i := range boxes {
		c, t, b := &colliders[i], &transforms[i], &boxes[i]
		half := c.Size.Mul(t.Scale).Scale(0.5)
		if c.Round || c.Offset != (geom.Vec3{}) || half.X < 0 || half.Y < 0 || half.Z < 0 {
			*b = c.Shape(t).Box
			continue
		}
		b.Min, b.Max = t.Position.Sub(half), t.Position.Add(half) // Shape's commonest case
	}
}

func replaceBoxes(boxes []geom.Box, colliders []Collider, transforms []sim.Transform) (changed bool) {
	for i := range boxes {
		if b := colliders[i].Shape(&transforms[i]).Box; b != boxes[i] {
			boxes[i], changed = b, true
		}
	}
	return changed
}
