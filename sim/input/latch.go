package input

import (
	"slices"

	"example.com/throng/arche"
	"example.com/throng/sim/geom"
)

// maxEvents bounds the characters and the widget events that wait for a tick, since a paused game
// may leave them waiting for good.
const maxEvents = 1024

// Latch is the resource that gathers input between ticks, so that each event is seen by exactly one
// tick and one frame, however the two interleave. A window calls Set, Repeat, Type, Scroll and
// ReleaseAll, and moves Frame.Pointer.
//
// Keys and the gamepad go straight to the next tick. The mouse passes through a frame first, so that
// a click arrives together with what that frame found under it.
type Latch struct {
	// Frame is the input since the last frame. Output systems read it, and write what they learn to
	// its World, Picked, OverUI and Widgets.
	Frame Sample
	// Tick is what the next tick will get. A replay or a network peer overwrites it.
	Tick Sample
	// Players is how many play at this machine; 0 means one. [Latch.Rebind] and [Issue] raise it as they need.
	Players int

	// Desktop has the clipboard and the keyboard's layout. It is nil if there is no window.
	Desktop Desktop

	locals   [MaxPlayers]localPlayer
	begun    bool      // BeginTick has been called, and EndTick has not
	seenDown buttonSet // held at the last tick

	keysTaken, takingKeys bool      // by the last frame, and by this one
	withheld              buttonSet // down, but pressed for the UI
	cancelled             buttonSet // mouse buttons whose release in this frame Tick has had already
}

// Desktop is the system's clipboard and keyboard layout, which a window may offer. Call it between
// ticks, or from an Output system that asks for OnCaller.
type Desktop interface {
	// Clipboard returns the text that was last copied in any program, or "".
	Clipboard() string
	// SetClipboard offers text to other programs.
	SetClipboard(text string)
	// KeyName returns what the player's keyboard layout prints on a key, or "" if it is no character.
	KeyName(key Button) string
}

// Traits marks the latch as no part of the simulation.
func (Latch) Traits() arche.Traits { return arche.External }

// Set says how far b is pushed: 1 is down, 0 is up, and triggers and sticks lie in between. Move
// Frame.Pointer before a press of the mouse, which takes its place from there.
func (l *Latch) Set(b Button, value float32) {
	if !(value > 0) { // NaN too
		value = 0
	}
	value = min(value, 1)
	frame, down := &l.Frame, value >= 0.5
	if b.isMouse() && down {
		l.cancelled.put(b, false)
		if !frame.Held(b) && !frame.hasPressPoint {
			frame.pressPoint, frame.hasPressPoint = frame.Pointer, true
		}
	}
	frame.push(b, value)
	if b.isMouse() {
		return
	}
	taken := l.keysTaken && !b.isSignal() && !l.Tick.Held(b)
	l.withheld.put(b, down && (taken || l.withheld.has(b)))
	if taken || l.withheld.has(b) {
		value = 0
	}
	l.Tick.push(b, value)
}

// PressAtPointer moves this frame's press of the mouse to Frame.Pointer. It is for a window that does
// not say in which order the mouse was moved and pressed.
func (l *Latch) PressAtPointer() { l.Frame.pressPoint = l.Frame.Pointer }

// Repeat says that the keyboard has repeated a key that is held.
func (l *Latch) Repeat(key Button) {
	l.Frame.repeated.put(key, l.Frame.Held(key))
	l.Tick.repeated.put(key, l.Tick.Held(key) && !l.keysTaken)
}

// Type adds a typed character.
func (l *Latch) Type(r rune) {
	if len(l.Frame.Text) < maxEvents {
		l.Frame.Text = append(l.Frame.Text, r)
	}
	if len(l.Tick.Text) < maxEvents && !l.keysTaken {
		l.Tick.Text = append(l.Tick.Text, r)
	}
}

// TakeKeys hides typing, and new presses of keys and the gamepad, from ticks until the next frame has
// ended. A menu calls it in every frame, so that what is pressed there does not work the game too.
func (l *Latch) TakeKeys() { l.takingKeys = true }

// Scroll adds turns of the wheel.
func (l *Latch) Scroll(x, y float32) {
	l.Frame.Wheel.X += x
	l.Frame.Wheel.Y += y
}

// ReleaseAll lets go of every button and taps [FocusLost]. Call it when the window loses the focus.
func (l *Latch) ReleaseAll() {
	// A press of the mouse that no frame has seen is taken back. So one that comes with FocusLost is a
	// whole click, or was made after the focus returned.
	unseen := l.Frame.pressed.and(l.Frame.held).and(mouseButtons())
	l.Frame.pressed = l.Frame.pressed.without(unseen)
	l.Frame.hasPressPoint = l.Frame.pressed.meets(mouseButtons())
	for b := range 256 {
		l.Set(Button(b), 0)
	}
	// The mouse does not wait for a frame this time, so that a tick gets the release with its cause.
	for b := range l.Tick.held.and(mouseButtons()).all {
		l.Tick.set(b, false)
		l.cancelled.put(b, true)
	}
	l.Set(FocusLost, 1)
	l.Set(FocusLost, 0)
}

// DropPresses forgets the presses, typing and turns of the wheel that wait for a tick, as when ticks
// have been stopped for a while. What is held stays held, and a button that a tick saw go down is still
// released. Commands and the work of widgets are kept.
func (l *Latch) DropPresses() {
	tick := &l.Tick
	tick.released = tick.released.and(l.seenDown).without(tick.held)
	tick.pressed, tick.repeated = buttonSet{}, buttonSet{}
	tick.Wheel, tick.Text, tick.Picked = geom.Vec2{}, tick.Text[:0], arche.Entity{}
}

// EndFrame hands the mouse, and what the frame learnt, to the next tick. The "input-frame" system
// calls it.
func (l *Latch) EndFrame() {
	frame, tick, mouse := &l.Frame, &l.Tick, mouseButtons()
	if frame.Pressed(FocusLost) && !frame.pressed.meets(mouse) {
		frame.Picked = arche.Entity{}
	}
	// A press, or failing that a release, keeps the place where it was made, even if more frames come
	// before the tick. Games that tell clicks from drags pick on the release.
	switch {
	case tick.pressed.meets(mouse):
		if tick.Picked.IsZero() && frame.released.meets(mouse) {
			tick.Picked = frame.Picked
		}
	case !tick.released.meets(mouse) || frame.pressed.meets(mouse):
		tick.Pointer, tick.World, tick.Picked, tick.OverUI = frame.PressedAt(), frame.World, frame.Picked, frame.OverUI
	}
	tick.held = tick.held.without(mouse).or(frame.held.and(mouse))
	tick.pressed = tick.pressed.or(frame.pressed.and(mouse))
	tick.released = tick.released.or(frame.released.and(mouse).without(l.cancelled))
	tick.Wheel.X += frame.Wheel.X
	tick.Wheel.Y += frame.Wheel.Y
	tick.Widgets = append(tick.Widgets, frame.Widgets...)
	if extra := len(tick.Widgets) - maxEvents; extra > 0 {
		tick.Widgets = slices.Delete(tick.Widgets, 0, extra) // a slider's latest value matters most
	}
	frame.forgetEvents()
	frame.Picked, frame.OverUI = arche.Entity{}, false
	l.keysTaken, l.takingKeys, l.cancelled = l.takingKeys, false, buttonSet{}
}

// EndTick forgets the events in Tick, which have been seen. The "input-tick" system calls it.
func (l *Latch) EndTick() {
	l.Tick.turns().Resize(0)
	l.Tick.forgetEvents()
	l.begun, l.seenDown = false, l.Tick.held
}
