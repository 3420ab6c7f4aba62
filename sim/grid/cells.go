package grid

import (
	"fmt"
	"math"

	"example.com/throng/sim/geom"
)

// maxCells keeps a cell's number well within an int32. No memory is taken for each cell.
const maxCells = 100_000_000

// Cells is a division of space into cubes. Those at the border reach outwards without end.
type Cells struct {
	Bounds geom.Box
	Size   float32
	Dims   Coord // how many cells there are on each axis
}

// Coord is a cell's place on each axis, counted from 0.
type Coord struct{ X, Y, Z int }

// New returns an empty grid whose cells have the given size and cover bounds. Bodies outside the
// bounds count as in the border cells, and still form pairs.
func New(bounds geom.Box, cellSize float32) (*Grid, error) {
	if !(cellSize > 0 && cellSize <= huge) {
		return nil, fmt.Errorf("grid: the cell size is %v; it must be positive and finite", cellSize)
	}
	if !isValid(&bounds) {
		return nil, fmt.Errorf("grid: bad bounds from %v to %v; they must be finite, with Min not above Max on any axis", bounds.Min, bounds.Max)
	}
	x, y, z := dims(bounds, cellSize)
	if x*y*z > maxCells {
		return nil, fmt.Errorf("grid: %.0f×%.0f×%.0f cells exceed the limit of 100,000,000; raise the cell size or shrink the bounds", x, y, z)
	}
	return &Grid{fixed: Cells{bounds, cellSize, Coord{int(x), int(y), int(z)}}}, nil
}

func dims(b geom.Box, size float32) (x, y, z float64) {
	across := func(lo, hi float32) float64 {
		// Rounding the quotient to float32 makes 1 ÷ 0.1 ten cells, as the caller meant.
		return max(1, math.Ceil(float64(float32((float64(hi)-float64(lo))/float64(size)))))
	}
	return across(b.Min.X, b.Max.X), across(b.Min.Y, b.Max.Y), across(b.Min.Z, b.Max.Z)
}

// Cells returns the cells given to [New], or else ones that cover the bodies at about one to a cell.
func (g *Grid) Cells() Cells {
	if g.fixed.Size > 0 {
		return g.fixed
	}
	if g.count == 0 {
		return Cells{Size: 1, Dims: Coord{1, 1, 1}}
	}
	size := smallest(func(size float32) bool {
		x, y, z := dims(g.bounds, size)
		return x*y*z <= float64(min(g.count, maxCells))
	})
	x, y, z := dims(g.bounds, size)
	return Cells{g.bounds, size, Coord{int(x), int(y), int(z)}}
}

// smallest returns, to within 2%, the least positive number that is enough.
func smallest(enough func(float32) bool) float32 {
	lo, hi := math.Float32bits(1e-30), math.Float32bits(huge)
	for hi-lo > 1<<17 { // positive floats are ordered as their bits
		if mid := lo + (hi-lo)/2; enough(math.Float32frombits(mid)) {
			hi = mid
		} else {
			lo = mid
		}
	}
	return math.Float32frombits(hi)
}

// Index returns a cell's number, x + y·X + z·X·Y.
func (c Cells) Index(at Coord) int { return at.X + c.Dims.X*(at.Y+c.Dims.Y*at.Z) }

// Range returns the first and the last cell that box overlaps on each axis.
func (c Cells) Range(box geom.Box) (first, last Coord) { return c.at(box.Min), c.at(box.Max) }

func (c Cells) at(p geom.Vec3) Coord {
	axis := func(v, origin float32, n int) int {
		if cell := (float64(v) - float64(origin)) / float64(c.Size); cell > 0 {
			return int(min(cell, float64(n-1)))
		}
		return 0
	}
	return Coord{axis(p.X, c.Bounds.Min.X, c.Dims.X), axis(p.Y, c.Bounds.Min.Y, c.Dims.Y), axis(p.Z, c.Bounds.Min.Z, c.Dims.Z)}
}

// InCell calls visit with each body whose range includes the cell of the given number, until it
// returns false.
func (g *Grid) InCell(index int, visit func(id uint32) bool) {
	c := g.Cells()
	at := Coord{index % c.Dims.X, index / c.Dims.X % c.Dims.Y, index / c.Dims.X / c.Dims.Y}
	if index < 0 || at.Z >= c.Dims.Z {
		return
	}
	var box geom.Box
	box.Min.X, box.Max.X = c.faces(c.Bounds.Min.X, at.X, c.Dims.X)
	box.Min.Y, box.Max.Y = c.faces(c.Bounds.Min.Y, at.Y, c.Dims.Y)
	box.Min.Z, box.Max.Z = c.faces(c.Bounds.Min.Z, at.Z, c.Dims.Z)
	g.Overlapping(box, AllLayers, func(id uint32) bool {
		first, last := c.Range(g.boxes[id])
		outside := at.X < first.X || at.Y < first.Y || at.Z < first.Z || at.X > last.X || at.Y > last.Y || at.Z > last.Z
		return outside || visit(id)
	})
}

// faces returns the ends of cell i of n on one axis, a little apart so that rounding loses nothing.
func (c Cells) faces(origin float32, i, n int) (lo, hi float32) {
	face := func(cells float64) float32 { return float32(float64(origin) + float64(cells*float64(c.Size))) }
	lo, hi = -huge, huge
	if i > 0 {
		lo = face(float64(i) - 0.001)
	}
	if i < n-1 {
		hi = face(float64(i) + 1.001)
	}
	return lo, hi
}
