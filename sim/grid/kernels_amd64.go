//go:build !purego

package grid

import (
	"example.com/throng/internal/simd"
	"example.com/throng/sim/geom"
)

//go:generate go -C ../../tools run ./gen/grid -out ../sim/grid/kernels_amd64.s

// findKeys also draws into the cache the records that the boxes are about to be copied to.
func findKeys(l *layout, boxes []geom.Box, keys []uint32, coarse []quantized, records []record) geom.Box {
	n := len(boxes) &^ 7
	if !simd.AVX2 || n == 0 {
		return keysGo(l, boxes, keys, coarse)
	}
	bounds := emptyBox()
	keysAVX2(&boxes[0], &keys[:n][0], &coarse[:n][0], n, &l.scale, &l.stride, l.mask, &bounds, &records[0])
	return bounds.Union(keysGo(l, boxes[n:], keys[n:], coarse[n:]))
}

func countsToStarts(counts []uint32, at uint32) {
	if !simd.AVX2 || len(counts)%8 != 0 {
		countsToStartsGo(counts, at)
		return
	}
	startsAVX2(&counts[0], len(counts), at)
}

// scatter does no bounds checks: next must lead to room for every key.
func scatter(records []record, coarse []quantized, keys []uint32, next *[1024]uint32, shift int) {
	if !simd.AVX2 || len(keys) == 0 {
		scatterGo(records, coarse, keys, next, shift)
		return
	}
	scatterAVX2(&records[0], &coarse[:len(keys)][0], &keys[0], len(keys), next, shift)
}

// fillBins does no bounds checks either.
func fillBins(l *level, next []uint32, records []record, first tag) {
	if !simd.AVX2 || len(records) == 0 {
		fillBinsGo(l, next, records, first)
		return
	}
	fillBinsAVX2(&l.coarse[0], &l.tags[0], &next[0], uint32(len(next)-1), &records[0], len(records), first.id, first.key)
}

func scan(l *level, offsets *[4]int32, rows int, from, to uint32, hits []hit) (uint32, int) {
	if !simd.AVX2 {
		return scanGo(l, offsets, rows, from, to, hits)
	}
	return scanAVX2(&l.coarse[0], &l.tags[0], &l.start[0], offsets, rows, from, to, &hits[:hitRoom][0])
}

func probe(l *level, runs []run, hits []hit) int {
	if !simd.AVX2 || len(runs) == 0 {
		return probeGo(l, runs, hits)
	}
	return probeAVX2(&l.coarse[0], &runs[0], len(runs), &hits[0])
}

// pairAll does no bounds checks: pairs must have room for all, plus overrun. There must be at least
// one run, and none may be empty.
func pairAll(pairs []Pair, runs []run, bodies, targets []tag) int {
	if !simd.AVX2 {
		return pairAllGo(pairs, runs, bodies, targets)
	}
	return pairAllAVX2(&pairs[0], &runs[0], len(runs), &bodies[0], &targets[0])
}

// confirm does no bounds checks: the pairs' ids must be in range.
func confirm(pairs []Pair, as, bs []geom.Box) int {
	if !simd.AVX2 || len(pairs) == 0 {
		return confirmGo(pairs, as, bs)
	}
	return confirmAVX2(&pairs[0], len(pairs), &as[0], &bs[0])
}

func prefetch(records []record) {
	if len(records) > 0 {
		prefetchRecords(&records[0], min(len(records), 128))
	}
}

//go:noescape
func keysAVX2(boxes *geom.Box, keys *uint32, coarse *quantized, n int, scale *[4]float32, stride *[4]uint32, mask uint32, bounds *geom.Box, records *record)

//go:noescape
func startsAVX2(counts *uint32, n int, at uint32)

//go:noescape
func confirmAVX2(pairs *Pair, count int, as, bs *geom.Box) (n int)

//go:noescape
func scanAVX2(coarse *quantized, tags *tag, start *uint32, offsets *[4]int32, rows int, from, to uint32, hits *hit) (next uint32, n int)

//go:noescape
func probeAVX2(coarse *quantized, runs *run, count int, hits *hit) (n int)

//go:noescape
func prefetchRecords(records *record, n int)

//go:noescape
func pairAllAVX2(pairs *Pair, runs *run, count int, bodies, targets *tag) (n int)

//go:noescape
func scatterAVX2(records *record, coarse *quantized, keys *uint32, n int, next *[1024]uint32, shift int)

//go:noescape
func fillBinsAVX2(coarse *quantized, tags *tag, next *uint32, mask uint32, records *record, n int, id, key uint32)
