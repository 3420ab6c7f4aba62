package tilemap

import (
	"image"
	"math"

	"example.com/throng/sim/geom"
)

// An Orientation is a way of laying cells out.
type Orientation uint8

const (
	// Orthogonal cells are rectangles in rows and columns. Collision knows only these.
	Orthogonal Orientation = iota
	// Isometric cells are diamonds, with X running down to the right and Y down to the left.
	Isometric
	// Staggered cells are diamonds in rows, every other of which is shifted by half a cell.
	Staggered
	// Hexagonal is Staggered with the diamonds drawn out into hexagons. There a cell's Transpose turns
	// its tile by 60° clockwise, and Turn120 by 120°.
	Hexagonal
)

// String returns the orientation's name in lower case.
func (o Orientation) String() string {
	if o > Hexagonal {
		return ""
	}
	return [...]string{"orthogonal", "isometric", "staggered", "hexagonal"}[o]
}

// A Layout says how a map's cells are arranged in the picture. The zero value is orthogonal, and drawn in
// reading order. It changes only what is drawn: collision and navigation always use the rectangles of a
// tile.Grid.
type Layout struct {
	Orientation Orientation

	// For orthogonal grids, these reverse the order in which tiles cover each other.
	RightToLeft, BottomUp bool

	// For staggered and hexagonal grids:
	ShiftColumns bool    // columns are shifted down, rather than rows to the right
	ShiftEven    bool    // the even ones are shifted, rather than the odd
	Side         float32 // Tiled's "hex side length": of a hexagon's upright sides, or its level ones with ShiftColumns
}

// pitch returns the distance between neighbouring columns, and between rows. For isometric cells those
// are the diagonals.
func (l *Layout) pitch(size geom.Vec2) geom.Vec2 {
	var side float32
	if l.Orientation == Hexagonal {
		side = l.Side
	}
	switch {
	case l.Orientation == Orthogonal:
		return size
	case l.Orientation == Isometric:
		return geom.Vec2{X: size.X / 2, Y: size.Y / 2}
	case l.ShiftColumns:
		return geom.Vec2{X: float32((size.X + side) / 2), Y: size.Y}
	}
	return geom.Vec2{X: size.X, Y: float32((size.Y + side) / 2)}
}

// halves returns where a cell is, in halves of the pitch.
func (l *Layout) halves(cell image.Point) image.Point {
	at := cell.Mul(2)
	switch {
	case l.Orientation == Orthogonal:
	case l.Orientation == Isometric:
		at = image.Pt(at.X-at.Y, at.X+at.Y)
	case l.ShiftColumns:
		at.Y += l.shift(cell.X)
	default:
		at.X += l.shift(cell.Y)
	}
	return at
}

// shift returns 1 for a row or column that is shifted, and otherwise 0.
func (l *Layout) shift(index int) int {
	if l.ShiftEven {
		index++
	}
	return index & 1
}

// readsByRow reports whether each row of cells is one row on screen.
func (l *Layout) readsByRow() bool {
	return l.Orientation == Orthogonal || l.Orientation != Isometric && !l.ShiftColumns
}

// Center returns the middle of a cell, measured from the map's entity, when cells have the given size.
func (l Layout) Center(cell image.Point, size geom.Vec2) geom.Vec2 {
	at, pitch := l.halves(cell), l.pitch(size)
	return geom.Vec2{X: (float32(float32(at.X)*pitch.X) + size.X) / 2, Y: (float32(float32(at.Y)*pitch.Y) + size.Y) / 2}
}

// CellAt returns the cell that holds a point, measured from the map's entity, when cells have the given size.
func (l Layout) CellAt(p, size geom.Vec2) image.Point {
	pitch := l.pitch(size)
	column, row := float64(p.X/pitch.X), float64(p.Y/pitch.Y)
	switch l.Orientation {
	case Orthogonal:
		return image.Pt(floor(column), floor(row))
	case Isometric:
		return image.Pt(floor((row+column-1)/2), floor((row-column+1)/2))
	}
	// The pointed ends of neighbouring rows or columns interlock, so it is in one of four cells.
	var found image.Point
	least := float32(math.Inf(1))
	for _, back := range [...]image.Point{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
		cell := image.Pt(floor(column), floor(row)).Sub(back)
		if far := l.cellDistance(p, l.Center(cell, size), size); far < least {
			found, least = cell, far
		}
	}
	return found
}

// cellDistance is at most 1 for a point in the staggered or hexagonal cell that has the given centre.
func (l *Layout) cellDistance(p, center, size geom.Vec2) float32 {
	along, across, length, breadth := p.X-center.X, p.Y-center.Y, size.X, size.Y
	pitch := l.pitch(size).Y
	if l.ShiftColumns {
		along, across, length, breadth, pitch = across, along, breadth, length, l.pitch(size).X
	}
	out := 2 * geom.Abs(along) / length
	return max(out, 2*(geom.Abs(across)+float32(out*(breadth-pitch)))/breadth)
}

// floor rounds down, to a number that an int holds on any processor. NaN gives the least.
func floor(x float64) int {
	const limit = 1 << 28
	if x > -limit {
		return int(math.Floor(min(x, limit)))
	}
	return -limit
}
