package grid

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"example.com/throng/internal/memtest"
	"example.com/throng/sim/geom"
)

// comparisons returns how many pairs of bodies the last search planned to compare, at worst.
func comparisons(g *Grid) (n int) {
	for _, t := range g.pairing.tasks {
		n += int(t.to-t.from) * t.target.count / max(1, t.parts)
	}
	return n
}

func TestAStrayFilterDoesNotMakePackedLayersMeet(t *testing.T) {
	forSeeds(t, 12, func(t *testing.T, r *rand.Rand) {
		const n, target = 4000, 1 << 2
		boxes, filters := make([]geom.Box, n), make([]Filter, n)
		for i := range boxes {
			boxes[i], filters[i] = geom.BoxAt(vec(r, cube(1)), cube(1)), Filter{Layer: uint8(1 + 2*r.IntN(2)), Mask: target}
		}
		for range 1 + r.IntN(3) {
			stray := r.IntN(n)
			boxes[stray], filters[stray] = geom.BoxAt(cube(1000), cube(1)), Filter{Layer: uint8(1 + 2*r.IntN(2)), Mask: 1 << (1 + 2*r.IntN(2))}
		}
		var g Grid
		g.Build(boxes, filters)
		if pairs := g.Pairs(); len(pairs) > 3 || comparisons(&g) > 4*n {
			t.Fatalf("%d pairs from %d comparisons", len(pairs), comparisons(&g))
		}
	})
}

func TestPairsAmongManyFiltersEqualBruteForce(t *testing.T) {
	forSeeds(t, 12, func(t *testing.T, r *rand.Rand) {
		boxes, kinds := evenWorld(r, 1+r.IntN(3500)), make([]Filter, 10<<r.IntN(6))
		for i := range kinds {
			kinds[i] = Filter{Mask: r.Uint32() & r.Uint32() & r.Uint32(), Layer: uint8(r.IntN(32)), Role: Role(r.IntN(4) * r.IntN(2))}
		}
		filters := make([]Filter, len(boxes))
		for i := range filters {
			filters[i] = kinds[r.IntN(len(kinds))]
		}
		var g Grid
		g.Build(boxes, filters)
		if got, want := sorted(g.Pairs()), bruteForce(boxes, filters); !slices.Equal(got, want) {
			t.Fatalf("%d pairs, want %d", len(got), len(want))
		}
	})
}

func TestPairsUpToStopsExactlyAtItsLimit(t *testing.T) {
	pool := NewPool(3)
	defer pool.Close()
	g := Grid{Runner: pool}
	forSeeds(t, 40, func(t *testing.T, r *rand.Rand) {
		g.Build(randomWorld(r, r.IntN(3000)))
		want := slices.Clone(g.Pairs())
		if got, ok := g.PairsUpTo(len(want) - 1); ok || got != nil {
			t.Fatalf("%d pairs passed a limit of one fewer", len(want))
		}
		if got, ok := g.PairsUpTo(len(want)); !ok || !slices.Equal(got, want) {
			t.Fatalf("%d pairs, want %d", len(got), len(want))
		}
	})
	g = Grid{}
	g.Build(make([]geom.Box, 20_000), nil)
	if _, ok := g.PairsUpTo(1000); ok || cap(g.pairing.arena) > 0 {
		t.Fatalf("a heap took room for %d pairs", cap(g.pairing.arena))
	}
}

func TestMemoryComesBackAfterABurst(t *testing.T) {
	live := func() int64 {
		var m runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&m)
		return int64(m.HeapAlloc)
	}
	boxes := evenWorld(rand.New(rand.NewPCG(1, 2)), 300_000)
	var g Grid
	build := func(n, times int) {
		for range times {
			g.Build(boxes[:n], nil)
			g.Pairs()
		}
	}
	before := live()
	build(len(boxes), 1)
	peak := live() - before
	build(100, 130)
	if after := live() - before; after > peak/10 {
		t.Errorf("%d bytes are left of %d", after, peak)
	}
	build(100, 300)
	memtest.None(t, func() { build(100, 300) })
}
