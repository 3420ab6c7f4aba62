package input

import (
	"slices"

	"example.com/throng/arche"
)

// maxEvents bounds the characters and the widget events that wait for a tick, since a paused game
// may leave them waiting for good.
const maxEvents = 1024

// Latch is the resource that gathers input between ticks, so that each event is seen by exactly one
// tick and one frame, however the two interleave. A window calls Set, Type, Scroll and ReleaseAll,
// and moves Frame.Pointer.
//
// Keys and the gamepad go straight to the next tick. The mouse passes through a frame first, so that
// a click arrives together with what that frame found under it.
type Latch struct {
	// Frame is the input since the last frame. Output systems read it, and write what they learn to
	// its World, Picked, OverUI and Widgets.
	Frame Sample
	// Tick is what the next tick will get. A replay or a network peer overwrites it.
	Tick Sample
	// Players is how many play at this machine. [Latch.Rebind] and [Issue] raise it as they need.
	Players int

	locals [MaxPlayers]localPlayer
	begun  bool // BeginTick has been called, and EndTick has not
}

// Traits marks the latch as no part of the simulation.
func (Latch) Traits() arche.Traits { return arche.External }

// Set says how far b is pushed: 1 is down, 0 is up, and triggers and sticks lie in between.
func (l *Latch) Set(b Button, value float32) {
	if !(value > 0) { // NaN too
		value = 0
	}
	value = min(value, 1)
	if b.isAnalog() {
		l.Frame.analog[b-PadLeftTrigger], l.Tick.analog[b-PadLeftTrigger] = value, value
	}
	l.Frame.set(b, value >= 0.5)
	if !b.isMouse() {
		l.Tick.set(b, value >= 0.5)
	}
}

// Type adds a typed character.
func (l *Latch) Type(r rune) {
	for _, s := range [...]*Sample{&l.Frame, &l.Tick} {
		if len(s.Text) < maxEvents {
			s.Text = append(s.Text, r)
		}
	}
}

// Scroll adds turns of the wheel.
func (l *Latch) Scroll(x, y float32) {
	l.Frame.Wheel.X += x
	l.Frame.Wheel.Y += y
}

// ReleaseAll lets go of every button, as when the window loses focus.
func (l *Latch) ReleaseAll() {
	for b := range 256 {
		l.Set(Button(b), 0)
	}
}

// EndFrame hands the mouse, and what the frame learnt, to the next tick. The "input-frame" system
// calls it.
func (l *Latch) EndFrame() {
	frame, tick, mouse := &l.Frame, &l.Tick, mouseButtons()
	// A press, or failing that a release, keeps the place where it was made, even if more frames come
	// before the tick. Games that tell clicks from drags pick on the release.
	switch {
	case tick.pressed.meets(mouse):
		if tick.Picked.IsZero() && frame.released.meets(mouse) {
			tick.Picked = frame.Picked
		}
	case !tick.released.meets(mouse) || frame.pressed.meets(mouse):
		tick.Pointer, tick.World, tick.Picked, tick.OverUI = frame.Pointer, frame.World, frame.Picked, frame.OverUI
	}
	tick.held = tick.held.without(mouse).or(frame.held.and(mouse))
	tick.pressed = tick.pressed.or(frame.pressed.and(mouse))
	tick.released = tick.released.or(frame.released.and(mouse))
	tick.Wheel.X += frame.Wheel.X
	tick.Wheel.Y += frame.Wheel.Y
	tick.Widgets = append(tick.Widgets, frame.Widgets...)
	if extra := len(tick.Widgets) - maxEvents; extra > 0 {
		tick.Widgets = slices.Delete(tick.Widgets, 0, extra) // a slider's latest value matters most
	}
	frame.forgetEvents()
	frame.Picked, frame.OverUI = arche.Entity{}, false
}

// EndTick forgets the events in Tick, which have been seen. The "input-tick" system calls it.
func (l *Latch) EndTick() {
	l.Tick.turns().Resize(0)
	l.Tick.forgetEvents()
	l.begun = false
}
