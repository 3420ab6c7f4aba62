package app_test

import (
	"testing"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/sim/input"
)

// screen is an app.DisplayWindow and an input.Desktop.
type screen struct {
	window
	input.Desktop
	frame func()
}

func (s *screen) Monitors() []app.Monitor { return []app.Monitor{{Name: "only"}} }

func (s *screen) Attach(display *app.Display, _ func(error), frame func()) {
	display.Title, s.frame = "attached", frame
}

func newScreen() *screen {
	return &screen{window: window{Headless: gpu.Headless{Width: 200, Height: 100}}}
}

func TestAnAppTakesUpWhatItsWindowOffers(t *testing.T) {
	s := newScreen()
	a := start(t, app.Config{Window: s, LocalWorld: true})
	if a.Display.Title != "attached" || len(a.Monitors()) != 1 ||
		arche.Resource[input.Latch](a.World).Desktop != s || arche.Resource[input.Latch](a.Local).Desktop != s {
		t.Errorf("the display is %+v, with %v", a.Display, a.Monitors())
	}
	plain, _ := windowed(t)
	if plain.Monitors() != nil || arche.Resource[input.Latch](plain.World).Desktop != nil {
		t.Error("a plain window has monitors or a clipboard")
	}
}

func TestALoopInRealTimeGoesOnWhileTheSystemHoldsPollUp(t *testing.T) {
	for name, loop := range map[string]func(*app.App){"Run": (*app.App).Run, "UpdateRealTime": func(a *app.App) { a.UpdateRealTime() }} {
		s := newScreen()
		a := start(t, app.Config{Window: s})
		s.user = func(*input.Latch) {
			for a.World.Tick() < 3 {
				before := s.presented
				s.frame()
				if s.presented == before {
					t.Fatalf("%s made no frame", name)
				}
			}
			s.closed = true
		}
		loop(a)
		s.user = func(*input.Latch) { s.frame() }
		before := s.presented
		a.Update(0)
		if a.World.Tick() < 3 || s.presented != before+1 {
			t.Errorf("%s ran %d ticks, and a plain Update then made %d frames", name, a.World.Tick(), s.presented-before)
		}
	}
}
