//go:build !amd64 || purego

package query

import "example.com/throng/sim/geom"

func (n *node) fill(shapes []Shape, list []entry, bounds *Shape) { n.fillPlain(shapes, list, bounds) }

func collect(nodes []node, list []int32, box *geom.Box, radius float32, found *batch) (opened, count int) {
	return collectPlain(nodes, list, box, radius, found)
}

func (r *ranking) byDistance(n, _ *node, box *geom.Box, reach float32) {
	r.byDistancePlain(n, box, reach)
}

func (r *ranking) byEntry(n, _ *node, b *slabRay, reach float32) { r.byEntryPlain(n, b, reach) }

func span(entries []entry, shapes []Shape) geom.Box { return spanPlain(entries, shapes) }

func (l *lattice) setKeys(entries []entry, shapes []Shape) { l.setKeysPlain(entries, shapes) }
