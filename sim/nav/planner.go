package nav

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
	"example.com/throng/sim"
	"example.com/throng/sim/nav/internal/flow"
	"example.com/throng/sim/tile"
)

const (
	// fieldLifetime is how long a field outlives its last agent, in seconds, in case another comes.
	fieldLifetime = 5
	// minGoalMove is how far a goal must go to count as having moved, in cells. With none, one that is
	// jostled would keep its crowd from rest.
	minGoalMove = 1.0 / 8
	// goalSettleTime is how long a goal must then stand before agents may rest, in seconds. With less, a
	// horde would pay for settling at each pause in a chase.
	goalSettleTime = 0.25
	// closeUpTime is how long a crowd at rest closes up after one has left it, in seconds.
	closeUpTime = 1
)

// A plan is what one tick knows of a goal.
type plan struct {
	entity  arche.Entity
	goal    *Goal
	terrain tile.Map
	cell    image.Point
	err     error   // why it cannot be walked to
	shift   float32 // how far it has gone since the last tick
	moving  bool    // it has not yet stood long enough for its agents to rest
	crowdTotals

	// These are the radii of the discs that its agents would fill: all of them, and those in each state of rest.
	fullRadius float32
	restRadius [2]float32
}

// A planner keeps the goals' fields up to date. It carries nothing between ticks but memory and bounds.
type planner struct {
	scope  *arche.Scope
	query  *arche.Query
	goals  arche.Writer[Goal]
	poses  arche.Finder[sim.Transform]
	maps   arche.Finder[tile.Map]
	budget *Budget
	walls  *wallCheck // nil but in a debug build

	tick    uint32
	plans   []plan
	places  []int32 // into plans, by entity index, and stale for an entity that is no goal
	bounds  [4]bounds
	busy    []*flow.Field
	share   int
	scratch []flow.Scratch // by worker
	task    func(worker, index int)
}

func newPlanner(s *arche.Scope) *planner {
	q := s.Query()
	p := &planner{
		scope: s, query: q, goals: arche.Write[Goal](q), poses: arche.Lookup[sim.Transform](q),
		maps: arche.Lookup[tile.Map](q), budget: arche.ReadResource[Budget](s), scratch: make([]flow.Scratch, s.Workers()),
	}
	if arche.Debug {
		p.walls = newWallCheck(s)
	}
	p.task = func(worker, i int) { p.busy[i].Work(&p.scratch[worker], p.share) }
	return p
}

// list makes a plan for each goal.
func (p *planner) list(tick int64) {
	p.tick = uint32(tick)
	clear(p.plans)
	p.plans = p.plans[:0]
	for c := range p.query.Chunks {
		goals := p.goals.In(c)
		for i, e := range c.Entities() {
			p.places = buffer.Resized(p.places, max(len(p.places), int(e.Index())+1))
			p.places[e.Index()] = int32(len(p.plans))
			p.plans = append(p.plans, p.locate(e, &goals[i]))
		}
	}
}

var (
	errNoPose = errors.New("it has no sim.Transform")
	errNoMap  = errors.New("its Map is not an entity with a tile.Map and a sim.Transform")
	errNaN    = errors.New("its position or its map's is not finite")
)

func (p *planner) locate(e arche.Entity, g *Goal) plan {
	if g.owner != e {
		*g = Goal{Map: g.Map, Area: g.Area, owner: e, moved: p.tick}
	}
	pose, terrain, origin := p.poses.Get(e), p.maps.Get(g.Map), p.poses.Get(g.Map)
	switch {
	case pose == nil:
		return plan{entity: e, goal: g, err: errNoPose}
	case terrain == nil || origin == nil:
		return plan{entity: e, goal: g, err: errNoMap}
	case !pose.Position.Finite() || !origin.Position.Finite():
		return plan{entity: e, goal: g, err: errNaN}
	}
	shift := pose.Position.Vec2().Sub(g.at).Len()
	g.grid, g.at = terrain.Grid(*origin), pose.Position.Vec2()
	return plan{entity: e, goal: g, terrain: *terrain, cell: g.grid.CellAt(pose.Position), shift: shift}
}

