package nav

import (
	"fmt"
	"image"

	"example.com/throng/sim/geom"
	"example.com/throng/sim/nav/internal/flow"
	"example.com/throng/sim/tile"
)

// A Path is one body's way over a map.
type Path struct {
	Waypoints []geom.Vec3 // from the start to the end, with a straight walk between each two
	Cost      float32     // as in [Directions]
	Reaches   bool        // it ends at the goal; otherwise it ends as near as it can get
}

// A Finder finds single paths, and reuses its memory from one to the next. Its results follow from its
// arguments alone. The zero value is ready for use; in a parallel job, take one from [arche.PerWorker].
type Finder struct {
	Area image.Rectangle // the cells that may be used; if empty, the map's Bounds

	bounds    bounds
	search    flow.Search
	corners   []geom.Vec2
	waypoints []geom.Vec3
}

// Find returns the cheapest path for a body of the given radius, over a map whose cells lie on grid. Its
// waypoints have the Z of from, and are good until the next call. It takes time by the cells that it has
// to search, which for a goal that cannot be reached are all those that can.
func (f *Finder) Find(m tile.Map, grid tile.Grid, from, to geom.Vec3, radius float32) (Path, error) {
	if !from.Finite() || !to.Finite() || !(radius >= 0) {
		return Path{}, fmt.Errorf("nav: no path from %v to %v for a radius of %v: the points must be finite, and the radius 0 or more", from, to, radius)
	}
	half := geom.Vec2{X: radius, Y: radius}
	lattice, err := flow.NewLattice(f.bounds.or(f.Area, m), grid.CellSize, flow.Span(half, grid.CellSize))
	if err != nil {
		return Path{}, fmt.Errorf("nav: no path can be sought: %w", err)
	}
	body := lattice.Body(grid, half)
	corners, distance, reaches := f.search.Way(m, lattice, &body, from.Vec2(), to.Vec2(), grid.CellAt(to), f.corners[:0])
	f.corners, f.waypoints = corners, f.waypoints[:0]
	for _, corner := range corners {
		f.waypoints = append(f.waypoints, geom.XYZ(corner.X, corner.Y, from.Z))
	}
	return Path{f.waypoints, body.Length(distance), reaches}, nil
}
