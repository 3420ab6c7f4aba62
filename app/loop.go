package app

import (
	"math"
	"time"

	"example.com/throng/sim/input"
)

// Run updates the app in real time, until the window is closed or [App.Quit] is called.
func (a *App) Run() {
	for last := time.Now(); ; {
		now := time.Now()
		if !a.Update(now.Sub(last)) {
			return
		}
		last = now
		if a.window == nil || !a.visible() { // there is no screen to wait for
			time.Sleep(a.Clock.tickLength() - time.Since(now))
		}
	}
}

// Update makes one frame: it takes the window's input, runs the ticks that elapsed makes due, and
// draws. It reports whether the app should go on.
func (a *App) Update(elapsed time.Duration) bool {
	if a.window != nil && !a.window.Poll(a.latch) {
		a.Quit()
	}
	for range a.Clock.advance(elapsed) {
		if !a.quit.Load() {
			a.tick()
		}
	}
	a.World.Frame(float32(elapsed.Seconds()), a.fraction())
	if a.window != nil && a.visible() {
		a.window.Present()
	}
	return !a.quit.Load()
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
		a.stepLocal()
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
