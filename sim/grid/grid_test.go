package grid

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"example.com/throng/sim/geom"
)

func vec(r *rand.Rand, size geom.Vec3) geom.Vec3 {
	return geom.XYZ(r.Float32(), r.Float32(), r.Float32()).Mul(size)
}

func cube(side float32) geom.Vec3 { return geom.XYZ(side, side, side) }

// randomWorld mixes, by chance, everything that sends bodies down a path of their own.
func randomWorld(r *rand.Rand, n int) ([]geom.Box, []Filter) {
	extent := cube(float32(math.Cbrt(float64(n))) * (0.7 + 3*r.Float32()))
	extent = extent.Mul([]geom.Vec3{{X: 1, Y: 1, Z: 1}, {X: 1, Y: 1, Z: 1}, {X: 3, Y: 3}, {X: 3, Z: 3}, {Y: 3, Z: 3}, {Y: 40}, {X: 0.2, Y: 0.2, Z: 25}}[r.IntN(7)])
	origins := []geom.Vec3{vec(r, extent).Scale(-1)}
	for range r.IntN(2) * r.IntN(4) {
		origins = append(origins, vec(r, cube(1e5)))
	}
	large, odd, lattice := r.Float32()*r.Float32()*0.3, r.Float32()*0.05*float32(r.IntN(2)), r.IntN(4) == 0
	shape := []geom.Vec3{cube(1), cube(1), {X: 1, Y: 1}, {}}[r.IntN(4)]
	boxes := make([]geom.Box, n)
	for i := range boxes {
		at, size := vec(r, extent).Add(origins[r.IntN(len(origins))]), vec(r, shape).Add(shape.Scale(0.3))
		if lattice {
			at, size = geom.XYZ(float32(int(at.X)), float32(int(at.Y)), float32(int(at.Z))), shape
		}
		if r.Float32() < large {
			size = vec(r, cube(float32(int(2)<<r.IntN(4))))
		}
		boxes[i] = geom.Box{Min: at, Max: at.Add(size)}
		if r.Float32() < odd {
			boxes[i] = oddBox(r, boxes[i], origins[0])
		}
	}
	if r.IntN(2) == 0 {
		return boxes, nil
	}
	kinds := make([]Filter, 1+r.IntN(6))
	for i := range kinds {
		kinds[i] = Filter{Mask: r.Uint32N(16), Layer: uint8(r.IntN(4)), Role: Role(r.IntN(4) * r.IntN(2))}
	}
	filters := make([]Filter, n)
	for i := range filters {
		filters[i] = kinds[r.IntN(len(kinds))]
	}
	return boxes, filters
}

func oddBox(r *rand.Rand, b geom.Box, heap geom.Vec3) geom.Box {
	switch r.IntN(12) {
	case 0:
		b.Min.Y = float32(math.NaN())
	case 1:
		b.Max.Z = float32(math.Inf(1))
	case 2:
		b.Min.X = b.Max.X + 1
	case 3:
		b.Min.X, b.Max.X, b.Min.Z, b.Max.Z = -huge, huge, -1e9, 1e9
	case 4:
		b = geom.BoxAt(cube(1e30), cube(1))
	default:
		b = geom.BoxAt(heap, cube(0.5))
	}
	return b
}

func filterOf(filters []Filter, i int) Filter {
	if filters == nil {
		return Filter{Mask: AllLayers}
	}
	return filters[i]
}

func plainlyMeet(a, b Filter) bool {
	if a.Role >= Inert || b.Role >= Inert || a.Role == Passive && b.Role == Passive {
		return false
	}
	return a.Mask>>b.Layer&1 == 1 || b.Mask>>a.Layer&1 == 1
}

func bruteForce(boxes []geom.Box, filters []Filter) (pairs []Pair) {
	for a := range boxes {
		for b := a + 1; b < len(boxes); b++ {
			if boxes[a].Overlaps(boxes[b]) && isValid(&boxes[a]) && isValid(&boxes[b]) && plainlyMeet(filterOf(filters, a), filterOf(filters, b)) {
				pairs = append(pairs, Pair{uint32(a), uint32(b)})
			}
		}
	}
	return pairs
}

