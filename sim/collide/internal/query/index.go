// Package query finds shapes by region, by nearness and along rays.
//
// Each layer has a bounding volume hierarchy of its own, so a search never meets the layers that it
// didn't ask about, and a layer that nobody asks about has none built. A hierarchy, unlike a grid,
// crosses empty space in one step, so it doesn't matter where a search starts or how far some
// shapes have strayed. Each is a function of its shapes alone, and so is the order of its results.
package query

import (
	"math/bits"
	"sync"
	"sync/atomic"
)

// Layers is how many layers there are.
const Layers = 32

// Absent is the layer of a shape that no search finds.
const Absent = Layers

// Index is a list of shapes that can be searched. The zero value is empty. Searches may run side by
// side, but not beside a change.
type Index struct {
	// Shapes and Layers have one element for each shape, and a shape's ID is its place in them. Call
	// Changed after writing to them.
	Shapes []Shape
	Layers []uint8

	// Work, if it is set, counts what searches and builds do.
	Work *Work

	present uint32 // the layers that have shapes
	layers  [Layers]layer
}

// Work is a measure of cost that is the same on every machine.
type Work struct {
	Opened atomic.Int64 // nodes that searches looked into
	Sorted atomic.Int64 // shapes that were built into a tree
}

// A layer's tree is built by the first search that needs it.
type layer struct {
	tree
	count    int
	built    atomic.Bool
	building sync.Mutex
}

// Changed drops the trees of the given layers, whose shapes have moved, come or gone.
func (x *Index) Changed(layers uint32) {
	var counts [256]int
	for _, l := range x.Layers {
		counts[l]++
	}
	for ; layers != 0; layers &= layers - 1 {
		i := bits.TrailingZeros32(layers)
		l := &x.layers[i]
		l.count = counts[i]
		l.built.Store(false)
		l.reserve(l.count) // here, so that searches don't allocate
		x.present &^= 1 << i
		if l.count > 0 {
			x.present |= 1 << i
		}
	}
}

// first returns the tree of the lowest of the given layers.
func (x *Index) first(layers uint32) *tree {
	i := bits.TrailingZeros32(layers)
	if !x.layers[i].built.Load() {
		x.build(i)
	}
	return &x.layers[i].tree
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
