package ui

import (
	"slices"

	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

// A held direction repeats as a keyboard's keys usually do. The times are in seconds.
const (
	repeatDelay    = 0.4
	repeatInterval = 0.08
)

// A heading is a direction, and the buttons that steer that way.
type heading struct {
	direction geom.Vec2
	buttons   []input.Button
}

var headings = [...]heading{
	{geom.Vec2{Y: -1}, []input.Button{input.KeyUp, input.PadUp, input.PadLeftStickUp}},
	{geom.Vec2{Y: 1}, []input.Button{input.KeyDown, input.PadDown, input.PadLeftStickDown}},
	{geom.Vec2{X: -1}, []input.Button{input.KeyLeft, input.PadLeft, input.PadLeftStickLeft}},
	{geom.Vec2{X: 1}, []input.Button{input.KeyRight, input.PadRight, input.PadLeftStickRight}},
}

// steering turns arrows, the d-pad and the left stick into steps. It keeps its own time, since no
// system repeats a gamepad's buttons.
type steering struct {
	button    input.Button // the last to be pressed
	direction geom.Vec2
	wait      float32
}

// step returns the direction of this frame's step, or zero.
func (s *steering) step(in *input.Sample, dt float32) geom.Vec2 {
	for _, h := range headings {
		if i := slices.IndexFunc(h.buttons, in.Pressed); i >= 0 {
			*s = steering{h.buttons[i], h.direction, repeatDelay}
			return s.direction
		}
	}
	if !in.Held(s.button) {
		*s = steering{}
		return geom.Vec2{}
	}
	// One slow frame must not turn a tap into two steps.
	s.wait -= min(dt, repeatInterval)
	if s.wait > 0 {
		return geom.Vec2{}
	}
	s.wait = repeatInterval
	return s.direction
}

// A mouseWatch tells when the player moves the mouse. The pointer also jumps when the window opens or
// changes size under it, which must not take the focus from the keys.
type mouseWatch struct {
	pointer, window geom.Vec2
	settled         float32 // seconds since the window changed
}

func (m *mouseWatch) moved(pointer, window geom.Vec2, dt float32) bool {
	const settling = 0.5 // seconds in which the system may still be reporting the change
	m.settled += min(dt, repeatInterval)
	if window != m.window {
		m.settled = 0
	}
	moved := pointer != m.pointer && m.settled > settling
	m.pointer, m.window = pointer, window
	return moved
}

func onPad(b input.Button) bool { return input.PadA <= b && b <= input.PadRightStickDown }

func pressedAny(in *input.Sample, buttons ...input.Button) bool {
	return slices.ContainsFunc(buttons, in.Pressed)
}

// modified reports whether either key was down at some time in the frame, since a whole chord can fit in one.
func modified(in *input.Sample, left, right input.Button) bool {
	return in.Held(left) || in.Released(left) || in.Held(right) || in.Released(right)
}

func shifted(in *input.Sample) bool { return modified(in, input.KeyLeftShift, input.KeyRightShift) }

func confirmed(in *input.Sample) bool {
	return pressedAny(in, input.KeyEnter, input.KeyNumpadEnter, input.PadA)
}
