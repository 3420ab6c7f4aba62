package nav

import (
	"sync/atomic"

	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

// An agentSnapshot is an agent as the tick found it. Its neighbours read this, since the agent itself
// is being written.
type agentSnapshot struct {
	entity    arche.Entity
	state     State
	plan      *plan // nil if it has no goal
	at, half  geom.Vec2
	span      [2]uint8 // the cells that it covers
	remaining float32  // of its way, if it is stranded
}

func (n *agentSnapshot) radius() float32 { return larger(n.half.X, n.half.Y) }

// crowdTotals sums up some agents of one goal. An area is a sum of squared radii.
type crowdTotals struct {
	agents int32
	area   float32
	rested [2]struct { // those that have arrived, and the stranded
		area  float32
		reach float32 // how far from the goal the farthest extends
	}
}

func (t *crowdTotals) add(u crowdTotals) {
	t.agents, t.area = t.agents+u.agents, t.area+u.area
	for i := range t.rested {
		t.rested[i].area += u.rested[i].area
		t.rested[i].reach = max(t.rested[i].reach, u.rested[i].reach)
	}
}

func (t *crowdTotals) count(n *agentSnapshot) {
	radius := n.radius()
	t.agents, t.area = t.agents+1, t.area+float32(radius*radius)
	if n.state.resting() && n.at.Finite() {
		rested := &t.rested[n.state-Arrived]
		rested.area += float32(radius * radius)
		rested.reach = larger(rested.reach, n.at.Sub(n.plan.goal.at).Len()+radius)
	}
}

// larger and smaller are quicker than max and min, which must mind NaN and the sign of zero.
func larger(a, b float32) float32 {
	if b > a {
		return b
	}
	return a
}

func smaller(a, b float32) float32 {
	if b < a {
		return b
	}
	return a
}

// chunkTotals sums up one chunk's agents of one goal and size.
type chunkTotals struct {
	plan *plan
	span [2]uint8
	crowdTotals
}

// A census takes a snapshot of every agent, due or not, and counts it towards its goal.
type census struct {
	scope     *arche.Scope
	plans     *planner
	query     *arche.Query
	agents    arche.Reader[Agent]
	poses     arche.Reader[sim.Transform]
	colliders arche.Reader[collide.Collider]
	job       arche.Job

	sawBadGoal atomic.Bool     // some agent heads for an entity that is no goal
	snapshots  []agentSnapshot // in the query's order, since writing them by entity would miss the cache each time
	places     []uint32        // by entity index; right only if the snapshot there has that entity
	totals     [][]chunkTotals // by chunk, so that sums are made in an order that does not depend on the workers
}

func newCensus(s *arche.Scope, plans *planner) *census {
	q := agentQuery(s)
	cs := &census{
		scope: s, plans: plans, query: q,
		agents: arche.Read[Agent](q), poses: arche.Read[sim.Transform](q), colliders: arche.MaybeRead[collide.Collider](q),
	}
	cs.job = cs.count
	return cs
}

func (cs *census) take() {
	chunks, limit := 0, 0
	for range cs.query.Chunks {
		chunks, limit = chunks+1, cs.scope.IndexLimit()
	}
	cs.snapshots, cs.places = buffer.Resized(cs.snapshots, cs.query.Len()), buffer.Resized(cs.places, limit)
	cs.totals = buffer.Resized(cs.totals, chunks)
	cs.query.Run(cs.job)
	for _, totals := range cs.totals {
		for _, t := range totals {
			t.plan.addAgents(t.span, t.crowdTotals)
		}
	}
}

func (cs *census) count(c *arche.Chunk) {
	agents, poses, colliders := cs.agents.In(c), cs.poses.In(c), cs.colliders.In(c)
	snapshots, totals := cs.place(c), cs.totals[c.Index()][:0]
	var last *agentSnapshot // an agent is likely to go in the same totals as the one before
	var current *chunkTotals
	for i, e := range c.Entities() {
		a, n := &agents[i], &snapshots[i]
		n.entity, n.state, n.plan = e, a.State(), cs.plans.find(a.Goal)
		if n.plan == nil {
			if !a.Goal.IsZero() && cs.scope.Alive(a.Goal) {
				cs.sawBadGoal.Store(true)
			}
			continue
		}
		n.at, n.half = poses[i].Position.Vec2(), geom.Vec2{}
		if colliders != nil {
			n.at, n.half = footprint(&colliders[i], &poses[i])
		}
		if last == nil || last.plan != n.plan || last.half != n.half {
			n.span = spanOf(n.half, n.plan.goal.grid)
			last, current = n, totalsFor(&totals, n)
		}
		n.span = last.span
		if n.state == Stranded {
			n.remaining = a.trip.remaining(n.at)
		}
		current.count(n)
	}
	cs.totals[c.Index()] = totals
}

// place notes where a chunk's snapshots go, and returns them.
func (cs *census) place(c *arche.Chunk) []agentSnapshot {
	places, first := cs.places, c.Offset()
	for i, e := range c.Entities() {
		if places[e.Index()] != uint32(first+i) { // a needless write would take the cache line from the other cores
			places[e.Index()] = uint32(first + i)
		}
	}
	return cs.snapshots[first:][:c.Len()]
}

func totalsFor(totals *[]chunkTotals, n *agentSnapshot) *chunkTotals {
	for i := range *totals {
		if t := &(*totals)[i]; t.plan == n.plan && t.span == n.span {
			return t
		}
	}
	*totals = append(*totals, chunkTotals{plan: n.plan, span: n.span})
	return &(*totals)[len(*totals)-1]
}

// footprint returns the centre and the half sides of a collider. The sides do not come from its
// [collide.Shape], whose rounding depends on where it is, and could change the cells that it covers.
func footprint(c *collide.Collider, pose *sim.Transform) (center, half geom.Vec2) {
	center, size := pose.Position.Vec2(), c.Size.Mul(pose.Scale).Abs().Scale(0.5)
	if c.Offset != (geom.Vec3{}) {
		center = pose.Point(c.Offset).Vec2()
	}
	if c.Round {
		size.X = larger(larger(size.X, size.Y), size.Z)
		size.Y = size.X
	}
	return center, size.Vec2()
}

// of returns the snapshot of an entity, or nil if it is no agent.
func (cs *census) of(e arche.Entity) *agentSnapshot {
	if int(e.Index()) < len(cs.places) {
		if i := int(cs.places[e.Index()]); i < len(cs.snapshots) && cs.snapshots[i].entity == e {
			return &cs.snapshots[i]
		}
	}
	return nil
}

// ofChunk returns the snapshots of a chunk of agents, by row.
func (cs *census) ofChunk(c *arche.Chunk) []agentSnapshot {
	return cs.snapshots[cs.places[c.Entities()[0].Index()]:][:c.Len()]
}
