package flow

import (
	"fmt"
	"image"

	"example.com/throng/sim/geom"
	"example.com/throng/sim/tile"
)

// The limits of a lattice.
const (
	MaxCells  = 1 << 24
	MaxSpan   = 32 // cells that a body may cover on one axis
	maxAspect = 4  // of a cell's sides; it bounds an edge's cost, and so the queue's ring
)

// side is the length of a cell's shorter side. A square's diagonal is then 99, which is right to one
// part in 20,000.
const side = 70

// Unit is the distance of one such side at a cost of 1. An edge is its length times the sum of its two
// ends' costs.
const Unit = 2 * side

// A Node is a place where a body may stand: an index into rows that have a border of walls, so that
// every node inside has eight neighbours. Node 0 is on the border, and stands for none.
type Node = int32

// A Lattice numbers the nodes of an area, for bodies of one size.
type Lattice struct {
	Area           image.Rectangle // in cells
	Span           image.Point     // the cells that a body covers
	Across, Down   uint32          // the lengths of edges
	DiagonalLength uint32
}

// NewLattice returns an error that names the limit which its arguments pass, if any.
func NewLattice(area image.Rectangle, cell geom.Vec2, span image.Point) (Lattice, error) {
	short, long := min(cell.X, cell.Y), max(cell.X, cell.Y)
	switch {
	case !(short > 0 && long/short <= maxAspect):
		return Lattice{}, fmt.Errorf("the cells are %v by %v, and neither side may be 0 or over %d times the other", cell.X, cell.Y, maxAspect)
	case area.Empty():
		return Lattice{}, fmt.Errorf("the area %v has no cells; give the map tiles, or set Area", area)
	case !area.In(image.Rect(-tile.Reach, -tile.Reach, tile.Reach, tile.Reach)):
		return Lattice{}, fmt.Errorf("the area %v is beyond tile.Reach", area)
	case area.Dx() > MaxCells/area.Dy():
		return Lattice{}, fmt.Errorf("the area is %d by %d cells, and the limit is %d in all; set a smaller Area", area.Dx(), area.Dy(), MaxCells)
	case max(span.X, span.Y) > MaxSpan:
		return Lattice{}, fmt.Errorf("the body is more than %d cells wide, which is the limit", MaxSpan)
	}
	length := func(x, y float32) uint32 { return uint32(float32(geom.XY(x/short, y/short).Len()*side) + 0.5) }
	return Lattice{area, span, length(cell.X, 0), length(0, cell.Y), length(cell.X, cell.Y)}, nil
}

func (l *Lattice) stride() int { return l.Area.Dx() + 2 }

func (l *Lattice) nodes() int { return l.stride() * (l.Area.Dy() + 2) }

// node returns the node whose top left cell is the given one.
func (l *Lattice) node(cell image.Point) Node {
	return Node((cell.Y-l.Area.Min.Y+1)*l.stride() + cell.X - l.Area.Min.X + 1)
}

// place returns a node's column and row.
func (l *Lattice) place(n Node) image.Point {
	stride := uint32(l.stride())
	return image.Pt(int(uint32(n)%stride), int(uint32(n)/stride))
}

// corner returns the top left cell of the node at column 0 and row 0.
func (l *Lattice) corner() image.Point { return l.Area.Min.Sub(image.Pt(1, 1)) }

// An edge leads from any node to one of its neighbours.
type edge struct {
	step   image.Point
	to     Node
	x, y   Node // the two nodes that a diagonal passes between
	length uint32
}

// edges lists the straight ones first.
func (l *Lattice) edges() [8]edge {
	s, across, down, diagonal := Node(l.stride()), l.Across, l.Down, l.DiagonalLength
	return [8]edge{
		{image.Pt(-1, 0), -1, 0, 0, across}, {image.Pt(1, 0), 1, 0, 0, across},
		{image.Pt(0, -1), -s, 0, 0, down}, {image.Pt(0, 1), s, 0, 0, down},
		{image.Pt(-1, -1), -s - 1, -1, -s, diagonal}, {image.Pt(1, -1), -s + 1, 1, -s, diagonal},
		{image.Pt(-1, 1), s - 1, -1, s, diagonal}, {image.Pt(1, 1), s + 1, 1, s, diagonal},
	}
}

// octile returns the distance between two places over open ground of cost 1.
func (l *Lattice) octile(a, b image.Point) uint32 {
	dx, dy := uint32(max(a.X-b.X, b.X-a.X)), uint32(max(a.Y-b.Y, b.Y-a.Y))
	both := min(dx, dy)
	return 2 * (both*l.DiagonalLength + (dx-both)*l.Across + (dy-both)*l.Down)
}

// nearer reports whether a body at a is nearer to a cell than one at b, as the crow flies. Of two that are
// as near, the first node is. Any node is nearer than none.
func (l *Lattice) nearer(a, b Node, cell image.Point) bool {
	gap := func(n Node) int64 {
		halves := l.place(n).Add(l.corner()).Sub(cell).Mul(2).Add(l.Span).Sub(image.Pt(1, 1))
		x, y := int64(halves.X)*int64(l.Across), int64(halves.Y)*int64(l.Down)
		return x*x + y*y
	}
	gapA, gapB := gap(a), gap(b)
	return b == 0 || gapA < gapB || gapA == gapB && a < b
}

// covering returns the top left cells of the nodes that cover any of the given cells.
func (l *Lattice) covering(cells image.Rectangle) image.Rectangle {
	cells.Min = cells.Min.Sub(l.Span).Add(image.Pt(1, 1))
	return cells.Intersect(l.Area)
}
