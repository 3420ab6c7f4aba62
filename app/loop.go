package app

import (
	"math"
	"time"

	"example.com/throng/internal/clock"
	"example.com/throng/sim/input"
)

// Now returns the time, for measuring frames. On Windows time.Now moves in steps as long as a frame, and
// this does not.
func Now() time.Time { return clock.Now() }

// Run updates the app in real time, until the window is closed or [App.Quit] is called.
func (a *App) Run() {
	a.lastFrame = clock.Now()
	for a.UpdateRealTime() {
		if a.window == nil || !a.visible() { // there is no screen to wait for
			time.Sleep(a.Clock.tickLength() - clock.Since(a.lastFrame))
		}
	}
}

// UpdateRealTime is [App.Update] with the time that has passed since it last made a frame, for a loop
// of your own. Like [App.Run], it goes on making frames while the user drags or resizes the window.
func (a *App) UpdateRealTime() bool {
	if a.lastFrame.IsZero() {
		a.lastFrame = clock.Now()
	}
	a.realTime = true
	defer func() { a.realTime = false }()
	return a.Update(a.lap())
}

// lap returns the real time that no frame has had yet.
func (a *App) lap() time.Duration {
	last := a.lastFrame
	a.lastFrame = clock.Now()
	return a.lastFrame.Sub(last)
}

// Update makes one frame: it takes the window's input, runs the ticks that elapsed makes due, and
// draws. It reports whether the app should go on.
func (a *App) Update(elapsed time.Duration) bool {
	a.expirePresses() // ahead of Poll, which brings fresh ones
	if a.window != nil && !a.window.Poll(a.latch) {
		a.Quit()
	}
	if a.window != nil && a.displayWindow == nil { // a plain Window may give the pointer after its buttons
		a.latch.PressAtPointer()
	}
	a.frame(elapsed)
	return !a.quit.Load()
}

// frameInPoll makes a frame while the system holds Poll up. A plain Update gets none, since its
// caller decides how much time passes.
func (a *App) frameInPoll() {
	if a.realTime {
		a.frame(a.lap())
	}
}

func (a *App) frame(elapsed time.Duration) {
	a.expirePresses()
	a.wasPaused = a.Clock.Paused
	for range a.Clock.advance(elapsed) {
		if !a.quit.Load() {
			a.tick()
		}
	}
	a.World.Frame(float32(elapsed.Seconds()), a.fraction())
	if a.window != nil && a.visible() {
		a.window.Present()
	}
}

// expirePresses forgets what was pressed in a pause that has ended. A single step doesn't end one.
func (a *App) expirePresses() {
	if a.wasPaused && !a.Clock.Paused {
		a.wasPaused = false
		a.latch.DropPresses()
	}
}

// Quit ends the app after the current frame. Any goroutine or system may call it.
func (a *App) Quit() { a.quit.Store(true) }

// fraction stays at the end of the last step while the next is overdue, or each wait would show that step again.
func (a *App) fraction() float32 {
	if a.waiting {
		return math.Nextafter32(1, 0)
	}
	return a.Clock.fraction()
}

func (a *App) tick() {
	if a.Local != nil {
		a.Local.Step() // first, so that this tick gets the commands that its handlers issue
	}
	// Both of these matter only if the tick does not run the input systems: it must not see the last
	// tick's input again, nor leave its own for the next.
	a.state.CopyFrom(&input.Sample{})
	defer a.latch.EndTick()

	a.latch.BeginTick(a.bindings)
	a.tape.begin(a.latch)
	before := a.World.Now().Step
	a.Step()
	a.waiting = a.World.Now().Step == before
	a.tape.finish()
}

func (a *App) visible() bool {
	width, height := a.backend.Size()
	return width > 0 && height > 0
}
