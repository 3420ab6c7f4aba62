package nav

import (
	"math"

	"example.com/throng/sim/geom"
)

// Lengths here are in an agent's own radii.
const (
	// patience is how far an agent tries to go without progress before it takes any place at the edge of a
	// crowd, and lap how many of the crowd's radii it tries besides. With less than half the way round, the
	// crowd grows spurs. With more, one that walls keep from being round takes longer to settle.
	patience = 24
	lap      = 4
	// packing is the share of a disc that a crowd at rest is taken to fill, and leeway how far outside that
	// an agent may stop. With a tighter disc the last to come find no place, and circle; with a looser one
	// the far side stays empty.
	packing = 0.87
	leeway  = 2
	// wedged is the detour at which an agent gains too little by going on, in radians.
	wedged = 1.5
	// exact is how near counts as on the spot, and contested how near will do when others want it too.
	exact     = 1.0 / 64
	contested = 2
	// displaced is how far one at rest may be shoved before it walks back.
	displaced = 4
	// checkEvery is how many turns lie between its checks of its place.
	checkEvery = 16
	// octileExcess is the most by which a way over eight neighbours is longer than a straight line.
	octileExcess = 1.09
)

// discRadius returns that of the disc which a crowd fills, given the sum of its squared radii.
func discRadius(area float32) float32 { return geom.Sqrt(area / packing) }

func (n *note) crowdRadius() float32 { return n.plan.restRadius[n.state-Arrived] }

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
	off, reach := w.me.at.Sub(w.plan.goal.at), reach+float32(2*w.size)
	return off.Dot(off) <= reach*reach
}

// within reports whether the agent is in a disc around the end of its way, and not behind a wall.
func (w *walker) within(radius float32) bool {
	if w.trip.remaining(w.me.at) > octileExcess*radius {
		return false
	}
	off := w.plan.goal.at.Sub(w.me.at)
	return !w.trip.reaches || off.Dot(off) <= radius*radius
}

func (w *walker) stuck(crowdRadius float32) bool {
	return w.trip.stalled > float32(patience*w.size)+float32(lap*crowdRadius)
}

// mayRest reports whether the agent is as near as it will get. gap is its distance from where it is heading.
func (w *walker) mayRest(gap, pace float32, near *surroundings) bool {
	t := w.trip
	if t.edition != w.field.Edition || w.field.Chart.Goal != w.plan.cell {
		return false // its way leads to where the goal was
	}
	if near.goal || t.last && (gap <= exact*w.size || gap <= contested*w.size && pace < heldBack) {
		return true
	}
	if near.fellow == nil {
		return t.last && w.stuck(gap) && (near.stranger || gap <= displaced*w.size)
	}
	radius := near.fellow.crowdRadius()
	if w.stuck(radius) || t.rebuffs >= mostRebuffs && pace < heldBack {
		return true
	}
	return w.detour(near) >= wedged && w.within(radius+float32(leeway*w.size))
}

func (w *walker) rest() {
	t := w.trip
	t.state, t.at, t.mark = w.outcome(), w.me.at, w.mark(w.me.at)
	t.wait, t.step, t.veer, t.side = uint8(w.me.entity.Index()%checkEvery), geom.Vec2{}, 0, 0
}

// mark returns a number that changes if the way from a point does.
func (w *walker) mark(p geom.Vec2) uint32 {
	body := w.body()
	distance, reaches := w.field.Chart.Distance(w.field.Chart.Stand(&body, p))
	if reaches {
		return distance
	}
	return ^distance
}

// rouse sets an agent at rest walking if it has reason to, and reports whether it did.
func (w *walker) rouse() bool {
	t := w.trip
	if t.moved != w.plan.goal.moved {
		w.setOff()
		return true
	}
	if t.wait > 0 {
		t.wait--
		return false
	}
	changed := t.edition != w.field.Edition && t.mark != w.mark(t.at)
	t.edition, t.wait = w.field.Edition, checkEvery-1
	switch {
	case changed || w.me.at.Sub(t.at).Len() > displaced*w.size:
		w.setOff()
	case w.plan.goal.closing > 0 && w.hasRoom():
		// With its patience spent, it rests again at the first touch unless it gets on.
		t.state, t.wait, t.untilAim, t.stalled = Walking, 0, 0, math.MaxFloat32
	}
	return t.state == Walking
}

// hasRoom reports whether an agent at rest could get nearer.
func (w *walker) hasRoom() bool {
	ahead := w.trip.point.Sub(w.me.at)
	if w.trip.last && ahead.Len() <= w.size {
		return false
	}
	near := w.feel(ahead)
	return !near.goal && !near.stranger && w.detour(&near) < wedged
}
