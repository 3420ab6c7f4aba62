package bench

import (
	"fmt"
	"testing"
)

// atSizes runs one sub-benchmark per entity count. The world must be built inside run, where
// GOMAXPROCS follows -cpu.
func atSizes(b *testing.B, run func(b *testing.B, n int), sizes ...int) {
	for _, n := range sizes {
		b.Run(fmt.Sprintf("n=%d", n), func(b *testing.B) { run(b, n) })
	}
}

// measure warms op up, times it, and reports its cost for each of n entities. It returns how many
// times op ran in all, so that the caller can check the result.
func measure(b *testing.B, n int, op func()) int {
	const warmUp = 3
	for range warmUp {
		op()
	}
	b.ReportAllocs()
	for b.Loop() {
		op()
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(n), "ns/entity")
	return warmUp + b.N
}
