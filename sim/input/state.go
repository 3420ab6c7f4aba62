package input

import (
	"example.com/throng/arche"
	"example.com/throng/sim/geom"
)

// State is the resource that holds this tick's input, by button and by named action. It is an input
// to the simulation and no part of it: every tick replaces it, and it is not hashed or saved.
type State struct {
	Sample
	bindings []binding
	live     *State // nil while it would be the same
}

// Traits marks the state as no part of the simulation.
func (State) Traits() arche.Traits { return arche.External }

// Live returns the input that a RealTime system, such as a pause menu, should read. It has each press
// once, on the step when it was made, even while the [arche.GameClock] is paused or slowed.
//
// s itself is for the game's other systems. While the clock is slowed, presses wait there for the next
// tick. While it is paused they never arrive, though a button that was already down is still released.
func (s *State) Live() *State {
	if s.live != nil {
		return s.live
	}
	return s
}

// CopyFrom makes from this step's whole input.
func (s *State) CopyFrom(from *Sample) {
	s.Sample.CopyFrom(from)
	s.live = nil
}

// Action is the state of a named action on one tick.
type Action struct {
	// Held is true while any of the action's buttons is down.
	Held bool
	// Pressed is true when any of them went down, and Released when the last came up, even if it
	// then went down again.
	Pressed, Released bool
	// Value is that of the button pushed furthest, from 0 to 1.
	Value float32
}

// Action returns the state of the action bound to name in [Bindings]. An unbound one is at rest.
// With several players it is that of player 0.
func (s *State) Action(name string) Action { return s.Player(0).Action(name) }

func (s *Sample) action(buttons buttonSet) Action {
	a := Action{Held: s.held.meets(buttons), Pressed: s.pressed.meets(buttons)}
	a.Released = s.released.meets(buttons) && !s.held.without(s.released).meets(buttons)
	if s.held.meets(buttons.without(analogButtons())) {
		a.Value = 1
	}
	for b := PadLeftTrigger; b <= PadRightStickDown; b++ {
		if buttons.has(b) {
			a.Value = max(a.Value, s.Value(b))
		}
	}
	return a
}

// Direction combines four actions into a vector no longer than 1, so diagonals are not faster.
func (s *State) Direction(left, right, up, down string) geom.Vec3 {
	return s.Player(0).Direction(left, right, up, down)
}
