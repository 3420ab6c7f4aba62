package nav

import (
	"fmt"

	"example.com/throng/arche"
	"example.com/throng/sim/geom"
)

// Agent is a component that walks its entity to a goal, by setting the X and Y of its [sim.Velocity]. Its
// size is that of the entity's [collide.Collider], or a point if there is none.
type Agent struct {
	Goal  arche.Entity // has a [Goal]; with none the agent stops, and then leaves its velocity alone
	Speed float32      // in units a second

	trip trip
}

// A trip is what an agent remembers on the way to one goal. Its "way" is the route that the flow field
// gives, and a "turn" is a tick on which the agent is due. The fields' names are in saves.
type trip struct {
	goal    arche.Entity
	edition uint32 // of the field, when the agent last aimed or checked its place of rest
	moved   uint32 // Goal.moved, when the agent last looked
	state   State
	rebuffs uint8 // how often a wall has turned it back from the edge of its crowd
	wait    uint8 // turns until it starts or, at rest, until it checks its place

	last, reaches bool      // last: the way ends at point. reaches: it ends at the goal
	point         geom.Vec2 // where it is heading
	untilAim      float32   // how far it may go before it looks again
	beyond        float32   // the length of its way from point on
	best          float32   // the least that its cost has been
	stalled       float32   // how far it has tried to go since then
	mark          uint32    // routeKey of the place where it came to rest

	at   geom.Vec2 // where it was on its last turn, or where it came to rest
	step geom.Vec2 // what it meant to move then
	veer float32   // how far it has turned from its way to pass others, in radians
	side float32   // to which it veers: 1 for clockwise, -1, or 0 while it has not chosen

	withLargest bool // it has met a gridlock, and follows the field of the goal's largest agents
}

// remaining returns the length of the way, from where the agent is.
func (t *trip) remaining(at geom.Vec2) float32 { return t.point.Sub(at).Len() + t.beyond }

// State says how far an agent has got.
type State uint8

// The states of an agent. One that is at rest sets off again by itself when there is reason to.
const (
	Idle     State = iota // it has no goal
	Walking               // it is on its way, or waits for its field
	Arrived               // it is at rest at the goal, or in the crowd around it
	Stranded              // the goal cannot be reached, and it is at rest as near as it can get
)

// String returns the state's name in lower case.
func (s State) String() string {
	if s > Stranded {
		return fmt.Sprintf("State(%d)", uint8(s))
	}
	return [...]string{"idle", "walking", "arrived", "stranded"}[s]
}

func (s State) resting() bool { return s >= Arrived }

// State returns how far the agent has got. One that has just been given a goal is [Walking].
func (a *Agent) State() State {
	switch {
	case a.Goal.IsZero():
		return Idle
	case a.Goal != a.trip.goal:
		return Walking
	}
	return a.trip.state
}
