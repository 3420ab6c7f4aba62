package tile

import (
	"image"
	"math"

	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// A Grid says where a map's cells lie in the world.
type Grid struct {
	Origin   geom.Vec3 // the top left corner of cell (0, 0)
	CellSize geom.Vec2
}

// Grid returns where the cells lie when the map's entity is at t. They follow its position and its
// scale, but are neither turned nor mirrored.
func (m Map) Grid(t sim.Transform) Grid {
	return Grid{t.Position, m.Spec().CellSize.Vec3().Mul(t.Scale).Abs().Vec2()}
}

// Box returns the place of a cell in the world. Neighbours share their edges exactly.
func (g Grid) Box(cell image.Point) geom.Box {
	return geom.Box{
		Min: geom.XYZ(edge(g.Origin.X, g.CellSize.X, cell.X), edge(g.Origin.Y, g.CellSize.Y, cell.Y), g.Origin.Z),
		Max: geom.XYZ(edge(g.Origin.X, g.CellSize.X, cell.X+1), edge(g.Origin.Y, g.CellSize.Y, cell.Y+1), g.Origin.Z),
	}
}

// CellAt returns the cell that holds a point of the world, which includes its top and left edges. A
// point beyond [Reach], or one that is NaN, gives a cell just beyond it.
func (g Grid) CellAt(p geom.Vec3) image.Point {
	return image.Pt(index(g.Origin.X, g.CellSize.X, p.X), index(g.Origin.Y, g.CellSize.Y, p.Y))
}

func edge(origin, size float32, i int) float32 { return origin + float32(float32(i)*size) }

func index(origin, size, v float32) int {
	cells := (v - origin) / size
	if cells > Reach {
		return Reach
	}
	if !(cells >= -Reach-1) {
		return -Reach - 1
	}
	// The division rounds differently from edge, so correct the answer to agree with Box.
	i := int(math.Floor(float64(cells)))
	if v < edge(origin, size, i) {
		return i - 1
	}
	if v >= edge(origin, size, i+1) {
		return i + 1
	}
	return i
}
