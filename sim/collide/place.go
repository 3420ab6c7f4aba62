package collide

import (
	"math"

	"example.com/throng/internal/simd"
	"example.com/throng/sim"
	"example.com/throng/sim/collide/internal/model"
	"example.com/throng/sim/collide/internal/shape"
	"example.com/throng/sim/geom"
)

//go:generate go -C ../../tools run ./gen/boxes -out ../sim/collide/place_amd64.s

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
			half = shape.Splat(shape.Largest(half))
		} else if hasSignBit(half) {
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
			half = shape.Splat(shape.Largest(half))
		}
		if c.Offset != (geom.Vec3{}) || hasSignBit(half) {
			*b = c.Shape(t).Box
			continue
		}
		b.Min, b.Max = t.Position.Sub(half), t.Position.Add(half) // Shape's commonest case
	}
}

// hasSignBit reports whether any axis is negative, or −0.
func hasSignBit(v geom.Vec3) bool {
	return (math.Float32bits(v.X)|math.Float32bits(v.Y)|math.Float32bits(v.Z))>>31 != 0
}

// reaching lists the boxes that reach limits, and returns how many do.
func reaching(list []uint32, boxes []geom.Box, limits *geom.Box) int {
	if simd.AVX2 && len(boxes) > 0 {
		return reachingAVX2(&list[:len(boxes)][0], &boxes[0], len(boxes), limits)
	}
	return reachingPlain(list, boxes, *limits)
}

func reachingPlain(list []uint32, boxes []geom.Box, limits geom.Box) (n int) {
	for i := range boxes {
		if model.Reaches(&boxes[i], &limits) {
			list[n] = uint32(i)
			n++
		}
	}
	return n
}
