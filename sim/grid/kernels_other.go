//go:build !amd64 || purego

package grid

import "example.com/throng/sim/geom"

func findKeys(l *layout, boxes []geom.Box, keys []uint32, _ []record) geom.Box {
	return keysGo(l, boxes, keys)
}

func countsToEnds(counts []uint32, at uint32) { countsToEndsGo(counts, at) }

func fillColumns(l *level, records []record, order []uint32, from int) {
	fillColumnsGo(l, records, order, from)
}

func prefetch([]record) {}
