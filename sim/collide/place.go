package collide

import (
	"math"

	"example.com/throng/internal/simd"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

//go:generate go -C ../../tools run ./gen/boxes -out ../sim/collide/place_amd64.s

// alike reports whether the colliders are of one size and shape, with no offset.
func alike(colliders []Collider) bool {
	size, round := colliders[0].Size, colliders[0].Round
	for i := range colliders {
		if c := &colliders[i]; c.Size != size || c.Round != round || c.Offset != (geom.Vec3{}) {
			return false
		}
	}
	return true
}

// placeAlike is placeBoxes without the memory traffic of reading each collider.
func placeAlike(boxes []geom.Box, c *Collider, transforms []sim.Transform) {
	done := 0
	if simd.AVX2 && len(boxes) > 1 {
		done = len(boxes) &^ 1
		placeAVX2(&boxes[0], &transforms[:done][0], done/2, &[4]float32{c.Size.X, c.Size.Y, c.Size.Z}, c.Round)
	}
	placeAlikePlain(boxes[done:], c, transforms[done:])
}

func placeAlikePlain(boxes []geom.Box, c *Collider, transforms []sim.Transform) {
	size, round := c.Size, c.Round
	transforms = transforms[:len(boxes)]
	for i := range boxes {
		t, b := &transforms[i], &boxes[i]
		half := size.Mul(t.Scale).Scale(0.5)
		if round {
			half = splat(largest(half))
		} else if signed(half) {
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
		if c.Round {
			half = splat(largest(half))
		}
		if c.Offset != (geom.Vec3{}) || signed(half) {
			*b = c.Shape(t).Box
			continue
		}
		b.Min, b.Max = t.Position.Sub(half), t.Position.Add(half) // Shape's commonest case
	}
}

// largest returns the greatest magnitude on any axis, or NaN. Magnitudes are ordered as their bits,
// which are far quicker to compare.
func largest(v geom.Vec3) float32 {
	return math.Float32frombits(max(math.Float32bits(v.X)<<1, math.Float32bits(v.Y)<<1, math.Float32bits(v.Z)<<1) >> 1)
}

// signed reports whether any axis is negative, or −0.
func signed(v geom.Vec3) bool {
	return (math.Float32bits(v.X)|math.Float32bits(v.Y)|math.Float32bits(v.Z))>>31 != 0
}

func replaceBoxes(boxes []geom.Box, colliders []Collider, transforms []sim.Transform) (changed bool) {
	for i := range boxes {
		if b := colliders[i].Shape(&transforms[i]).Box; b != boxes[i] {
			boxes[i], changed = b, true
		}
	}
	return changed
}
