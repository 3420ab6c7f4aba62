package city

import (
	"example.com/throng/arche"
	"example.com/throng/interp"
	"example.com/throng/sim"
)

// A routine has a person or an animal go for a while, halt, and go on with another activity.
type routine struct {
	Span   float32 // how many seconds the present state lasts
	Vigour float32 // multiplies the pace of its manner
	Pace   float32 // the speed that it wants
}

func setUpRoutine(s *arche.Scope) arche.Job {
	arche.Due(s)
	agents, routines, statuses := arche.Read[agent](s), arche.Write[routine](s), arche.Write[interp.Status](s)
	manners := allManners()
	return func(c *arche.Chunk) {
		agent, routine, status := agents.In(c), routines.In(c), statuses.In(c)
		for i, e := range c.Entities() {
			status[i].Timer += c.Dt()
			if status[i].Timer >= routine[i].Span {
				rand := c.Rand(e)
				routine[i].begin(manners, agent[i].Kind, &status[i], going+halted-status[i].State, &rand)
			}
		}
	}
}

// begin puts an agent in a state. It takes up a new activity as it sets off, and keeps that through
// the halt that follows.
func (r *routine) begin(m *manners, k kind, status *interp.Status, state uint16, rand *arche.Rand) {
	status.State, status.Timer, r.Span = state, 0, rand.Range(2, 7)
	if state == going {
		status.Activity = [...]uint16{errand, errand, errand, errand, leisure, leisure, leisure, exercise}[rand.IntN(8)]
		if k == person {
			r.Span *= 7
		}
	}
	r.Pace = m.of(k, *status).pace * r.Vigour
}

// setUpRoaming sends animals along their trails, at the pace of their routines.
func setUpRoaming(s *arche.Scope) arche.Job {
	arche.Due(s)
	routines, followers := arche.Read[routine](s), arche.Write[sim.Follower](s)
	return func(c *arche.Chunk) {
		follower := followers.In(c)
		for i, r := range routines.In(c) {
			follower[i].Speed = approach(follower[i].Speed, r.Pace, 5*c.Dt())
		}
	}
}

// approach moves a value towards a goal, by no more than a step.
func approach(value, goal, step float32) float32 {
	return value + clamp(goal-value, float32(step))
}

func clamp(x, limit float32) float32 { return min(max(x, -limit), limit) }
