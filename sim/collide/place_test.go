package collide

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/throng/sim"
	"example.com/throng/sim/collide/internal/model"
	"example.com/throng/sim/geom"
)

func bitsOf(b geom.Box) (bits [6]uint32) {
	for i, v := range [...]float32{b.Min.X, b.Min.Y, b.Min.Z, b.Max.X, b.Max.Y, b.Max.Z} {
		bits[i] = math.Float32bits(v)
	}
	return bits
}

// Small whole numbers make for flat boxes, zeros of both signs, and boxes that just touch the limits.
func TestPlacingInBulkEqualsEachCollidersShape(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	number := func() float32 { return float32(r.IntN(5)) * float32(1-2*r.IntN(2)) }
	vector := func() geom.Vec3 { return geom.XYZ(number(), number(), number()) }
	for n := 1; n < 200; n++ {
		collider, transforms := Box(vector()), make([]sim.Transform, n)
		collider.Round = n%3 == 0
		for i := range transforms {
			transforms[i] = sim.Transform{Position: vector(), Rotation: geom.Turn(number()), Scale: vector().Scale(0.5)}
		}
		fast, plain, mixed := make([]geom.Box, n), make([]geom.Box, n), make([]geom.Box, n)
		placeAlike(fast, &collider, transforms)
		placeAlikePlain(plain, &collider, transforms)
		placeBoxes(mixed, slices.Repeat([]Collider{collider}, n), transforms)
		limits := geom.BoxAt(vector().Scale(0.5), geom.XYZ(12, 12, 12))
		var want []uint32
		for i := range transforms {
			shape := collider.Shape(&transforms[i]).Box
			if bits := bitsOf(shape); bitsOf(fast[i]) != bits || bitsOf(plain[i]) != bits || bitsOf(mixed[i]) != bits {
				t.Fatalf("box %d of %d is placed at %v, %v and %v, want %v", i, n, fast[i], plain[i], mixed[i], shape)
			}
			if model.Reaches(&shape, &limits) {
				want = append(want, uint32(i))
			}
		}
		list := make([]uint32, n)
		if got := list[:reaching(list, fast, &limits)]; !slices.Equal(got, want) {
			t.Fatalf("boxes %v reach the limits, want %v", got, want)
		}
	}
}
