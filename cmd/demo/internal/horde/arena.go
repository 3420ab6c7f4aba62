package horde

import (
	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

// The plan of the arena is in cells, which grow with the crowd.
const columns, rows = 64, 36

// An obstacle is a block of cells, or the pillar that fills it.
type obstacle struct {
	x, y, width, height float32
	round               bool
}

func block(x, y, width, height float32) obstacle { return obstacle{x, y, width, height, false} }

func pillar(x, y, radius float32) obstacle {
	return obstacle{x - radius, y - radius, 2 * radius, 2 * radius, true}
}

var obstacles = [...]obstacle{
	block(0, 0, columns, 1), block(0, rows-1, columns, 1), block(0, 1, 1, rows-2), block(columns-1, 1, 1, rows-2),
	// The west hall has a colonnade, and two doors.
	block(19, 1, 1, 6), block(19, 11, 1, 14), block(19, 29, 1, 6),
	pillar(7, 7, 1.5), pillar(13, 12.5, 1.5), pillar(7, 18, 1.5), pillar(13, 23.5, 1.5), pillar(7, 29, 1.5),
	// The court has a tower.
	pillar(32, 18, 4), pillar(26, 8, 1.5), pillar(38, 8, 1.5), pillar(26, 28, 1.5), pillar(38, 28, 1.5),
	// The two east rooms each have a door to the court, and one between them.
	block(44, 1, 1, 9), block(44, 14, 1, 8), block(44, 26, 1, 9), block(45, 17, 10, 2), block(59, 17, 4, 2),
	block(51, 6, 3, 3), block(51, 27, 3, 3),
}

// patrol is the hero's round when nobody leads him, in cells.
var patrol = [...]geom.Vec3{{X: 32, Y: 9}, {X: 57, Y: 11}, {X: 57, Y: 25}, {X: 32, Y: 27}, {X: 12, Y: 29}, {X: 12, Y: 7}}

func (o obstacle) box() geom.Box {
	return geom.Box{Min: geom.XY(o.x, o.y), Max: geom.XY(o.x+o.width, o.y+o.height)}
}

// distance returns how far a point is outside the obstacle, in cells. It is not positive inside.
func (o obstacle) distance(p geom.Vec3) float32 {
	box := o.box()
	if o.round {
		return p.Sub(box.Center()).Len() - float32(o.width/2)
	}
	return p.Sub(p.Max(box.Min).Min(box.Max)).Len()
}

// clearance returns how far a point is from every obstacle, in cells.
func clearance(p geom.Vec3) float32 {
	least := float32(columns)
	for _, o := range &obstacles {
		least = min(least, o.distance(p))
	}
	return least
}

func centerOf(cell int) geom.Vec3 {
	return geom.XY(float32(cell%columns)+0.5, float32(cell/columns)+0.5)
}

// arena is the resource that gives the plan its size.
type arena struct {
	Seekers int
	Cell    float32 // a cell's side, in pixels
}

func arenaFor(seekers int) arena {
	const (
		floorEach = 900 // square pixels, of which a seeker covers a fifth
		smallest  = 20  // any less, and a door is too narrow for the hero
	)
	return arena{Seekers: seekers, Cell: max(smallest, geom.Sqrt(float32(seekers)*floorEach/(columns*rows)))}
}

func (a arena) spawnObstacles(w *arche.World) {
	for _, o := range &obstacles {
		c := collide.Box(o.box().Size().Scale(a.Cell))
		c.Round, c.Silent = o.round, true
		w.Spawn(arche.With(sim.AtPoint(o.box().Center().Scale(a.Cell))), arche.With(c))
	}
}
