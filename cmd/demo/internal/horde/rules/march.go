package rules

import (
	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/nav"
)

// A marcher is a foe that is still far from the keep, as most are. It follows the beacon's flow field, but
// looks at it only now and then, for a fraction of what a nav.Agent costs. Near the gates, where each
// step shows, it becomes one.
type marcher struct {
	Speed    float32
	Velocity geom.Vec2
	Was      geom.Vec2 // where it last looked
}

const (
	// agentRadius is how near the beacon a marcher becomes an agent. With more, a tick costs more; with less,
	// marchers reach the gates, and jam them.
	agentRadius = 440
	// overrun is how far inside that the quickest can get before it next looks.
	overrun = 60
	// lookEvery is the ticks between a marcher's looks. With more, it overshoots corners.
	lookEvery = 32
	// veer is how far one that is held up turns aside, in radians. With none, the horde stands in
	// columns and does not spread round the keep.
	veer = 1.2
)

func setUpMarch(s *arche.Scope) arche.Job {
	marchers, poses, velocities := arche.Write[marcher](s), arche.Read[sim.Transform](s), arche.Write[sim.Velocity](s)
	field, goals, later := arche.ReadResource[Field](s), arche.Lookup[nav.Goal](s), arche.Defer(s)
	return func(c *arche.Chunk) {
		column, places, moves := marchers.In(c), poses.In(c), velocities.In(c)
		for i, e := range c.Entities() {
			m := &column[i]
			if (int64(e.Index())+c.Tick())%lookEvery == 0 {
				at := places[i].Position
				m.look(goals.Get(field.Beacon), field.Home, at, e.Index()/lookEvery%2 == 0, lookEvery*c.Dt())
				if at.Sub(field.Home).Len() < agentRadius {
					later.Do(c, e, promote)
				}
			}
			moves[i].Linear = m.Velocity.Vec3() // anew, since collision takes off what is blocked
		}
	}
}

// promote makes an agent of a marcher.
func promote(w *arche.World, e arche.Entity) {
	m, _ := arche.Get[marcher](w, e)
	w.Remove(e, arche.TypeOf[marcher]())
	w.Add(e, arche.With(nav.Agent{Goal: arche.Resource[Field](w).Beacon, Speed: m.Speed}))
	arche.Edit[collide.Collider](w, e).Layer = foeLayer
	if foe, _ := arche.Get[Foe](w, e); foe.Breed == Hound {
		w.Add(e, arche.With(hunter{}))
	}
}

// foesWithin returns the layers that may have foes within reach of a point. A layer is indexed only while it
// is searched, so marchers cost searches nothing as long as the fight stays in the keep.
func (f *Field) foesWithin(at geom.Vec3, reach float32) collide.Mask {
	if at.Sub(f.Home).Len()+reach < agentRadius-overrun {
		return 1 << foeLayer
	}
	return foes
}

// look sets the course for the next stretch of time.
func (m *marcher) look(goal *nav.Goal, home, at geom.Vec3, clockwise bool, seconds float32) {
	next := home // the beacon has a field only while some agent heads for it
	if way, ok := goal.Directions(at, breeds[Crawler].radius); ok {
		next = way.Next
	}
	course := next.Sub(at).Vec2().Unit()
	if heldUp := at.Vec2().Sub(m.Was).Len() < m.Speed*seconds/2; heldUp && clockwise {
		course = course.Turned(veer)
	} else if heldUp {
		course = course.Turned(-veer)
	}
	m.Velocity, m.Was = course.Scale(m.Speed), at.Vec2()
}
