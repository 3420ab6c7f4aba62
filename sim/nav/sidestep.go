package nav

import "example.com/throng/sim/geom"

const (
	// heldBack is the pace below which an agent starts to veer.
	heldBack = 0.6
	// veerRate is how fast it then turns, in radians for each of its radii that it tries to go, and for
	// each unit of pace that it lacks.
	veerRate = 0.8
	// maxVeer is in radians. With much less, a stream narrows to a file at each corner. From a right angle
	// on, two that veer toward each other along a wall would hold each other there for good.
	maxVeer = 1.45
	// maxDetour is how far it may turn back to get out of a pocket in a crowd's edge, and hug how far it
	// leans toward that edge so as to keep in touch, both in radians.
	maxDetour = 2.6
	hug       = 0.07
	// mostRebuffs is how often walls turn an agent back from going round its crowd before it gives that up.
	// Where there is no way round, as in a corridor, trying only loosens the queue.
	mostRebuffs = 3
)

// detour returns how far the agent must turn to pass its fellows, on the side that it has chosen if any.
func (w *walker) detour(near *surroundings) float32 {
	switch w.trip.side {
	case 1:
		return near.detour[0]
	case -1:
		return near.detour[1]
	}
	return min(near.detour[0], near.detour[1])
}

// sidestep returns the direction in which to walk, given that of the way. An agent that others hold back
// turns aside, further the longer that lasts, and turns back as it gets moving. One that meets a crowd
// at rest follows its edge, or else the crowd would grow toward where its members come from.
func (w *walker) sidestep(way geom.Vec2, stride, pace float32, near *surroundings) geom.Vec2 {
	t := w.trip
	if t.veer == 0 && pace >= heldBack && near.fellow == nil {
		if t.side != 0 && !w.nearEnd() {
			t.side = 0
		}
		return way
	}
	if t.rebuffs >= mostRebuffs && w.nearEnd() {
		t.veer = 0
		return way
	}
	if w.plan.moving && w.within(w.plan.fullRadius) {
		pace = 1 // this is no jam but the gathering itself, and veering would set it swirling
	}
	change := float32(float32((heldBack-pace)*veerRate) * smaller(stride/w.size, 1))
	t.veer = larger(smaller(t.veer+change, maxVeer), 0)
	if t.side == 0 && (t.veer > 0 || near.fellow != nil) {
		t.side = w.freerSide(way)
	}
	t.veer = larger(t.veer, smaller(w.detour(near)-hug, maxDetour))
	if t.veer == 0 || t.side == 0 {
		t.veer = 0
		return way
	}
	heading, body := way.Turned(float32(t.veer*t.side)), w.body()
	if !w.field.Chart.Walkable(&body, w.me.at.Add(heading.Scale(stride+float32(w.cell/2)))) {
		t.veer, t.side = 0, -t.side
		if near.fellow != nil {
			t.rebuffs = min(t.rebuffs+1, mostRebuffs)
		}
		return way
	}
	return heading
}
