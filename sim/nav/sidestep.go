package nav

import "example.com/throng/sim/geom"

const (
	// blockedPace is the pace below which an agent starts to veer. Pace is the share of its intended
	// step that an agent really made, from 0 to 1.
	blockedPace = 0.6
	// veerRate is how fast it then turns, in radians for each of its radii that it tries to go, and for
	// each unit of pace that it lacks.
	veerRate = 0.8
	// maxVeer is in radians. With much less, a stream narrows to a file at each corner. From a right angle
	// on, two that veer toward each other along a wall would hold each other there for good.
	maxVeer = 1.45
	// maxDetour is how far it may turn back to get out of a pocket in a crowd's edge, and edgeBias how
	// far it turns toward that edge so as to keep in touch, both in radians.
	maxDetour = 2.6
	edgeBias  = 0.07
	// maxRebuffs is how often walls turn an agent back from going round its crowd before it gives that up.
	// Where there is no way round, as in a corridor, trying only loosens the queue.
	maxRebuffs = 3
)

// detour returns how far the agent must turn to pass those at rest, on the side that it has chosen if any.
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
func (w *walker) sidestep(direction geom.Vec2, stride, pace float32, near *surroundings) geom.Vec2 {
	t := w.trip
	if t.veer == 0 && pace >= blockedPace && near.resting == nil {
		if t.side != 0 && !w.nearEnd() {
			t.side = 0
		}
		return direction
	}
	if t.rebuffs >= maxRebuffs && w.nearEnd() {
		t.veer = 0
		return direction
	}
	if w.plan.moving && w.within(w.plan.fullRadius) {
		pace = 1 // this is no jam but the gathering itself, and veering would set it swirling
	}
	change := float32(float32((blockedPace-pace)*veerRate) * smaller(stride/w.size, 1))
	t.veer = larger(smaller(t.veer+change, maxVeer), 0)
	if t.side == 0 && (t.veer > 0 || near.resting != nil) {
		t.side = w.freerSide(direction)
	}
	t.veer = larger(t.veer, smaller(w.detour(near)-edgeBias, maxDetour))
	if t.veer == 0 || t.side == 0 {
		t.veer = 0
		return direction
	}
	heading, body := direction.Turned(float32(t.veer*t.side)), w.body()
	if !w.field.Chart.Walkable(&body, w.self.at.Add(heading.Scale(stride+float32(w.cell/2)))) {
		t.veer, t.side = 0, -t.side
		if near.resting != nil {
			t.rebuffs = min(t.rebuffs+1, maxRebuffs)
		}
		return direction
	}
	return heading
}
