//go:build !purego

package grid

import (
	"example.com/throng/internal/simd"
	"example.com/throng/sim/geom"
)

//go:generate go -C ../../tools run ./gen/grid -out ../sim/grid/kernels_amd64.s

// findKeys also draws into the cache the records that the boxes are about to be copied to.
func findKeys(l *layout, boxes []geom.Box, keys []uint32, records []record) geom.Box {
	if !simd.AVX2 {
		return keysGo(l, boxes, keys)
	}
	lo, hi := [4]float32{huge, huge, huge}, [4]float32{-huge, -huge, -huge}
	keysAVX2(&boxes[0], &keys[:len(boxes)][0], len(boxes), &l.scale, &l.stride, l.mask, &lo, &hi, &records[0])
	return geom.Box{Min: geom.XYZ(lo[0], lo[1], lo[2]), Max: geom.XYZ(hi[0], hi[1], hi[2])}
}

func fillColumns(l *level, records []record, order []uint32, from int) {
	if n := len(order) &^ 3; simd.AVX2 && n > 0 {
		fillAVX2(&records[0], &order[0], n, &l.coords[from], l.pitch, &l.ids[from], &l.keys[from])
		order, from = order[n:], from+n
	}
	fillColumnsGo(l, records, order, from)
}

func scan(l *level, from, to uint32, hits []hit) (uint32, int) {
	if !simd.AVX2 {
		return scanGo(l, from, to, hits)
	}
	offsets, rows := l.rows()
	return scanAVX2(&l.coords[0], l.pitch, &l.keys[0], &l.start[0], l.mask, &offsets, rows, from, to, &hits[:hitRoom][0])
}

func probe(bodies []float32, pitch int, l *level, runs []run, hits []hit) int {
	if !simd.AVX2 || len(runs) == 0 {
		return probeGo(bodies, pitch, l, runs, hits)
	}
	return probeAVX2(&bodies[0], pitch, &l.coords[0], l.pitch, &runs[0], len(runs), &hits[0])
}

func prefetch(records []record) {
	if len(records) > 0 {
		prefetchRecords(&records[0], min(len(records), 64))
	}
}

//go:noescape
func keysAVX2(boxes *geom.Box, keys *uint32, n int, scale *[4]float32, stride *[4]uint32, mask uint32, lo, hi *[4]float32, records *record)

//go:noescape
func fillAVX2(records *record, order *uint32, n int, coords *float32, pitch int, ids, keys *uint32)

//go:noescape
func scanAVX2(coords *float32, pitch int, keys, start *uint32, mask uint32, offsets *[4]uint32, rows int, from, to uint32, hits *hit) (next uint32, n int)

//go:noescape
func probeAVX2(bodies *float32, bodyPitch int, coords *float32, pitch int, runs *run, count int, hits *hit) (n int)

//go:noescape
func prefetchRecords(records *record, n int)
