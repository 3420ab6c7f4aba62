package collide

import (
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

func alike(colliders []Collider) bool {
	size := colliders[0].Size
	for i := range colliders {
		if c := &colliders[i]; c.Size != size || c.Round || c.Offset != (geom.Vec3{}) {
			return false
		}
	}
	return true
}

// placeAlike is placeBoxes without the memory traffic of reading each collider.
func placeAlike(boxes []geom.Box, size geom.Vec3, transforms []sim.Transform) {
	transforms = transforms[:len(boxes)]
	for i := range boxes {
		t, b := &transforms[i], &boxes[i]
		half := size.Mul(t.Scale).Scale(0.5)
		if half.X < 0 || half.Y < 0 || half.Z < 0 {
			half = half.Abs()
		}
		b.Min, b.Max = t.Position.Sub(half), t.Position.Add(half)
	}
}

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
