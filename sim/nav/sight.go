package nav

import (
	"image"

	"example.com/throng/sim/geom"
	"example.com/throng/sim/nav/internal/flow"
	"example.com/throng/sim/tile"
)

// LineOfSight reports whether a body of the given radius, which may be 0, can go straight between two
// points and touch no cell that is [tile.Impassable]. It is false for a point beyond [tile.Reach], and for
// a body over 32 cells wide. It takes time by the length of the line, and allocates nothing.
func LineOfSight(m tile.Map, grid tile.Grid, from, to geom.Vec3, radius float32) bool {
	place := func(p geom.Vec3) (geom.Vec2, bool) {
		p = p.Sub(grid.Origin)
		x, y := p.X/grid.CellSize.X-0.5, p.Y/grid.CellSize.Y-0.5
		return geom.Vec2{X: x, Y: y}, max(geom.Abs(x), geom.Abs(y)) <= tile.Reach
	}
	start, startOK := place(from)
	end, endOK := place(to)
	half := geom.Vec2{X: radius, Y: radius}
	if span := flow.Span(half, grid.CellSize); !startOK || !endOK || max(span.X, span.Y) > flow.MaxSpan {
		return false
	}
	var blocks blockCache
	return flow.Sweep(start, end, flow.Margin(half, grid.CellSize), func(y, x0, x1 int) bool {
		for x := x0; x <= x1; x++ {
			if blocks.cost(m, x, y) == tile.Impassable {
				return false
			}
		}
		return true
	})
}

// A blockCache holds the costs of a few blocks of one row, since a map works out a whole block at a time.
type blockCache [4]struct {
	area  image.Rectangle
	costs [tile.BlockSize * tile.BlockSize]uint8
}

func (c *blockCache) cost(m tile.Map, x, y int) uint8 {
	const within = tile.BlockSize - 1
	corner, b := image.Pt(x&^within, y&^within), &c[uint(x)/tile.BlockSize%uint(len(c))]
	if b.area.Min != corner || b.area.Empty() {
		b.area = image.Rectangle{corner, corner.Add(image.Pt(tile.BlockSize, tile.BlockSize))}
		m.Costs(b.area, b.costs[:])
	}
	return b.costs[y&within*tile.BlockSize+x&within]
}
