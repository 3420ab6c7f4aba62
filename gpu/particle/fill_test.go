package particle

import (
	"slices"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/sim/geom"
)

func TestTheKernelWritesWhatItsTwinDoes(t *testing.T) {
	dice := arche.NewRand(9)
	point := func() geom.Vec2 { return geom.Vec2{X: dice.Range(-99, 99), Y: dice.Range(-99, 99)} }
	for n := 1; n < 70; n++ {
		s := swarm{random: arche.NewRand(dice.Uint64())}
		s.look.quad = gpu.Quad{Center: point(), Right: geom.Vec2{X: 0.4}, Aspect: 1.5, Fill: gpu.Fill(dice.Uint64())}
		s.update(&Emitter{
			Lifetime: Between(0.5, 2), Area: point(), Spread: 6, Speed: Between(-9, 90), Size: Between(1, 9), Angle: Between(-9, 9), Spin: Between(-9, 9),
			Gravity: point(), SpeedCurve: []float32{1, -2, 3}, SizeCurve: []float32{0, 2, 1}, Colors: []gpu.Color{gpu.RGB(1, 2, 3), {}},
		}, place{right: point(), down: point()})
		s.spawn(&birth{count: n, first: 0.1, from: point(), to: point()})
		c := &s.cohorts[0]
		c.age = float64(dice.Range(0, 1)) // which some will have outlived
		got, want := make([]gpu.Quad, n+1), make([]gpu.Quad, n+1)
		s.write(got[:n], s.particles, c)
		s.writePlain(want[:n], s.particles, c)
		if !slices.Equal(got, want) {
			t.Fatalf("of %d particles:\ngot  %v\nwant %v", n, got, want)
		}
	}
}
