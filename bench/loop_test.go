package bench

import "testing"

type (
	position struct{ X, Y float64 }
	velocity struct{ X, Y float64 }
)

// advance is kept out of line so that the yardstick and the queries time the very same code.
//
//go:noinline
func advance(p []position, v []velocity) {
	v = v[:len(p)]
	for i := range p {
		p[i].X += v[i].X
		p[i].Y += v[i].Y
	}
}

// BenchmarkLoop is the yardstick L: one slice added to another.
func BenchmarkLoop(b *testing.B) {
	atSizes(b, func(b *testing.B, n int) {
		p, v := make([]position, n), make([]velocity, n)
		for i := range v {
			v[i] = velocity{1, 2}
		}
		runs := measure(b, n, func() { advance(p, v) })
		if p[n-1].X != float64(runs) {
			b.Fatalf("x = %v after %d runs", p[n-1].X, runs)
		}
	}, 10_000, 16_384, 100_000, 1_000_000)
}
