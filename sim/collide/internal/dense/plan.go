package dense

import (
	"math"
	"math/bits"

	"example.com/throng/sim/geom"
)

const (
	// maxRadiusRatio is the radius above which a walker stays out, in mean radii. The cells must fit the
	// largest member, so with much more the small ones would have too many neighbours to look at.
	maxRadiusRatio = 2
	// maxDistance is the most that a walker's |X| + |Y| may be, in its radii. Beyond it, rounding could
	// put neighbours two cells apart.
	maxDistance = 1 << 16
	// rounding is the share of a coordinate by which a reach is widened, so that it misses no contact.
	rounding = 1.0 / (1 << 21)
	// margin is by how much a cell is wider than two reaches. It covers the rounding of both.
	margin = 1.0625
	// bias makes the column and row of every walker positive, so that truncation rounds them down.
	bias = 1 << 16
	// maxCellsPerWalker is how many cells there may be for each walker, before the grid wraps round.
	maxCellsPerWalker = 4
	// minCellLimit is how many cells there may always be, so that a small, spread-out crowd need not
	// wrap.
	minCellLimit = 1 << 14
	// bandSize is about how many walkers are sorted within the cache at once.
	bandSize = 1024
	maxBands = 255 // so that a band's number fits a byte
)

// An extent sums up some walkers.
type extent struct {
	count            int
	low, high        geom.Vec2
	radii            float32 // their sum
	radius, distance float32 // the largest, and the square of the longest motion
}

func noExtent() extent {
	return extent{low: geom.Vec2{X: far, Y: far}, high: geom.Vec2{X: -far, Y: -far}}
}

func (e *extent) add(other *extent) {
	e.count, e.radii = e.count+other.count, e.radii+other.radii
	e.low = geom.Vec2{X: min(e.low.X, other.low.X), Y: min(e.low.Y, other.low.Y)}
	e.high = geom.Vec2{X: max(e.high.X, other.high.X), Y: max(e.high.Y, other.high.Y)}
	e.radius, e.distance = max(e.radius, other.radius), max(e.distance, other.distance)
}

// A plan numbers the cells, row after row. If the walkers are so far apart that there would be too
// many, the numbers wrap round, and distant walkers share a cell without harm.
type plan struct {
	radius, reach float32 // the most that a member has
	inverse       float32 // of a cell's side
	first, last   [2]int  // the columns and rows that may hold a member
	width, cells  int
	origin, mask  uint32
	shift         int // from a cell to its band
}

func newPlan(e *extent) plan {
	p := plan{radius: min(e.radius, maxRadiusRatio*e.radii/float32(e.count)), mask: math.MaxUint32}
	p.reach = float32((p.radius + float32(0.5*min(geom.Sqrt(e.distance), p.radius))) * margin)
	p.inverse = 0.5 / p.reach
	// The extent is of where motions end, and a walker's cell is where its motion is half done.
	p.first = [2]int{p.line(e.low.X) - 1, p.line(e.low.Y) - 1}
	p.last = [2]int{p.line(e.high.X) + 1, p.line(e.high.Y) + 1}
	columns, rows := p.last[0]-p.first[0]+3, p.last[1]-p.first[1]+3
	most := 1 << bits.Len(uint(max(maxCellsPerWalker*e.count, minCellLimit)-1))
	if columns <= most/rows {
		p.width, p.cells = columns, columns*rows
	} else {
		p.width, p.cells = min(columns, max(int(math.Sqrt(float64(most))), most/rows)), most
		p.mask = uint32(most - 1)
	}
	p.origin = uint32(p.first[1]-1)*uint32(p.width) + uint32(p.first[0]-1)
	bands := min(e.count/bandSize+1, maxBands)
	p.shift = bits.Len(uint((p.cells - 1) / bands))
	return p
}

// line returns the column or row of any coordinate.
func (p *plan) line(v float32) int { return int(min(max(float32(v*p.inverse), -bias), bias) + bias) }

// cellAt is cell for a walker's own coordinates, which need no limit.
func (p *plan) cellAt(x, y float32) uint32 {
	return p.cell(int(float32(x*p.inverse)+bias), int(float32(y*p.inverse)+bias))
}

func (p *plan) cell(column, row int) uint32 {
	return (uint32(row)*uint32(p.width) + uint32(column) - p.origin) & p.mask
}

func (p *plan) bands() int { return (p.cells-1)>>p.shift + 1 }
