package grid

import (
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/throng/sim/geom"
)

// Where there are no vector kernels, this compares each twin with itself.
func TestKernelsEqualTheirPlainTwins(t *testing.T) {
	forSeeds(t, 40, func(t *testing.T, r *rand.Rand) {
		boxes, _ := randomWorld(r, 1+r.IntN(2000))
		var g Grid
		g.Build(boxes, nil)
		for i := range g.levels {
			l := &g.levels[i]
			keys, plain := make([]uint32, len(boxes)), make([]uint32, len(boxes))
			if findKeys(&l.layout, boxes, keys, make([]record, len(boxes))) != keysGo(&l.layout, boxes, plain) || !slices.Equal(keys, plain) {
				t.Fatal("the keys or their bounds differ")
			}
			compareScans(t, l)
			compareProbes(t, r, &g.levels[0], l)
		}
		if len(g.levels) > 0 {
			compareFills(t, &g)
		}
		compareEnds(t, r)
	})
}

func compareScans(t *testing.T, l *level) {
	hits, plain := make([]hit, hitRoom), make([]hit, hitRoom)
	for from, to := uint32(0), uint32(l.count); from < to; {
		next, n := scan(l, from, to, hits)
		if plainNext, m := scanGo(l, from, to, plain); next != plainNext || !slices.Equal(hits[:n], plain[:m]) {
			t.Fatalf("from %d, the scans stop at %d and %d with %d and %d hits", from, next, plainNext, n, m)
		}
		from = next + 1
	}
}

func compareProbes(t *testing.T, r *rand.Rand, bodies, l *level) {
	hits, plain, runs := make([]hit, hitRoom), make([]hit, hitRoom), make([]run, runBatch)
	for i := range runs {
		from := r.Uint32N(uint32(l.count))
		runs[i] = run{r.Uint32N(uint32(bodies.count)), from, min(uint32(l.count), from+1+r.Uint32N(longestRun))}
	}
	if !slices.Equal(hits[:probe(bodies.extents, bodies.pitch, l, runs, hits)], plain[:probeGo(bodies.extents, bodies.pitch, l, runs, plain)]) {
		t.Fatal("the probes differ")
	}
}

func compareEnds(t *testing.T, r *rand.Rand) {
	ends, at := make([]uint32, 1<<r.IntN(10)), r.Uint32N(1000)
	for i := range ends {
		ends[i] = r.Uint32N(1 << 20)
	}
	plain := slices.Clone(ends)
	countsToEnds(ends, at)
	if countsToEndsGo(plain, at); !slices.Equal(ends, plain) {
		t.Fatal("the running sums differ")
	}
}

// compareFills uses the sorter as the last level left it.
func compareFills(t *testing.T, g *Grid) {
	s := &g.sorter
	l := s.level
	plain := level{pitch: l.pitch, extents: make([]extent, len(l.extents)), tags: make([]tag, l.count)}
	fillColumnsGo(&plain, s.records, s.order, 0)
	for i := range uint32(l.count) {
		if plain.box(i) != l.box(i) || plain.tags[i] != l.tags[i] {
			t.Fatalf("the columns differ at body %d", i)
		}
	}
}

func TestGoldenPairOrder(t *testing.T) {
	const golden = 0x4c961d0e56c45b26
	boxes := make([]geom.Box, 20_000)
	r := rand.New(rand.NewPCG(3, 4))
	for i := range boxes {
		at := geom.XYZ(float32(r.IntN(1000)), float32(r.IntN(1000)), float32(r.IntN(1000)+i%2*100_000)).Scale(1.0 / 32)
		boxes[i] = geom.BoxAt(at, cube(float32(1+i%97/96*6)))
	}
	var g Grid
	g.Build(boxes, nil)
	var hash uint64
	for _, p := range g.Pairs() {
		hash = (hash*31+uint64(p.A))*1_000_003 + uint64(p.B)
	}
	if hash != golden {
		t.Fatalf("%d pairs hash to %#x", len(g.Pairs()), hash)
	}
}
