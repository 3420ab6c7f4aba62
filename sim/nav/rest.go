package nav

import (
	"math"

	"example.com/throng/sim/geom"
)

// Lengths here are in an agent's own radii.
const (
	// An agent is stuck, and takes any place at the edge of a crowd, once it has tried to go this far
	// without progress: stuckDistance of its own radii, plus stuckCrowdRadii of the crowd's. With less
	// than half the way round, the crowd grows spurs. With more, a crowd that walls keep from being
	// round takes longer to settle.
	stuckDistance   = 24
	stuckCrowdRadii = 4
	// packing is the share of a disc that a crowd at rest is taken to fill, and restMargin how far outside
	// that an agent may stop. With a tighter disc the last to come find no place, and circle; with a
	// looser one the far side stays empty.
	packing    = 0.87
	restMargin = 2
	// maxUsefulDetour is the detour at which an agent gains too little by going on, in radians.
	maxUsefulDetour = 1.5
	// arrivalDistance is how near counts as on the spot, and contestedDistance how near will do when
	// others want it too.
	arrivalDistance   = 1.0 / 64
	contestedDistance = 2
	// maxDisplacement is how far one at rest may be shoved before it walks back.
	maxDisplacement = 4
	// checkEvery is how many turns lie between its checks of its place.
	checkEvery = 16
	// octileExcess is the most by which a way over eight neighbours is longer than a straight line.
	octileExcess = 1.09
)

// discRadius returns that of the disc which a crowd fills, given the sum of its squared radii.
func discRadius(area float32) float32 { return geom.Sqrt(area / packing) }

func (n *agentSnapshot) crowdRadius() float32 { return n.plan.restRadius[n.state-Arrived] }

func (w *walker) outcome() State {
	if w.trip.reaches {
		return Arrived
	}
	return Stranded
}

// nearEnd reports whether the agent may be touching its goal, or those at rest there.
func (w *walker) nearEnd() bool {
	reach := w.plan.rested[w.outcome()-Arrived].reach
	if reach == 0 {
		return w.trip.last
	}
	off, reach := w.self.at.Sub(w.plan.goal.at), reach+float32(2*w.size)
	return off.Dot(off) <= reach*reach
}

// within reports whether the agent is in a disc around the end of its way, and not behind a wall.
func (w *walker) within(radius float32) bool {
	if w.trip.remaining(w.self.at) > octileExcess*radius {
		return false
	}
	off := w.plan.goal.at.Sub(w.self.at)
	return !w.trip.reaches || off.Dot(off) <= radius*radius
}

func (w *walker) stuck(crowdRadius float32) bool {
	return w.trip.stalled > float32(stuckDistance*w.size)+float32(stuckCrowdRadii*crowdRadius)
}

// mayRest reports whether the agent is as near as it will get. gap is its distance from where it is heading.
func (w *walker) mayRest(gap, pace float32, near *surroundings) bool {
	t := w.trip
	if t.edition != w.field.Edition || w.field.Chart.Goal != w.plan.cell {
		return false // its way leads to where the goal was
	}
	if near.goal || t.last && (gap <= arrivalDistance*w.size || gap <= contestedDistance*w.size && pace < blockedPace) {
		return true
	}
	if near.resting == nil {
		return t.last && w.stuck(gap) && (near.obstacle || gap <= maxDisplacement*w.size)
	}
	radius := near.resting.crowdRadius()
	if w.stuck(radius) || t.rebuffs >= maxRebuffs && pace < blockedPace {
		return true
	}
	return w.detour(near) >= maxUsefulDetour && w.within(radius+float32(restMargin*w.size))
}

func (w *walker) rest() {
	t := w.trip
	t.state, t.at, t.mark = w.outcome(), w.self.at, w.routeKey(w.self.at)
	t.wait, t.step, t.veer, t.side = uint8(w.self.entity.Index()%checkEvery), geom.Vec2{}, 0, 0
}

// routeKey returns a number that changes if the way from a point does.
func (w *walker) routeKey(p geom.Vec2) uint32 {
	body := w.body()
	distance, reaches := w.field.Chart.Distance(w.field.Chart.Stand(&body, p))
	if reaches {
		return distance
	}
	return ^distance
}

// wake sets an agent at rest walking if it has reason to, and reports whether it did.
func (w *walker) wake() bool {
	t := w.trip
	if t.moved != w.plan.goal.moved {
		w.start()
		return true
	}
	if t.wait > 0 {
		t.wait--
		return false
	}
	changed := t.edition != w.field.Edition && t.mark != w.routeKey(t.at)
	t.edition, t.wait = w.field.Edition, checkEvery-1
	switch {
	case changed || w.self.at.Sub(t.at).Len() > maxDisplacement*w.size:
		w.start()
	case w.plan.goal.closing > 0 && w.hasRoom():
		// It counts as stuck from the start, so it rests again at the first touch unless it makes
		// progress.
		t.state, t.wait, t.untilAim, t.stalled = Walking, 0, 0, math.MaxFloat32
	}
	return t.state == Walking
}

// hasRoom reports whether an agent at rest could get nearer.
func (w *walker) hasRoom() bool {
	ahead := w.trip.point.Sub(w.self.at)
	if w.trip.last && ahead.Len() <= w.size {
		return false
	}
	near := w.sense(ahead)
	return !near.goal && !near.obstacle && w.detour(&near) < maxUsefulDetour
}
