package query

import (
	"math"

	"example.com/throng/internal/buffer"
)

// A tree is a bounding volume hierarchy whose leaves are all at one depth. It is built from the
// bottom up, by sorting the shapes along a Z-order curve and cutting that into runs (Lauterbach and
// others, "Fast BVH Construction on GPUs", 2009).
type tree struct {
	nodes  []node  // level by level, the root last
	bounds []Shape // by node
	height int     // of the root; a leaf's is 0
	curve
}

func (t *tree) root() int32 { return int32(len(t.nodes) - 1) }

// reserve makes room for a tree of n shapes. Scattered shapes need a node for every 4.5, and only
// contrived ones need more than there is room for.
func (t *tree) reserve(n int) {
	t.nodes, t.bounds = buffer.Scratch(t.nodes, n/4+1), buffer.Scratch(t.bounds, n/4+1)
	t.entries, t.spare, t.cuts = buffer.Scratch(t.entries, n), buffer.Scratch(t.spare, n), buffer.Scratch(t.cuts, n)
}

// build makes the tree of one layer, which has as many shapes as were reserved for.
func (t *tree) build(shapes []Shape, layers []uint8, layer uint8) {
	entries := t.entries[:0]
	for id, l := range layers {
		if l == layer {
			entries = append(entries, entry(id))
		}
	}
	t.sort(shapes, 0, len(entries), 0)
	t.cuts[len(entries)-1] = math.MaxInt16
	t.nodes, t.bounds = t.nodes[:0], t.bounds[:0]
	count := t.addLevel(shapes, len(entries))
	for t.height = 0; count > 1; t.height++ {
		count = t.addLevel(t.bounds, count)
	}
}

// addLevel makes nodes of the first n entries, and puts entries for those nodes in their place. It
// returns how many.
func (t *tree) addLevel(shapes []Shape, n int) (made int) {
	for from := 0; from < n; made++ {
		to := from + bestCut(t.cuts[from:min(n, from+width)])
		id := len(t.nodes)
		t.nodes, t.bounds = buffer.Resized(t.nodes, id+1), buffer.Resized(t.bounds, id+1)
		t.nodes[id].fill(shapes, t.entries[from:to], &t.bounds[id])
		t.bounds[id].ID = int32(id)
		t.entries[made], t.cuts[made] = entry(id), t.cuts[to-1]
		from = to
	}
	return made
}

// bestCut returns how many entries to take so as to end at the widest cut, and the last of equals.
// A node that is not full costs less than one that spans a leap of the curve.
func bestCut(cuts []int16) int {
	best := math.MinInt
	for i, cut := range cuts {
		best = max(best, int(cut)*width+i)
	}
	return best&(width-1) + 1
}
