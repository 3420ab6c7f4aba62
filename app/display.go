package app

import (
	"image"

	"example.com/throng/arche"
	"example.com/throng/sim/input"
)

// Display is how the window looks and behaves. Change it in setup, between ticks, in a handler or in
// an Output system, and the window follows at the next frame. A value that makes no sense gives a
// warning, and is put back as it was. It is no part of the simulation.
type Display struct {
	// Title is the text in the title bar.
	Title string
	// Icon is shown in the title bar and the task bar, except on macOS. Nil is the system's own.
	Icon image.Image

	// Fullscreen covers the monitor, at the resolution that it already has.
	Fullscreen bool
	// Monitor is the name of one of [App.Monitors]. Any other means the one that the window is on.
	Monitor string
	// Width and Height are the window's size in screen units, when it is neither fullscreen nor
	// maximised. They shrink to fit the desktop, and follow as the user resizes it. Zero is the default.
	Width, Height int

	// NoVsync shows frames as fast as they come, without waiting for the screen.
	NoVsync bool
	// FrameCap is the most frames that are shown in a second. Zero leaves it to vsync.
	FrameCap int

	// Cursor says whether the mouse's cursor shows, and whether it can leave the window.
	Cursor Cursor
	// CursorImage replaces the system's arrow, pixel for pixel, unless it is nil.
	CursorImage image.Image
	// CursorHotSpot is the pixel of CursorImage that points, counted from its top left.
	CursorHotSpot image.Point

	// StayOpen keeps the app running when the user asks to close the window. The game sees
	// input.CloseRequested, and calls [App.Quit] when it is ready.
	StayOpen bool
}

// Cursor is what the mouse's cursor does over the window.
type Cursor uint8

// The kinds of cursor.
const (
	CursorNormal Cursor = iota
	CursorHidden
	// CursorCaptured is hidden and can't leave. The pointer then meets no edge, so the difference
	// between two readings of it is how far the mouse has moved.
	CursorCaptured
)

// A Monitor is one of the user's screens.
type Monitor struct {
	// Name is the system's name for it, with a number added if several share one.
	Name string
	// Width and Height are in screen units.
	Width, Height int
	// Scale is the pixels to a screen unit.
	Scale float32
	// RefreshRate is in hertz, or 0 if the system doesn't say.
	RefreshRate int
}

// A DisplayWindow is a [Window] that obeys a [Display], as package desktop's does. Only someone who
// writes a window needs it. Its Poll must move the latch's pointer before each press of the mouse, so
// that the press keeps its place.
type DisplayWindow interface {
	Window
	// Attach is called once, and fills in the display with the window's settings. Each Poll then applies
	// what the game has changed there, and writes back what the user has. If the system keeps Poll from
	// returning, as while the window is dragged, the window calls frame so that the game goes on.
	Attach(display *Display, warn func(error), frame func())
	// Monitors returns the user's screens, the main one first.
	Monitors() []Monitor
}

// Monitors returns the user's screens, the main one first. With no window there are none.
func (a *App) Monitors() []Monitor {
	if a.displayWindow == nil {
		return nil
	}
	return a.displayWindow.Monitors()
}

// attach takes up what the window offers beyond frames and input.
func (a *App) attach() {
	if window, ok := a.window.(DisplayWindow); ok {
		a.displayWindow = window
		window.Attach(&a.Display, a.World.Warn, a.frameInPoll)
	}
	if desktop, ok := a.window.(input.Desktop); ok {
		a.latch.Desktop = desktop
		if a.Local != nil {
			arche.Resource[input.Latch](a.Local).Desktop = desktop
		}
	}
}
