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

// lookAhead is how many entries must follow the last, since filling a node reads that far ahead to
// prefetch their shapes.
const lookAhead = 3 * width

// reserve makes room for a tree of n shapes. Scattered shapes need a node for every 4.5, and only
// contrived ones need more than there is room for.
func (t *tree) reserve(n int) {
	t.nodes, t.bounds = buffer.Scratch(t.nodes, n/4+1), buffer.Scratch(t.bounds, n/4+1)
	t.entries = buffer.Scratch(t.entries, n+lookAhead)
	t.spare, t.cuts = buffer.Scratch(t.spare, n), buffer.Scratch(t.cuts, n+width)
}

// build makes the tree of one layer, which has as many shapes as were reserved for.
func (t *tree) build(shapes []Shape, layers []uint8, layer uint8) {
	entries, n := t.entries, 0
	for id, l := range layers {
		entries[n] = entry(id)
		n += bit(l == layer)
	}
	t.sort(shapes, 0, n, 0)
	t.nodes, t.bounds = t.nodes[:0], t.bounds[:0]
	count := t.addLevel(shapes, n)
	for t.height = 0; count > 1; t.height++ {
		count = t.addLevel(t.bounds, count)
	}
}

// addLevel makes nodes of the first n entries, and puts entries for those nodes in their place. It
// returns how many.
func (t *tree) addLevel(shapes []Shape, n int) (made int) {
	copy(t.cuts[n-1:], []int16{math.MaxInt16, 0, 0, 0, 0, 0, 0, 0}) // no cut is better than the end
	for from := 0; from < n; made++ {
		to := from + bestCut((*[width]int16)(t.cuts[from:]))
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
func bestCut(cuts *[width]int16) int {
	score := func(i int) int32 { return int32(cuts[i])*width + int32(i) }
	best := larger(larger(larger(score(0), score(1)), larger(score(2), score(3))),
		larger(larger(score(4), score(5)), larger(score(6), score(7))))
	return int(best&(width-1)) + 1
}

// larger is max without a branch. The built-in compiles to one when its result is used in an address.
func larger(a, b int32) int32 { return a + (b-a)&^((b-a)>>31) }
