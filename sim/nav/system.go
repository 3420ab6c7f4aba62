package nav

import (
	"errors"

	"example.com/throng/arche"
	"example.com/throng/sim"
)

// System returns the system "navigation", which works on the flow fields that agents need, and then steers
// the agents that are due. It is in the set "physics", and runs before gravity and motion.
func System() arche.System {
	return arche.System{Name: "navigation", Set: "physics", Phase: arche.Physics, Priority: 50, Setup: setUp}
}

var (
	errIncomplete = errors.New("nav: an Agent cannot walk, because its entity lacks a sim.Transform or a sim.Velocity")
	errNoGoal     = errors.New("nav: an Agent cannot walk, because the entity that it heads for has no nav.Goal or is disabled")
)

func setUp(s *arche.Scope) arche.Job {
	all := s.Query()
	arche.Require[Agent](all)
	plans := newPlanner(s)
	census := newCensus(s, plans)
	steering := newSteering(s, census)
	return func(c *arche.Chunk) {
		if all.Len() > census.query.Len() {
			s.Warn(errIncomplete)
		}
		plans.list(c.Tick())
		census.take()
		if census.sawBadGoal.Swap(false) {
			s.Warn(errNoGoal)
		}
		plans.work()
		steering.query.Run(steering.job)
	}
}

// agentQuery matches the agents that can walk.
func agentQuery(s *arche.Scope) *arche.Query {
	q := s.Query()
	arche.Require[Agent](q)
	arche.Require[sim.Transform](q)
	arche.Require[sim.Velocity](q)
	return q
}
