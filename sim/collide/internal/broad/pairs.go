package broad

import (
	"sync/atomic"

	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
	"example.com/throng/sim/collide/internal/shape"
	"example.com/throng/sim/collide/internal/task"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/grid"
)

// A Pair is two colliders that may touch.
type Pair struct{ A, B arche.Entity }

// pairBlock is how many pairs a task takes.
const pairBlock = 512

// A List collects the pairs that the grids find, in whatever order the workers get there.
type List struct {
	Pairs []Pair

	loop   *task.Loop[List]
	found  []grid.Pair
	a, b   *Set
	filled atomic.Int64
}

// NewList returns an empty list.
func NewList(runner grid.Runner) *List {
	l := new(List)
	l.loop = task.NewLoop(runner, l)
	return l
}

// Clear empties the list.
func (l *List) Clear() { l.Pairs = l.Pairs[:0] }

// AddAlone brings a collider into the graph even if it touches nothing.
func (l *List) AddAlone(e arche.Entity) { l.Pairs = append(l.Pairs, Pair{e, e}) }

// AddBetween adds the pairs that the colliders of a form with those of b.
func (l *List) AddBetween(a, b *Set) {
	if a.Len() > 0 && b.Len() > 0 {
		l.Add(a.Grid.PairsWith(&b.Grid), a, b)
	}
}

// Add adds pairs of a collider of a and one of b, less those that meet only in a rounded corner. In
// a gas of spheres that is nearly all of them.
func (l *List) Add(found []grid.Pair, a, b *Set) {
	had := l.Pairs
	l.Pairs = buffer.Scratch(had, len(had)+len(found))
	if len(l.Pairs) > cap(had) {
		copy(l.Pairs, had)
	}
	l.found, l.a, l.b = found, a, b
	l.filled.Store(int64(len(had)))
	l.loop.Run(len(found), pairBlock, (*List).addBlock)
	l.Pairs = l.Pairs[:l.filled.Load()]
}

func (l *List) addBlock(block task.Block) {
	var kept [pairBlock]Pair
	n, a, b := 0, l.a, l.b
	for _, p := range l.found[block.From:block.To] {
		pair := Pair{a.Entities[p.A], b.Entities[p.B]}
		kept[n] = pair
		if pair.A != pair.B && mayTouch(&a.Boxes[p.A], a.Radii[p.A], &b.Boxes[p.B], b.Radii[p.B]) {
			n++
		}
	}
	copy(l.Pairs[l.filled.Add(int64(n))-int64(n):], kept[:n])
}

// mayTouch reports whether two boxes that overlap still do with their corners rounded off.
func mayTouch(a *geom.Box, radiusA float32, b *geom.Box, radiusB float32) bool {
	reach := radiusA + radiusB
	if reach == 0 {
		return true
	}
	inset := shape.Splat(reach)
	core := geom.Box{Min: a.Min.Add(inset), Max: a.Max.Sub(inset)}
	gap := shape.Gap(&core, b)
	reach += float32(4 * float32((shape.Largest(a.Min)+reach)*shape.Rounding))
	return !(gap.Dot(gap) > reach*reach)
}
