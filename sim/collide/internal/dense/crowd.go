// Package dense is the broad phase for the bulk of a crowd: circles in the plane, of about one size,
// that are all solid to each other and just stop. They are sorted into cells, and each lists its
// neighbours by how far along the arrays they lie. So there are no pairs to sort into a graph, and
// every later pass reads memory in order.
package dense

import (
	"slices"

	"example.com/throng/arche"
	"example.com/throng/sim/geom"
)

const (
	// MostLinks is how many neighbours a member may have. A circle among its like has six or seven.
	MostLinks = 16
	// Lanes is how many members the kernels take at once. The arrays are padded to a multiple of it.
	Lanes = 8
	// far is the X of a slot that has no member, which is too far away to affect any other. Its square
	// still fits a float32.
	far = 1e15
)

// A Disc is where a member's motion has brought it, and its velocity. The kernels know its layout,
// and a Bulk's.
type Disc struct{ X, Y, VX, VY float32 }

// Center returns the disc's centre.
func (d *Disc) Center() geom.Vec3 { return geom.XY(d.X, d.Y) }

// Velocity returns the disc's velocity.
func (d *Disc) Velocity() geom.Vec3 { return geom.XY(d.VX, d.VY) }

// A Bulk is a member's size and weight.
type Bulk struct{ Radius, Mass float32 }

// A Layout is a crowd before it is pushed apart, from which all contacts between its members follow.
// It is saved in their place, so its fields' names are part of the save format.
type Layout struct {
	Entities []arche.Entity // by slot; zero for one that has no member
	Discs    []Disc
	Bulks    []Bulk
	Cells    []uint32 // by slot, in rising order
	Starts   []uint32 // by cell: its first slot; one more entry ends the last
	Width    uint32   // from a cell to the one in the next row
}

// Empty leaves no slots, and keeps the memory.
func (l *Layout) Empty() {
	*l = Layout{l.Entities[:0], l.Discs[:0], l.Bulks[:0], l.Cells[:0], l.Starts[:0], 0}
}

// Clone returns a copy that has no room to spare.
func (l *Layout) Clone() Layout {
	return Layout{slices.Clone(l.Entities), slices.Clone(l.Discs), slices.Clone(l.Bulks), slices.Clone(l.Cells), slices.Clone(l.Starts), l.Width}
}

// run returns the slots in three cells of a row: 0 is the row above a member's, and 2 the one below.
func (l *Layout) run(slot, row int) (from, to int) {
	middle := int(l.Cells[slot]) + (row-1)*int(l.Width)
	return int(l.Starts[middle-1]), int(l.Starts[middle+2])
}

// Touch reports whether two members touch.
func (l *Layout) Touch(a, b int) bool {
	x, y := l.Discs[a].X-l.Discs[b].X, l.Discs[a].Y-l.Discs[b].Y
	return geom.Sqrt(float32(x*x)+float32(y*y)) <= l.Bulks[a].Radius+l.Bulks[b].Radius
}

// AppendTouching appends the members that touch one, from the slot first on.
func (l *Layout) AppendTouching(slots []int, slot, first int) []int {
	for row := range 3 {
		from, to := l.run(slot, row)
		for other := max(from, first); other < to; other++ {
			if l.Touch(slot, other) && other != slot {
				slots = append(slots, other)
			}
		}
	}
	return slots
}

// Links are the distances from a member's slot to those of its neighbours, followed by zeros.
type Links [MostLinks]int16

// A Crowd is a layout with what the solver needs besides.
type Crowd struct {
	*Layout
	Steps   []float32 // by slot: the seconds for which it has moved, or 0 if it is not due
	Links   []Links   // by slot; some may lead to slots that have no member
	Counts  []uint8   // by slot: how many links it has
	Longest []uint8   // for each Lanes slots: the most links that one has
	Members int
}
