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

// addBlock is made of short loops, so that the cache misses of many pairs overlap.
func (l *List) addBlock(block task.Block) {
	var kept [pairBlock]Pair
	var reaches, corners [pairBlock]float32
	found, a, b := l.found[block.From:block.To], l.a, l.b
	rounded := false
	for i, p := range found {
		kept[i], reaches[i] = Pair{a.Entities[p.A], b.Entities[p.B]}, a.Radii[p.A]+b.Radii[p.B]
		rounded = rounded || reaches[i] != 0
	}
	for i := 0; rounded && i < len(found); i++ {
		corners[i] = a.Boxes[found[i].A].Max.Z + b.Boxes[found[i].B].Max.Z
	}
	n := 0
	for i, p := range found {
		kept[n] = kept[i]
		if kept[i].A != kept[i].B && (reaches[i] == 0 || MayTouch(&a.Boxes[p.A], &b.Boxes[p.B], reaches[i], corners[i])) {
			n++
		}
	}
	copy(l.Pairs[l.filled.Add(int64(n))-int64(n):], kept[:n])
}

// MayTouch reports whether two boxes that overlap still do with their corners rounded off, by radii
// that add up to reach. topZ is the sum of their highest Z.
func MayTouch(a, b *geom.Box, reach, topZ float32) bool {
	// All is doubled here: the distance between the centres, less the half sizes, plus the radii.
	reach += reach
	x := excess(a.Min.X+a.Max.X-(b.Min.X+b.Max.X), a.Max.X-a.Min.X+(b.Max.X-b.Min.X)-reach)
	y := excess(a.Min.Y+a.Max.Y-(b.Min.Y+b.Max.Y), a.Max.Y-a.Min.Y+(b.Max.Y-b.Min.Y)-reach)
	z := excess(a.Min.Z+a.Max.Z-(b.Min.Z+b.Max.Z), topZ-a.Min.Z-b.Min.Z-reach)
	reach += float32((geom.Abs(a.Min.X) + geom.Abs(a.Min.Y) + geom.Abs(a.Min.Z) + reach) * (8 * shape.Rounding))
	return !(float32(x*x)+float32(y*y)+float32(z*z) > reach*reach)
}

// excess returns how far the magnitude of v exceeds limit, or 0.
func excess(v, limit float32) float32 { return shape.Positive(geom.Abs(v) - limit) }
