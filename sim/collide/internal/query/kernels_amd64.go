//go:build !purego

package query

import (
	"example.com/throng/internal/simd"
	"example.com/throng/sim/geom"
)

//go:generate go -C ../../../../tools run ./gen/query -out ../sim/collide/internal/query/kernels_amd64.s

func span(entries []entry, shapes []Shape) geom.Box {
	if !simd.AVX2 {
		return spanPlain(entries, shapes)
	}
	var lo, hi [4]float32
	spanAVX2(&entries[0], len(entries), &shapes[0], &lo, &hi)
	return geom.Box{Min: geom.XYZ(lo[0], lo[1], lo[2]), Max: geom.XYZ(hi[0], hi[1], hi[2])}
}

func (l *lattice) setKeys(entries []entry, shapes []Shape) {
	if simd.AVX2 {
		setKeysAVX2(&entries[0], len(entries), &shapes[0], l, &spreads[l.axes-2][0])
	} else {
		l.setKeysPlain(entries, shapes)
	}
}

func (n *node) fill(shapes []Shape, list []entry, bounds *Shape) {
	if simd.AVX2 {
		fillAVX2(n, &shapes[0], &list[0], len(list)-1, bounds)
	} else {
		n.fillPlain(shapes, list, bounds)
	}
}

func collect(nodes []node, list []int32, box *geom.Box, radius float32, found *batch) (opened, count int) {
	if simd.AVX2 {
		return collectAVX2(&nodes[0], &list[0], len(list), box, radius, found, &keptLanes)
	}
	return collectPlain(nodes, list, box, radius, found)
}

// keptLanes lists, for each set of lanes, those that are in it.
var keptLanes = func() (lists [1 << width][width]uint8) {
	for set := range lists {
		list := lists[set][:0]
		for lane := range uint8(width) {
			if set>>lane&1 != 0 {
				list = append(list, lane)
			}
		}
	}
	return lists
}()

func (r *ranking) byDistance(n, below *node, box *geom.Box, reach float32) {
	if simd.AVX2 {
		byDistanceAVX2(r, n, below, box, reach)
	} else {
		r.byDistancePlain(n, box, reach)
	}
}

func (r *ranking) byEntry(n, below *node, b *slabRay, reach float32) {
	if simd.AVX2 {
		byEntryAVX2(r, n, below, b, reach)
	} else {
		r.byEntryPlain(n, b, reach)
	}
}

//go:noescape
func spanAVX2(entries *entry, n int, shapes *Shape, lo, hi *[4]float32)

//go:noescape
func setKeysAVX2(entries *entry, n int, shapes *Shape, l *lattice, spread *uint32)

//go:noescape
func fillAVX2(n *node, shapes *Shape, list *entry, last int, bounds *Shape)

//go:noescape
func collectAVX2(nodes *node, list *int32, n int, box *geom.Box, radius float32, found *batch, kept *[1 << width][width]uint8) (opened, count int)

//go:noescape
func byDistanceAVX2(r *ranking, n, below *node, box *geom.Box, reach float32)

//go:noescape
func byEntryAVX2(r *ranking, n, below *node, b *slabRay, reach float32)
