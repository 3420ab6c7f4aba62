package collide

import (
	"cmp"
	"slices"

	"example.com/throng/internal/buffer"
	"example.com/throng/sim/collide/internal/cells"
	"example.com/throng/sim/collide/internal/model"
	"example.com/throng/sim/collide/internal/task"
)

// layOutWithCells is layOut for a scene that has boxes of cells. Their views are their maps', so they
// go together at each map's place among the entities, in the order of the colliders that they touch.
func (r *reporter) layOutWithCells() (views uint32) {
	maps, nodes := r.maps.Solid, r.Real()
	r.mapViews = buffer.Scratch(r.mapViews, len(maps))
	next := r.mapViews // for each map, its number of views, and then the place of its next one
	clear(next)
	for _, node := range r.Order[len(nodes):] {
		next[model.MapOf(r.Colliders[node].Entity)] += r.runs[node].count
	}
	rest := nodes
	for i, m := range maps {
		before, _ := slices.BinarySearchFunc(rest, m.Entity.Index(), func(node, index uint32) int { return cmp.Compare(r.Entities[node].Index(), index) })
		views, rest = r.layOut(rest[:before], views), rest[before:]
		if next[i] > 0 {
			r.into.first[m.Entity.Index()] = views + 1
		}
		next[i], views = views, views+next[i]
	}
	for _, node := range nodes {
		for _, cell := range r.cellsOf(node) {
			at := &next[model.MapOf(r.Colliders[cell].Entity)]
			r.runs[cell].first = *at
			*at += r.runs[cell].count
		}
	}
	return r.layOut(rest, views)
}

// cellsOf returns a node's neighbours that are boxes of cells, which come last.
func (r *reporter) cellsOf(node uint32) []uint32 {
	neighbours := r.Neighbours[r.First[node]:r.First[node+1]]
	n := len(neighbours)
	for n > 0 && int(r.Entities[neighbours[n-1]].Index()) >= len(r.into.first) {
		n--
	}
	return neighbours[n:]
}

// nameMaps puts the map in place of each box of a cell in the filed views, and the point in the cell.
func (r *reporter) nameMaps(block task.Block) {
	for _, node := range r.Order[block.From:block.To] {
		views := r.fresh[r.runs[node].first:][:r.runs[node].count]
		at := len(views)
		for _, cell := range slices.Backward(r.cellsOf(node)) {
			if r.runs[cell].count == 0 {
				continue
			}
			at--
			mine, theirs := &views[at], &r.fresh[r.runs[cell].first]
			mine.B, mine.Point = r.Bodies[cell].Entity, cells.Inside(&r.Colliders[cell].Box, mine.Point)
			theirs.A, theirs.Point = mine.B, mine.Point
		}
		if at > 0 && at < len(views) {
			slices.SortStableFunc(views, func(a, b Contact) int { return cmp.Compare(a.B.Index(), b.B.Index()) })
		}
	}
}