func sorted(pairs []Pair) []Pair {
	return slices.SortedFunc(slices.Values(pairs), func(p, q Pair) int { return cmp.Or(cmp.Compare(p.A, q.A), cmp.Compare(p.B, q.B)) })
}

func forSeeds(t *testing.T, seeds int, test func(t *testing.T, r *rand.Rand)) {
	if testing.Short() {
		seeds = seeds/4 + 1
	}
	for seed := range seeds {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) { test(t, rand.New(rand.NewPCG(uint64(seed), 1))) })
	}
}

func TestPairsEqualBruteForce(t *testing.T) {
	var g Grid // reused, since nothing may carry over from one build to the next
	forSeeds(t, 300, func(t *testing.T, r *rand.Rand) {
		boxes, filters := randomWorld(r, r.IntN(3<<r.IntN(11)))
		g.Build(boxes, filters)
		if got, want := sorted(g.Pairs()), bruteForce(boxes, filters); !slices.Equal(got, want) {
			t.Fatalf("%d pairs among %d bodies, want %d", len(got), len(boxes), len(want))
		}
	})
}

func TestPairsWithAnotherGridEqualBruteForce(t *testing.T) {
	forSeeds(t, 100, func(t *testing.T, r *rand.Rand) {
		boxes, filters := randomWorld(r, r.IntN(1500))
		cut := r.IntN(len(boxes) + 1)
		var moving, still Grid
		moving.Build(boxes[:cut], filters[:min(cut, len(filters))])
		still.Build(boxes[cut:], filters[min(cut, len(filters)):])
		var want []Pair
		for _, p := range bruteForce(boxes, filters) {
			if int(p.A) < cut && int(p.B) >= cut {
				want = append(want, Pair{p.A, p.B - uint32(cut)})
			}
		}
		if got := sorted(moving.PairsWith(&still)); !slices.Equal(got, want) {
			t.Fatalf("%d pairs, want %d", len(got), len(want))
		}
	})
}

func TestLargeWorldsAgreeWithSearches(t *testing.T) {
	forSeeds(t, 4, func(t *testing.T, r *rand.Rand) {
		boxes := evenWorld(r, 30_000)
		for i := range 300 {
			boxes[i*100] = geom.BoxAt(boxes[i*100].Min, cube(10))
		}
		boxes[7] = geom.BoxAt(geom.Vec3{}, cube(1000))
		var g Grid
		g.Build(boxes, nil)
		partners := make([]int, len(boxes))
		for _, p := range g.Pairs() {
			partners[p.A]++
			partners[p.B]++
		}
		for i := 7; i < len(boxes); i += 93 {
			want := -1
			for _, b := range boxes {
				want += int(bit(b.Overlaps(boxes[i])))
			}
			if found := len(overlapping(&g, boxes[i], AllLayers)) - 1; partners[i] != want || found != want {
				t.Fatalf("body %d is in %d pairs and a search finds %d, want %d", i, partners[i], found, want)
			}
		}
	})
}

func TestPairOrderFollowsFromTheBodiesAlone(t *testing.T) {
	pool := NewPool(3)
	defer pool.Close()
	used := Grid{Runner: pool}
	forSeeds(t, 12, func(t *testing.T, r *rand.Rand) {
		boxes, filters := randomWorld(r, 1000+r.IntN(12_000))
		var fresh Grid
		fresh.Build(boxes, filters)
		used.Build(boxes, filters)
		if !slices.Equal(used.Pairs(), fresh.Pairs()) {
			t.Fatal("a used grid on three workers differs from a fresh one on one")
		}
	})
}

func TestTouchingAndFlatBoxesMeet(t *testing.T) {
	var g Grid
	g.Build([]geom.Box{{Max: geom.XY(1, 1)}, {Min: geom.XY(1, 1), Max: geom.XY(2, 2)}, {Min: geom.XY(2.001, 0), Max: geom.XY(3, 3)}}, nil)
	if got := g.Pairs(); !slices.Equal(got, []Pair{{0, 1}}) {
		t.Fatal(got)
	}
}

