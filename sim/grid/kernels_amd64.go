//go:build !purego

package grid

import (
	"example.com/throng/internal/simd"
	"example.com/throng/sim/geom"
)

//go:generate go -C ../../tools run ./gen/grid -out ../sim/grid/kernels_amd64.s

// findKeys also draws into the cache the records that the boxes are about to be copied to.
func findKeys(l *layout, boxes []geom.Box, keys []uint32, records []record) geom.Box {
	n := len(boxes) &^ 1
	if !simd.AVX2 || n == 0 {
		return keysGo(l, boxes, keys)
	}
	lo, hi := [4]float32{huge, huge, huge}, [4]float32{-huge, -huge, -huge}
	keysAVX2(&boxes[0], &keys[:n][0], n/2, &l.scale, &l.stride, l.mask, &lo, &hi, &records[0])
	return geom.Box{Min: geom.XYZ(lo[0], lo[1], lo[2]), Max: geom.XYZ(hi[0], hi[1], hi[2])}.Union(keysGo(l, boxes[n:], keys[n:]))
}

func countsToEnds(counts []uint32, at uint32) {
	if !simd.AVX2 || len(counts)%8 != 0 {
		countsToEndsGo(counts, at)
		return
	}
	endsAVX2(&counts[0], len(counts), at)
}

func fillColumns(l *level, records []record, order []uint32, from int) {
	if n := len(order) &^ 3; simd.AVX2 && n > 0 {
		fillAVX2(&records[0], &order[0], n, &l.extents[from], l.pitch, &l.tags[from])
		order, from = order[n:], from+n
	}
	fillColumnsGo(l, records, order, from)
}

func scan(l *level, from, to uint32, hits []hit) (uint32, int) {
	if !simd.AVX2 {
		return scanGo(l, from, to, hits)
	}
	offsets, rows := l.rows()
	return scanAVX2(&l.extents[0], l.pitch, &l.tags[0], &l.start[0], l.mask, &offsets, rows, from, to, &hits[:hitRoom][0])
}

func probe(bodies []extent, pitch int, l *level, runs []run, hits []hit) int {
	if !simd.AVX2 || len(runs) == 0 {
		return probeGo(bodies, pitch, l, runs, hits)
	}
	return probeAVX2(&bodies[0], pitch, &l.extents[0], l.pitch, &runs[0], len(runs), &hits[0])
}

func prefetch(records []record) {
	if len(records) > 0 {
		prefetchRecords(&records[0], min(len(records), 64))
	}
}

//go:noescape
func keysAVX2(boxes *geom.Box, keys *uint32, pairs int, scale *[4]float32, stride *[4]uint32, mask uint32, lo, hi *[4]float32, records *record)

//go:noescape
func endsAVX2(counts *uint32, n int, at uint32)

//go:noescape
func fillAVX2(records *record, order *uint32, n int, extents *extent, pitch int, tags *tag)

//go:noescape
func scanAVX2(extents *extent, pitch int, tags *tag, start *uint32, mask uint32, offsets *[4]uint32, rows int, from, to uint32, hits *hit) (next uint32, n int)

//go:noescape
func probeAVX2(bodies *extent, bodyPitch int, extents *extent, pitch int, runs *run, count int, hits *hit) (n int)

//go:noescape
func prefetchRecords(records *record, n int)
