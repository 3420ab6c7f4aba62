package input

import (
	"example.com/throng/arche"
	"example.com/throng/sim/geom"
)

// Sample is all the input of one tick or one frame. A button that went down and up again within it
// is pressed and released, but not held.
type Sample struct {
	// Pointer is where the mouse is, in screen units from the window's top left corner.
	Pointer geom.Vec2
	// World is the point of the world that was drawn at [Sample.PressedAt].
	World geom.Vec2
	// Picked is the entity under the pointer, in games that pick.
	Picked arche.Entity
	// OverUI reports that the pointer belongs to the UI, so a click is not meant for the world.
	OverUI bool
	// Wheel is how many notches the wheel turned. Y is positive away from the user.
	Wheel geom.Vec2
	// Text holds the characters typed, in order, with the keyboard's layout and repeat applied.
	Text []rune
	// Widgets lists the widgets that were clicked or moved, in order.
	Widgets []WidgetEvent
	// Turns is empty until a game has several players, commands, or bindings of a player's own.
	Turns Turns

	held, pressed, released buttonSet
	repeated                buttonSet // only of those that are held
	analog                  [analogs]float32

	// pressPoint is where the pointer was at a frame's first press of the mouse. A tick has none,
	// since its Pointer is that place.
	pressPoint    geom.Vec2
	hasPressPoint bool
}

// WidgetEvent says that the user worked a widget.
type WidgetEvent struct {
	Widget arche.Entity
	// Value is where a slider or a checkbox was set.
	Value float32
}

// Held reports whether b is down.
func (s *Sample) Held(b Button) bool { return s.held.has(b) }

// Pressed reports whether b went down since the previous sample.
func (s *Sample) Pressed(b Button) bool { return s.pressed.has(b) }

// Released reports whether b came up since the previous sample.
func (s *Sample) Released(b Button) bool { return s.released.has(b) }

// Repeated is like Pressed, and is true again whenever the keyboard repeats a held key.
func (s *Sample) Repeated(b Button) bool { return s.pressed.has(b) || s.repeated.has(b) }

// PressedAt returns where the pointer was when a mouse button went down, since it may have moved on
// before the frame. With no press in this sample it is Pointer.
func (s *Sample) PressedAt() geom.Vec2 {
	if s.hasPressPoint {
		return s.pressPoint
	}
	return s.Pointer
}

// Value returns how far b is pushed, from 0 to 1. Only triggers and sticks lie in between.
func (s *Sample) Value(b Button) float32 {
	if b.isAnalog() && s.analog[b-PadLeftTrigger] > 0 {
		return s.analog[b-PadLeftTrigger]
	}
	if s.Held(b) {
		return 1
	}
	return 0
}

// CopyFrom makes s equal to from, reusing its own memory. Plain assignment would share the slices.
func (s *Sample) CopyFrom(from *Sample) {
	text, widgets := s.Text[:0], s.Widgets[:0]
	text, widgets = append(text, from.Text...), append(widgets, from.Widgets...)
	s.turns().Set(from.turns().All())
	turns := s.Turns
	*s = *from
	s.Text, s.Widgets, s.Turns = text, widgets, turns
}

// push sets b's value, from 0 to 1.
func (s *Sample) push(b Button, value float32) {
	if b.isAnalog() {
		s.analog[b-PadLeftTrigger] = value
	}
	s.set(b, value >= 0.5)
}

func (s *Sample) set(b Button, down bool) {
	switch {
	case down == s.Held(b):
		return
	case down:
		s.pressed.put(b, true)
	default:
		s.released.put(b, true)
		s.repeated.put(b, false)
	}
	s.held.put(b, down)
}

// forgetEvents drops what happened, and keeps how things stand.
func (s *Sample) forgetEvents() {
	s.pressed, s.released, s.repeated = buttonSet{}, buttonSet{}, buttonSet{}
	s.pressPoint, s.hasPressPoint = geom.Vec2{}, false
	s.Wheel, s.Text, s.Widgets = geom.Vec2{}, s.Text[:0], s.Widgets[:0]
	turns := s.turns().All()
	for i := range turns {
		turns[i].ForgetEvents()
	}
}
