// Package query finds shapes by region, by nearness and along rays.
//
// Each layer has a bounding volume hierarchy of its own, so a search never meets the layers that it
// didn't ask about, and a layer that nobody asks about has none built. A hierarchy, unlike a grid,
// crosses empty space in one step, so it doesn't matter where a search starts or how far some
// shapes have strayed. Each is a function of its shapes alone, and so is the order of its results.
package query

import (
	"math"
	"math/bits"
	"sync"
	"sync/atomic"

	"example.com/throng/internal/buffer"
)

// Layers is how many layers there are.
const Layers = 32

// Absent is the layer of a shape that no search finds.
const Absent = Layers

// Index is a list of shapes that can be searched. The zero value is empty. Searches may run side by
// side, but not beside a change.
type Index struct {
	// Shapes and Layers have one element for each shape, and a shape's ID is its place in them. After
	// writing to them, call Changed or Moved, and then Update.
	Shapes []Shape
	Layers []uint8

	// Work, if it is set, counts what searches and builds do.
	Work *Work

	layers         [Layers]layer
	present        uint32 // the layers that have shapes
	changed, moved atomic.Uint32
	wanted         []int // the layers that Update is building
	buildWanted    func(worker, i int)
}

// Work is a measure of cost that is the same on every machine.
type Work struct {
	Opened atomic.Int64 // nodes that searches looked into
	Sorted atomic.Int64 // shapes that were built into a tree
}

// A layer's tree is built when a search first needs it, or ahead of time if its last one was used.
type layer struct {
	tree
	count       int
	built, used atomic.Bool
	building    sync.Mutex
}

// Resize sets the number of shapes. New ones are absent.
func (x *Index) Resize(n int) {
	had, gone := len(x.Layers), uint32(0)
	for _, layer := range x.Layers[min(n, had):] {
		gone |= 1 << layer
	}
	x.Changed(gone)
	x.Shapes, x.Layers = buffer.Resized(x.Shapes, n), buffer.Resized(x.Layers, n)
	for i := had; i < n; i++ {
		x.Layers[i] = Absent
	}
}

// Changed notes that shapes have come to the given layers, or left them. Parallel tasks may call it.
func (x *Index) Changed(layers uint32) { x.changed.Or(layers) }

// Moved notes that shapes on the given layers are no longer what they were. Parallel tasks may call it.
func (x *Index) Moved(layers uint32) { x.moved.Or(layers) }

// A Runner runs a task for each i below n, perhaps in parallel, and waits.
type Runner interface {
	Parallel(n int, task func(worker, i int))
}

// Update drops the trees that are out of date, and builds again those that were in use. If there
// are none it does nothing, and so may run beside searches.
func (x *Index) Update(runner Runner) {
	changed := x.changed.Swap(0)
	stale := changed | x.moved.Swap(0)
	if stale == 0 {
		return
	}
	if changed != 0 {
		x.count()
	}
	x.wanted = x.wanted[:0]
	for i := range x.layers {
		l := &x.layers[i]
		if stale>>i&1 != 0 {
			l.built.Store(false)
			if l.used.Swap(false) && l.count > 0 {
				x.wanted = append(x.wanted, i)
			}
		}
	}
	if x.buildWanted == nil {
		x.buildWanted = func(_, i int) { x.build(x.wanted[i]) }
	}
	runner.Parallel(len(x.wanted), x.buildWanted)
}

// count makes room for each layer's tree now, so that searches don't allocate.
func (x *Index) count() {
	var counts [math.MaxUint8 + 1]int
	for _, l := range x.Layers {
		counts[l]++
	}
	x.present = 0
	for i := range x.layers {
		l := &x.layers[i]
		if l.count != counts[i] {
			l.count = counts[i]
			l.reserve(l.count)
		}
		x.present |= uint32(bit(l.count > 0)) << i
	}
}

// Slack is a [buffer.Slack] for each of an index's lists.
type Slack struct {
	shapes buffer.Slack
	trees  [Layers]buffer.Slack
}

// Excessive reports whether any part of x has long been far too large. Call it once a tick.
func (s *Slack) Excessive(x *Index) bool {
	excessive := s.shapes.Excessive(len(x.Shapes), cap(x.Shapes))
	for i := range x.layers {
		l := &x.layers[i]
		excessive = s.trees[i].Excessive(l.count, cap(l.cuts)) || excessive
	}
	return excessive
}

// first returns the tree of the lowest of the given layers.
func (x *Index) first(layers uint32) *tree {
	i := bits.TrailingZeros32(layers)
	l := &x.layers[i]
	if !l.built.Load() {
		x.build(i)
	}
	if !l.used.Load() { // or every search would take the cache line from the other cores
		l.used.Store(true)
	}
	return &l.tree
}

func (x *Index) build(i int) {
	l := &x.layers[i]
	l.building.Lock()
	defer l.building.Unlock()
	if l.built.Load() {
		return
	}
	l.build(x.Shapes, x.Layers, uint8(i))
	if x.Work != nil {
		x.Work.Sorted.Add(int64(l.count))
	}
	l.built.Store(true)
}

func (w *Work) open(nodes int) {
	if w != nil {
		w.Opened.Add(int64(nodes))
	}
}
