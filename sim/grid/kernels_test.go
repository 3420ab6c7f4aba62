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
			compareKeys(t, &l.layout, boxes)
			compareScans(t, l)
			compareProbes(t, r, l)
		}
		if len(g.levels) > 0 {
			compareConfirmations(t, r, boxes)
		}
		compareStarts(t, r)
	})
}

func compareKeys(t *testing.T, l *layout, boxes []geom.Box) {
	n := len(boxes)
	keys, coarse, plainKeys, plainCoarse := make([]uint32, n), make([]quantized, n), make([]uint32, n), make([]quantized, n)
	if findKeys(l, boxes, keys, coarse, make([]record, n)) != keysGo(l, boxes, plainKeys, plainCoarse) || !slices.Equal(keys, plainKeys) {
		t.Fatal("the keys or their bounds differ")
	}
	for i, key := range keys {
		if key <= l.mask && coarse[i] != plainCoarse[i] {
			t.Fatalf("%v is quantized as %#x and as %#x", boxes[i], coarse[i], plainCoarse[i])
		}
	}
}

func compareScans(t *testing.T, l *level) {
	hits, plain := make([]hit, hitRoom), make([]hit, hitRoom)
	for from, to := uint32(0), uint32(l.count); from < to; {
		_, rows := l.rows()
		offsets, end := l.rowsFrom(from)
		next, n := scan(l, &offsets, rows, from, end, hits)
		if plainNext, m := scanGo(l, &offsets, rows, from, end, plain); next != plainNext || !slices.Equal(hits[:n], plain[:m]) {
			t.Fatalf("from %d, the scans stop at %d and %d with %d and %d hits", from, next, plainNext, n, m)
		}
		from = next + 1
	}
}

func compareProbes(t *testing.T, r *rand.Rand, l *level) {
	hits, plain, runs := make([]hit, hitRoom), make([]hit, hitRoom), make([]run, runBatch)
	for i := range runs {
		from := r.Uint32N(uint32(l.count))
		body := min(from+r.Uint32N(maxRun), uint32(l.count-1))
		runs[i] = run{l.coarse[body].limit(), body, from, min(uint32(l.count), from+1+r.Uint32N(maxRun))}
	}
	if !slices.Equal(hits[:probe(l, runs, hits)], plain[:probeGo(l, runs, plain)]) {
		t.Fatal("the probes differ")
	}
	pairs, plainPairs := make([]Pair, runBatch*maxRun+overrun), make([]Pair, runBatch*maxRun)
	if !slices.Equal(pairs[:pairAll(pairs, runs, l.tags, l.tags)], plainPairs[:pairAllGo(plainPairs, runs, l.tags, l.tags)]) {
		t.Fatal("the untested pairs differ")
	}
}

func compareStarts(t *testing.T, r *rand.Rand) {
	starts, at := make([]uint32, 1<<r.IntN(10)), r.Uint32N(1000)
	for i := range starts {
		starts[i] = r.Uint32N(1 << 20)
	}
	plain := slices.Clone(starts)
	countsToStarts(starts, at)
	countsToStartsGo(plain, at)
	if !slices.Equal(starts, plain) {
		t.Fatal("the running sums differ")
	}
}

func compareConfirmations(t *testing.T, r *rand.Rand, boxes []geom.Box) {
	pairs := make([]Pair, 5000)
	for i := range pairs {
		pairs[i] = Pair{r.Uint32N(uint32(len(boxes))), r.Uint32N(uint32(len(boxes)))}
	}
	plain := slices.Clone(pairs)
	if !slices.Equal(pairs[:confirm(pairs, boxes, boxes)], plain[:confirmGo(plain, boxes, boxes)]) {
		t.Fatal("the confirmed pairs differ")
	}
}

func TestQuantizedBoxesMissNoOverlapAndPartThoseAFewStepsApart(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for range 200_000 {
		var lo, hi [2][3]int32
		gap := int32(-maxWidthSteps)
		for axis := range 3 {
			size, reach := r.Int32N(maxWidthSteps), r.Int32N(maxWidthSteps+1)
			if r.IntN(4) == 0 {
				size, reach = maxWidthSteps-1, maxWidthSteps
			}
			offset := []int32{-reach, size, r.Int32N(2*maxWidthSteps) - maxWidthSteps}[r.IntN(3)]
			lo[0][axis] = r.Int32N(maxSteps) - maxSteps/2
			lo[1][axis] = lo[0][axis] + offset
			hi[0][axis], hi[1][axis] = lo[0][axis]+size, lo[1][axis]+reach
			gap = max(gap, offset-size, -offset-reach)
		}
		box := func(i int) quantized {
			return quantize(corner{lo[i][0], lo[i][1], lo[i][2]}, corner{hi[i][0], hi[i][1], hi[i][2]})
		}
		if meet := box(0).within(box(1).limit()); gap <= 0 && !meet || gap > 1 && meet {
			t.Fatalf("from %v to %v, %d steps apart: meet is %t", lo, hi, gap, meet)
		}
	}
}

func TestGoldenPairOrder(t *testing.T) {
	const golden = 0xe03725a4c7611416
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
