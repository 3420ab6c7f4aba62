// Package broad is the broad phase: it finds the pairs of colliders that may touch, and sorts them
// into a graph.
package broad

import (
	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/grid"
)

// A Set is some colliders in flat arrays, with a grid over them.
type Set struct {
	Grid     grid.Grid
	Boxes    []geom.Box // each holds all that its collider may touch on this tick
	Radii    []float32  // by which the corners of the boxes are rounded off
	Filters  []grid.Filter
	Entities []arche.Entity
}

// Len returns the number of colliders.
func (s *Set) Len() int { return len(s.Boxes) }

// Resize makes room for n colliders, and reports whether the arrays have kept their contents.
func (s *Set) Resize(n int) (kept bool) {
	kept = n <= min(cap(s.Boxes), cap(s.Radii), cap(s.Filters), cap(s.Entities))
	s.Boxes, s.Radii = buffer.Scratch(s.Boxes, n), buffer.Scratch(s.Radii, n)
	s.Filters, s.Entities = buffer.Scratch(s.Filters, n), buffer.Scratch(s.Entities, n)
	return kept
}

// Append adds one collider of another set.
func (s *Set) Append(from *Set, id int) {
	s.Boxes = append(s.Boxes, from.Boxes[id])
	s.Radii = append(s.Radii, from.Radii[id])
	s.Filters = append(s.Filters, from.Filters[id])
	s.Entities = append(s.Entities, from.Entities[id])
}

// Index builds the grid.
func (s *Set) Index(runner grid.Runner) {
	s.Grid.Runner = runner
	s.Grid.Build(s.Boxes, s.Filters)
}
