package nav

import (
	"math"

	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

// maxBlockingBearing is the bearing beyond which a body that is touched is behind an agent, in radians.
const maxBlockingBearing = 2

// surroundings sums up the solid bodies that an agent touches.
type surroundings struct {
	goal     bool           // one is the goal itself
	obstacle bool           // one is ahead, and is neither an agent nor the map
	resting  *agentSnapshot // one that is at rest where the agent is going, if any

	// detour is how far the agent must turn to pass those at rest, clockwise and the other way, in radians.
	detour [2]float32
}

func (w *walker) sense(ahead geom.Vec2) (near surroundings) {
	contacts := w.contacts.Of(w.self.entity)
	for i := range contacts {
		c := &contacts[i]
		if c.Kind&collide.Solid == 0 {
			continue
		}
		other, toward := w.census.of(c.B), c.Normal.Vec2().Scale(-1)
		switch {
		case c.B == w.plan.entity:
			near.goal = true
		case other == nil:
			near.obstacle = near.obstacle || c.B != w.plan.goal.Map && ahead.Dot(toward) > 0
		case w.belongsWith(other):
			near.resting = other
			bearing := geom.Atan2(ahead.Cross(toward), ahead.Dot(toward))
			for side, bearing := range [2]float32{bearing, -bearing} {
				if bearing < maxBlockingBearing {
					near.detour[side] = max(near.detour[side], bearing+math.Pi/2)
				}
			}
		}
	}
	return near
}

// belongsWith reports whether another agent is at rest around the place that this one is going to.
func (w *walker) belongsWith(other *agentSnapshot) bool {
	if other.plan == nil || other.state != w.outcome() {
		return false
	}
	reach := other.crowdRadius()
	if other.plan != w.plan && other.plan.goal.at.Sub(w.plan.goal.at).Len() > reach {
		return false
	}
	// One of another size may be stranded at a gap that this one goes through.
	return other.state == Arrived || w.trip.remaining(w.self.at) < 2*(other.remaining+reach+w.cell)
}

// freerSide returns the side on which less is in the agent's way: 1 for clockwise, -1, or 0 if nothing is.
func (w *walker) freerSide(direction geom.Vec2) float32 {
	var sideBias, blocked float32
	contacts := w.contacts.Of(w.self.entity)
	for i := range contacts {
		out := contacts[i].Normal.Vec2()
		if contacts[i].Kind&collide.Solid != 0 {
			against := larger(0, -direction.Dot(out))
			sideBias, blocked = sideBias+float32(direction.Cross(out)*against), blocked+against
		}
	}
	switch {
	case blocked == 0:
		return 0
	case sideBias < 0:
		return -1
	}
	return 1
}
