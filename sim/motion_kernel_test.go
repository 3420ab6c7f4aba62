package sim

import (
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/throng/sim/geom"
)

func TestTheMotionKernelEqualsItsPlainTwin(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	vector := func() geom.Vec3 { return geom.XYZ(r.Float32(), -r.Float32(), r.Float32()).Scale(100) }
	for n := range 40 {
		fast, velocities := make([]Transform, n), make([]Velocity, n)
		for i := range n {
			fast[i], velocities[i].Linear = Transform{vector(), geom.TurnAbout(vector(), 1), vector()}, vector()
		}
		plain := slices.Clone(fast)
		move(fast, velocities, 0.3)
		movePlain(plain, velocities, 0.3)
		if !slices.Equal(fast, plain) {
			t.Fatalf("%d rows: %v, want %v", n, fast, plain)
		}
	}
}
