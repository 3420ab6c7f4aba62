//go:build !amd64 || purego

package grid

import "example.com/throng/sim/geom"

func findKeys(l *layout, boxes []geom.Box, keys []uint32) geom.Box { return keysGo(l, boxes, keys) }

func fillColumns(l *level, records []record, order []uint32, from int) {
	fillColumnsGo(l, records, order, from)
}

func scan(l *level, from, to uint32, hits []hit) (uint32, int) { return scanGo(l, from, to, hits) }

func probe(bodies, l *level, runs []run, hits []hit) int { return probeGo(bodies, l, runs, hits) }

func (l *level) overlaps(b *geom.Box, first, count uint32) uint32 {
	return l.overlapsGo(b, first, count)
}