func TestUnsoundBodiesAreLeftOutAndReported(t *testing.T) {
	boxes := slices.Repeat([]geom.Box{{Max: cube(1)}}, 5)
	boxes[1].Min.X = float32(math.NaN())
	boxes[2].Max.Y = float32(math.Inf(1))
	boxes[3].Min.Z = 2
	var g Grid
	g.Build(boxes, nil)
	if !slices.Equal(g.Pairs(), []Pair{{0, 4}}) || !slices.Equal(g.Rejected(), []uint32{1, 2, 3}) {
		t.Fatalf("pairs %v, rejected %v", g.Pairs(), g.Rejected())
	}
}

func evenWorld(r *rand.Rand, n int) []geom.Box {
	boxes := make([]geom.Box, n)
	for i := range boxes {
		boxes[i] = geom.BoxAt(vec(r, cube(float32(math.Cbrt(8*float64(n))))), cube(1))
	}
	return boxes
}

func TestBulletsThatCannotHitEachOtherAreNeverCompared(t *testing.T) {
	boxes := slices.Repeat([]geom.Box{{Max: cube(1)}}, 20_001)
	filters := slices.Repeat([]Filter{{Layer: 1, Mask: 1 << 0}}, len(boxes))
	filters[500] = Filter{Layer: 0, Mask: AllLayers}
	var g Grid
	g.Build(boxes, filters)
	if n := len(g.Pairs()); n != 20_000 {
		t.Fatalf("%d pairs", n)
	}
	for _, task := range g.pairing.tasks {
		if task.bodies == task.target && task.bodies.count > 1 {
			t.Fatal("the bullets were scanned against each other")
		}
	}
}

func TestFarFlungClustersDoNotCrowdTheBins(t *testing.T) {
	boxes := evenWorld(rand.New(rand.NewPCG(1, 1)), 20_000)
	for i := range boxes {
		boxes[i] = geom.BoxAt(boxes[i].Center().Add(geom.XYZ(1e5, 3e4, 0).Scale(float32(i%4))), cube(1))
	}
	var g Grid
	g.Build(boxes, nil)
	l, company := &g.levels[0], 0
	for _, tag := range l.tags {
		key := tag.key
		company += int(l.start[key+1] - l.start[key])
	}
	if l.count != len(boxes) || company > 2*maxBinLoad*l.count {
		t.Fatalf("%d bodies share their bins with %d others on average", l.count, company/l.count)
	}
}

func TestScatteredNeighboursAreDistinct(t *testing.T) {
	for bins := minBins; bins <= 1<<30; bins *= 2 {
		s, seen := scatteredStrides(bins), map[uint32]bool{}
		for i := range uint32(27) {
			seen[(i%3*s[0]+i/3%3*s[1]+i/9*s[2])&uint32(bins-1)] = true
		}
		if len(seen) != 27 {
			t.Errorf("%d bins: %d distinct neighbours", bins, len(seen))
		}
	}
}

func TestMemoryFollowsBodiesAndNotCells(t *testing.T) {
	boxes := evenWorld(rand.New(rand.NewPCG(1, 1)), 1000)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	g, err := New(geom.Box{Max: geom.XYZ(1000, 1000, 100)}, 1)
	if err != nil {
		t.Fatal(err)
	}
	g.Build(boxes, nil)
	g.Pairs()
	runtime.ReadMemStats(&after)
	if took := after.TotalAlloc - before.TotalAlloc; took > 1<<20 {
		t.Fatalf("a thousand bodies in 100,000,000 cells took %d bytes", took)
	}
}

func TestSteadyUseAllocatesNothing(t *testing.T) {
	pool := NewPool(2)
	defer pool.Close()
	forSeeds(t, 6, func(t *testing.T, r *rand.Rand) {
		boxes, filters := randomWorld(r, 5000)
		g, found := Grid{Runner: pool}, 0
		if allocs := testing.AllocsPerRun(5, func() {
			g.Build(boxes, filters)
			found += len(g.Pairs())
			g.Overlapping(boxes[0], AllLayers, func(uint32) bool { found++; return true })
			g.Near(boxes[0].Min, 3, AllLayers, func(uint32) float32 { found++; return 3 })
			g.Along(boxes[0].Min, cube(1), 9, AllLayers, func(uint32) float32 { found++; return 9 })
		}); allocs > 0 {
			t.Fatalf("%v allocations", allocs)
		}
	})
}
