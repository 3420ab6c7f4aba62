package nav

import (
	"image"

	"example.com/throng/arche"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/nav/internal/flow"
	"example.com/throng/sim/tile"
)

// Goal is a component that makes its entity a place for agents to go. The entity needs a [sim.Transform],
// and may move. A goal costs nothing until an agent heads for it.
type Goal struct {
	Map  arche.Entity    // has the [tile.Map] to walk over, and a Transform
	Area image.Rectangle // the cells that may be used; if empty, the map's Bounds

	owner  arche.Entity // so that a copy of the component never writes to the same fields
	grid   tile.Grid
	at     geom.Vec2
	fields []field

	moved   uint32    // the tick on which the goal last moved, which may have wrapped round
	movedTo geom.Vec2 // where it then was
	agents  int32     // how many headed for it on the last tick
	closing int32     // ticks for which those at rest still look for room that another has left
}

// A field serves the agents that cover span cells.
type field struct {
	span   [2]uint8
	unused int32 // ticks for which it has had no agent
	flow   flow.Field
}

func spanOf(half geom.Vec2, grid tile.Grid) [2]uint8 {
	span := flow.Span(half, grid.CellSize)
	return [2]uint8{uint8(span.X), uint8(span.Y)}
}

// Directions say how to get from one point to a goal.
type Directions struct {
	Next    geom.Vec3 // a point on the way that can be walked straight to
	Cost    float32   // of the whole way: the distance from cell to cell, each step times the cost of its ground
	Reaches bool      // the way ends at the goal; otherwise it ends as near as it can get
}

// Directions reads the goal's flow field at a point, for a body of the given radius. Fields are built only
// for agents, so it reports false until one of that size, in whole cells, has headed for the goal and its
// field is ready. It also reports false for a point deep in a wall.
func (g *Goal) Directions(p geom.Vec3, radius float32) (Directions, bool) {
	half := geom.Vec2{X: radius, Y: radius}
	f := g.field(spanOf(half, g.grid))
	if f == nil || f.flow.Edition == 0 {
		return Directions{}, false
	}
	chart := &f.flow.Chart
	body := chart.Body(g.grid, half)
	aim := chart.Aim(&body, p.Vec2(), g.at)
	if aim.Node == 0 {
		return Directions{}, false
	}
	distance, reaches := chart.Distance(aim.Node)
	return Directions{geom.XYZ(aim.Point.X, aim.Point.Y, p.Z), body.Length(distance), reaches}, true
}

// Busy reports whether the last tick left a field half built or half repaired. Meanwhile agents follow the
// one before it, or wait if there is none.
func (g *Goal) Busy() bool {
	for i := range g.fields {
		if g.fields[i].flow.Busy() {
			return true
		}
	}
	return false
}

func (g *Goal) field(span [2]uint8) *field {
	for i := range g.fields {
		if g.fields[i].span == span {
			return &g.fields[i]
		}
	}
	return nil
}

// Budget is the resource that limits the work on flow fields. It counts work and not time, so that every
// machine finishes a field on the same tick.
type Budget struct {
	// Cells is about how many cells get their distance in one tick, shared among the fields that are busy.
	// With more, a tick that builds takes longer; with fewer, agents learn of a change later. If it is not
	// positive, every field is finished at once.
	Cells int
}

// Defaults implements [arche.Defaulter].
func (b *Budget) Defaults() { b.Cells = 1 << 16 }
