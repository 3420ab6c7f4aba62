//go:build !amd64 || purego

package grid

import "example.com/throng/sim/geom"

func findKeys(l *layout, boxes []geom.Box, keys []uint32, coarse []quantized, _ []record) geom.Box {
	return keysGo(l, boxes, keys, coarse)
}

func countsToStarts(counts []uint32, at uint32) { countsToStartsGo(counts, at) }

func scatter(records []record, coarse []quantized, keys []uint32, next *[1024]uint32, shift int) {
	scatterGo(records, coarse, keys, next, shift)
}

func fillBins(l *level, next []uint32, records []record, first tag) {
	fillBinsGo(l, next, records, first)
}

func pairAll(pairs []Pair, runs []run, bodies, targets []tag) int {
	return pairAllGo(pairs, runs, bodies, targets)
}

func confirm(pairs []Pair, as, bs []geom.Box) int { return confirmGo(pairs, as, bs) }

func prefetch([]record) {}
