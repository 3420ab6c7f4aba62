package nav

import (
	"math"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/nav/internal/flow"
)

const (
	// startsPerTick is about how many of one goal's agents set off on one tick, and maxStartDelay how many
	// turns the last may wait. Aiming costs ten times what walking does, so a horde must not do it all at
	// once.
	startsPerTick = 4096
	maxStartDelay = 15
	// minProgress is by how much an agent must shorten its way to count as getting on, in its radii. With
	// less, the jostling of a jam would count.
	minProgress = 0.5
	// aimEvery is about how far an agent goes between aims, in cells, where its way is straight. With more, it
	// is late to see a new wall.
	aimEvery = 2
	// minPace is the share of its stride that counts toward its next aim, however little an agent moves.
	minPace = 0.25
)

// steering sets the velocities of the agents that are due.
type steering struct {
	census     *census
	contacts   *collide.Contacts
	query      *arche.Query
	agents     arche.Writer[Agent]
	velocities arche.Writer[sim.Velocity]
	job        arche.Job
}

func newSteering(s *arche.Scope, census *census) *steering {
	q := agentQuery(s)
	arche.Due(q)
	st := &steering{
		census: census, contacts: arche.ReadResource[collide.Contacts](s), query: q,
		agents: arche.Write[Agent](q), velocities: arche.Write[sim.Velocity](q),
	}
	st.job = st.steer
	return st
}

func (st *steering) steer(c *arche.Chunk) {
	agents, velocities := st.agents.In(c), st.velocities.In(c)
	w, dt := walker{steering: st}, c.Dt()
	perSecond := 1 / dt
	snapshots := st.census.ofChunk(c)
	for i := range snapshots {
		a, velocity := &agents[i], &velocities[i].Linear
		w.trip, w.self = &a.trip, &snapshots[i]
		if w.self.plan == nil {
			if a.trip.state != Idle {
				velocity.X, velocity.Y = 0, 0
			}
			a.trip = trip{goal: a.Goal}
			continue
		}
		if a.Goal != a.trip.goal || a.trip.state == Idle {
			a.trip = trip{goal: a.Goal}
			w.start()
		}
		var step geom.Vec2
		if w.prepare() {
			step = w.move(float32(a.Speed * dt))
		}
		velocity.X, velocity.Y = step.X*perSecond, step.Y*perSecond
	}
}

// A walker is one agent during its turn.
type walker struct {
	*steering
	trip *trip
	self *agentSnapshot

	plan  *plan
	field *flow.Field
	cell  float32 // the shorter side of one
	size  float32 // the agent's radius, but not so small that lengths measured in it vanish
}

// prepare finds the agent's field, and reports whether it can be followed.
func (w *walker) prepare() bool {
	g := w.self.plan.goal
	f := g.field(w.self.span)
	if f == nil || f.flow.Edition == 0 {
		return false
	}
	if w.trip.withLargest {
		f = g.widest(f.span)
	}
	w.plan, w.field, w.cell = w.self.plan, &f.flow, smaller(g.grid.CellSize.X, g.grid.CellSize.Y)
	w.size = larger(float32(w.cell/16), w.self.radius())
	return w.self.at.Finite()
}

func (w *walker) body() flow.Body { return w.field.Chart.Body(w.plan.goal.grid, w.self.half) }

func (w *walker) start() {
	t, pl := w.trip, w.self.plan
	wait := w.self.entity.Index() % uint32(1+min(pl.agents/startsPerTick, maxStartDelay))
	*t = trip{goal: t.goal, moved: pl.goal.moved, state: Walking, wait: uint8(wait), best: math.MaxFloat32, at: w.self.at}
}

// move returns how far the agent moves, which is at most stride.
func (w *walker) move(stride float32) geom.Vec2 {
	t := w.trip
	if t.state.resting() && !w.wake() {
		return geom.Vec2{}
	}
	if t.wait > 0 {
		t.wait--
		return geom.Vec2{}
	}
	if t.moved != w.plan.goal.moved {
		t.moved, t.best, t.stalled, t.rebuffs = w.plan.goal.moved, math.MaxFloat32, 0, 0
	}
	if t.last {
		t.untilAim -= w.plan.shift
	}
	aims := t.untilAim <= 0
	if aims {
		w.aim()
	}
	ahead, pace := t.point.Sub(w.self.at), w.pace()
	gap := ahead.Len()
	var near surroundings
	if !w.plan.moving {
		if w.nearEnd() || aims && pace < blockedPace { // the contacts of a crowd take time to work out
			near = w.sense(ahead)
		}
		if w.mayRest(gap, pace, &near) {
			w.rest()
			return geom.Vec2{}
		}
	}
	t.at, t.step = w.self.at, geom.Vec2{}
	if gap == 0 {
		t.untilAim = 0
	} else if stride > 0 {
		stride = smaller(stride, gap)
		t.step = w.sidestep(ahead.Scale(1/gap), stride, pace, &near).Scale(stride)
		t.stalled += stride
		if t.veer == 0 {
			stride = float32(stride * larger(pace, minPace))
		}
		t.untilAim -= stride
	}
	return t.step
}

// pace returns the share of its last step that the agent made.
func (w *walker) pace() float32 {
	t := w.trip
	squared := t.step.Dot(t.step)
	if squared == 0 {
		return 1
	}
	return smaller(1, larger(0, w.self.at.Sub(t.at).Dot(t.step)/squared))
}

// aim looks along the field, and notes any progress.
func (w *walker) aim() {
	w.chooseField()
	t, chart, body := w.trip, &w.field.Chart, w.body()
	aim := chart.Aim(&body, w.self.at, w.plan.goal.at)
	t.point, t.last, t.beyond, t.reaches = aim.Point, aim.Last, aim.Beyond, false
	if aim.Node != 0 {
		_, t.reaches = chart.Distance(aim.Node)
	}
	// A crowd that is ordered at once would otherwise look on the same ticks ever after.
	scatter := 1 + float32(float32(w.self.entity.Index()%8)/16)
	t.untilAim = min(float32(aim.Point.Sub(w.self.at).Len()/2), float32(aimEvery*w.cell*scatter))
	if aim.Cost < t.best-float32(minProgress*w.size) {
		t.best, t.stalled = aim.Cost, 0
	} else if t.edition != w.field.Edition {
		t.best = aim.Cost
	}
	t.edition = w.field.Edition
}
