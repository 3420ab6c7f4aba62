package nav

import (
	"fmt"
	"image"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/tile"
)

// A wallCheck warns, in a debug build, of walls that agents can't plan round because they are in another
// map than their goal's. An editor's layers can end up so.
type wallCheck struct {
	scope *arche.Scope
	query *arche.Query
	maps  arche.Reader[tile.Map]
	poses arche.Reader[sim.Transform]
}

func newWallCheck(s *arche.Scope) *wallCheck {
	q := s.Query()
	arche.Exclude[collide.Platform](q) // such a map is meant to move over the other
	return &wallCheck{s, q, arche.Read[tile.Map](q), arche.Read[sim.Transform](q)}
}

// check looks at the area of a goal's map that a field covers.
func (k *wallCheck) check(pl *plan, area image.Rectangle) {
	for c := range k.query.Chunks {
		for i, e := range c.Entities() {
			if other := k.maps.In(c)[i]; e != pl.goal.Map && pl.missesWall(area, other, other.Grid(k.poses.In(c)[i])) {
				k.scope.Warn(fmt.Errorf("nav: agents see only the map on %v, and so will walk into the walls of the map on %v; "+
					"put all walls in one map", pl.goal.Map, e))
			}
		}
	}
}

// missesWall reports whether the middle of a wall of another map lies on open ground of the plan's.
func (pl *plan) missesWall(area image.Rectangle, other tile.Map, grid tile.Grid) bool {
	bounds := other.Bounds()
	row := make([]uint8, bounds.Dx())
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		other.Costs(image.Rect(bounds.Min.X, y, bounds.Max.X, y+1), row)
		for x, cost := range row {
			if cost != tile.Impassable {
				continue
			}
			at := pl.goal.grid.CellAt(grid.Box(image.Pt(bounds.Min.X+x, y)).Center())
			var own [1]uint8
			pl.terrain.Costs(image.Rect(at.X, at.Y, at.X+1, at.Y+1), own[:])
			if at.In(area) && own[0] != tile.Impassable {
				return true
			}
		}
	}
	return false
}
