package app_test

import (
	"strings"
	"testing"
	"time"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/sim/input"
)

// oneTick is rounded up, so that it always makes a tick due.
const oneTick = time.Second/60 + 1

// window is an app.Window whose user is a function.
type window struct {
	gpu.Headless
	user             func(latch *input.Latch)
	closed           bool
	polls, presented int
}

func (w *window) Backend() gpu.Backend { return &w.Headless }
func (w *window) Present()             { w.presented++ }

func (w *window) Poll(latch *input.Latch) bool {
	w.polls++
	if w.user != nil {
		w.user(latch)
	}
	return !w.closed
}

func windowed(t *testing.T) (*app.App, *window) {
	t.Helper()
	win := &window{Headless: gpu.Headless{Width: 200, Height: 100}}
	return start(t, app.Config{Window: win}), win
}

func start(t *testing.T, config app.Config) *app.App {
	t.Helper()
	a, err := app.New(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(a.Close)
	return a
}

// tally is simulation state that depends on the input.
type tally struct {
	Presses, Held int
	Clicked       float32
}

func count(t *testing.T, a *app.App) *tally {
	t.Helper()
	err := a.World.AddSystems(arche.System{Name: "count", Setup: func(s *arche.Scope) arche.Job {
		in, n := arche.ReadResource[input.State](s), arche.WriteResource[tally](s)
		return func(*arche.Chunk) {
			if in.Pressed(input.KeySpace) {
				n.Presses++
			}
			if in.Held(input.KeySpace) {
				n.Held++
			}
			if in.Pressed(input.MouseLeft) {
				n.Clicked += in.World.X
			}
		}
	}})
	if err != nil {
		t.Fatal(err)
	}
	return arche.Resource[tally](a.World)
}

func TestPressBeforeAThreeTickFrameIsSeenByExactlyOneTick(t *testing.T) {
	a, win := windowed(t)
	n := count(t, a)
	win.user = func(l *input.Latch) { l.Set(input.KeySpace, 1) }
	a.Update(3 * oneTick)
	if n.Presses != 1 || n.Held != 3 {
		t.Errorf("%+v", *n)
	}
}

func TestTapInAFrameWithNoTickIsSeenByExactlyOneTick(t *testing.T) {
	a, win := windowed(t)
	n := count(t, a)
	win.user = func(l *input.Latch) { l.Set(input.KeySpace, 1); l.Set(input.KeySpace, 0) }
	a.Update(oneTick / 4)
	win.user = nil
	for range 20 {
		a.Update(oneTick / 4)
	}
	if n.Presses != 1 || n.Held != 0 || a.World.Tick() != 5 {
		t.Errorf("%+v after %d ticks", *n, a.World.Tick())
	}
}

func TestTicksSeeNoInputWhileItsSystemsAreOff(t *testing.T) {
	a, win := windowed(t)
	n := count(t, a)
	win.user = func(l *input.Latch) { l.Set(input.KeySpace, 1) }
	a.Update(oneTick)
	if err := a.World.SetEnabled("input", false); err != nil {
		t.Fatal(err)
	}
	a.Update(3 * oneTick)
	if n.Presses != 1 || n.Held != 1 {
		t.Errorf("%+v", *n)
	}
}

func TestPausedAppDrawsButDoesNotTick(t *testing.T) {
	a, win := windowed(t)
	a.Clock.Paused = true
	a.Update(time.Second)
	a.Clock.Step()
	a.Update(time.Second)
	if a.World.Tick() != 1 || win.presented != 2 {
		t.Errorf("%d ticks and %d frames", a.World.Tick(), win.presented)
	}
}

func TestAPressInAPauseExpiresUnlessASingleStepTakesIt(t *testing.T) {
	a, win := windowed(t)
	n := count(t, a)
	tapDuring := func(elapsed time.Duration) {
		win.user = func(l *input.Latch) { l.Set(input.KeySpace, 1); l.Set(input.KeySpace, 0) }
		a.Update(elapsed)
		win.user = nil
	}
	for _, c := range []struct {
		name   string
		resume func()
		want   int
	}{
		{"a resume", func() { a.Clock.Paused = false }, 0},
		{"a single step", a.Clock.Step, 1},
		{"a resume and a fresh tap", func() { a.Clock.Paused = false; tapDuring(0) }, 1},
	} {
		a.Clock.Paused, n.Presses = true, 0
		tapDuring(time.Minute)
		c.resume()
		a.Update(oneTick)
		if n.Presses != c.want {
			t.Errorf("after %s, ticks saw %d presses", c.name, n.Presses)
		}
	}
}

func TestEmptyWindowDrawsNothingDoesNotSpinAndRecovers(t *testing.T) {
	a, win := windowed(t)
	win.Width, win.Height = 0, 0
	win.user = func(*input.Latch) {
		if a.World.Tick() >= 5 {
			win.Width, win.Height, win.closed = 200, 100, true
		}
	}
	a.Run()
	if win.presented != 1 || win.polls > 10 {
		t.Errorf("five hidden ticks and a visible frame took %d polls, and presented %d frames", win.polls, win.presented)
	}
}

func TestQuitEndsRunBeforeTheNextTick(t *testing.T) {
	a := start(t, app.Config{})
	a.Clock.Scale = 100
	a.Step = func() {
		a.World.Step()
		if a.World.Tick() == 3 {
			a.Quit()
		}
	}
	a.Run()
	if a.World.Tick() != 3 {
		t.Errorf("ran %d ticks", a.World.Tick())
	}
}

func TestNegativeSettingsAreAnError(t *testing.T) {
	if _, err := app.New(app.Config{World: arche.Config{TickRate: -1}}); err == nil || !strings.Contains(err.Error(), "-1 ticks a second") {
		t.Errorf("got %v", err)
	}
}

func TestWindowThatGivesThePointerAfterItsButtonsStillClicksThere(t *testing.T) {
	a, win := windowed(t)
	win.user = func(latch *input.Latch) {
		latch.Set(input.MouseLeft, 1)
		latch.Frame.Pointer.X = 150
	}
	a.Update(0)
	if tick := &arche.Resource[input.Latch](a.World).Tick; !tick.Pressed(input.MouseLeft) || tick.Pointer.X != 150 {
		t.Errorf("the press is at %v", tick.Pointer)
	}
}