// find returns the plan for an entity, or nil if that is no goal.
func (p *planner) find(e arche.Entity) *plan {
	if int(e.Index()) < len(p.places) {
		if i := int(p.places[e.Index()]); i < len(p.plans) && p.plans[i].entity == e {
			return &p.plans[i]
		}
	}
	return nil
}

// addAgents counts some agents of one size, and makes sure that they have a field.
func (pl *plan) addAgents(span [2]uint8, t crowdTotals) {
	pl.add(t)
	if pl.err != nil {
		return
	}
	if f := pl.goal.field(span); f != nil {
		f.unused = 0
	} else {
		pl.goal.fields = append(pl.goal.fields, field{span: span})
	}
}

// work gives each field that needs it an equal share of the budget.
func (p *planner) work() {
	for i := range p.plans {
		p.plans[i].update(p.tick, p.scope.TickRate())
		p.review(&p.plans[i])
	}
	if len(p.busy) == 0 {
		return
	}
	p.share = math.MaxInt32
	if p.budget.Cells > 0 {
		p.share = max(min(p.budget.Cells, p.share)/len(p.busy), 1)
	}
	p.scope.Parallel(len(p.busy), p.task)
	clear(p.busy)
	p.busy = p.busy[:0]
}

// update notes what has become of the goal and its agents since the last tick.
func (pl *plan) update(tick uint32, tickRate int) {
	g := pl.goal
	if g.at.Sub(g.movedTo).Len() > minGoalMove*min(g.grid.CellSize.X, g.grid.CellSize.Y) {
		g.moved, g.movedTo = tick, g.at
	}
	pl.moving = float32(tick-g.moved) < goalSettleTime*float32(tickRate)
	g.closing = max(g.closing-1, 0)
	if pl.agents < g.agents {
		g.closing = int32(closeUpTime * tickRate)
	}
	g.agents = pl.agents
	pl.fullRadius = discRadius(pl.area)
	for i, rested := range pl.rested {
		pl.restRadius[i] = discRadius(rested.area)
	}
}

// review drops the fields that are no longer needed, and lists those that need work.
func (p *planner) review(pl *plan) {
	g := pl.goal
	if pl.err != nil {
		g.fields = nil
		p.warn(pl, pl.err)
	}
	limit := int32(fieldLifetime * p.scope.TickRate())
	g.fields = slices.DeleteFunc(g.fields, func(f field) bool { return f.unused > limit })
	for i := range g.fields {
		f := &g.fields[i]
		if f.unused == 0 {
			p.want(pl, f)
		}
		f.unused++
		if f.flow.Busy() {
			p.busy = append(p.busy, &f.flow)
		}
	}
}

func (p *planner) want(pl *plan, f *field) {
	g := pl.goal
	area := p.bounds[g.Map.Index()%uint32(len(p.bounds))].or(g.Area, pl.terrain)
	lattice, err := flow.NewLattice(area, g.grid.CellSize, image.Pt(int(f.span[0]), int(f.span[1])))
	if err != nil {
		f.flow = flow.Field{}
		p.warn(pl, err)
		return
	}
	if arche.Debug && f.flow.Edition == 0 && !f.flow.Busy() {
		p.walls.check(pl, area)
	}
	f.flow.Want(pl.terrain, lattice, pl.cell)
}

func (p *planner) warn(pl *plan, err error) {
	if pl.agents > 0 {
		p.scope.Warn(fmt.Errorf("nav: agents cannot walk to goal %v: %w", pl.entity, err))
	}
}

// bounds remembers a map's bounds, which take a visit to every block.
type bounds struct {
	of   tile.Map
	area image.Rectangle
}

// or returns area, or the map's bounds if that is empty.
func (b *bounds) or(area image.Rectangle, m tile.Map) image.Rectangle {
	if !area.Empty() {
		return area
	}
	if m != b.of {
		b.of, b.area = m, m.Bounds()
	}
	return b.area
}
