package app_test

import (
	"slices"
	"testing"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/ui"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

func addSystem(t *testing.T, a *app.App, s arche.System) {
	t.Helper()
	if err := a.World.AddSystems(s); err != nil {
		t.Fatal(err)
	}
}

func updates(a *app.App, n int) {
	for range n {
		a.Update(oneTick)
	}
}

func TestAPauseOnContactLosesAndDoublesNothing(t *testing.T) {
	for how, setPaused := range map[string]func(w *arche.World, paused bool){
		"the game clock": func(w *arche.World, paused bool) { arche.Resource[arche.GameClock](w).Paused = paused },
		"switches": func(w *arche.World, paused bool) {
			_, _ = w.SetEnabled("physics", !paused), w.SetEnabled("collect", !paused)
		},
	} {
		a, xp := start(t, app.Config{}), 0
		w, pickUp := a.World, collide.Circle(5)
		pickUp.Solid, pickUp.Trigger = 0, collide.All
		w.Spawn(arche.With(sim.At(0, 0)), arche.With(pickUp))
		gem := w.Spawn(arche.With(sim.At(1, 0)), arche.With(pickUp),
			arche.With(collide.Responses{}.OnTrigger(collide.All, collide.Response{Action: collide.Despawn})))
		addSystem(t, a, arche.System{Name: "collect", Setup: func(s *arche.Scope) arche.Job {
			w, contacts := s.World(), arche.ReadResource[collide.Contacts](s)
			return func(*arche.Chunk) {
				if contacts.Len() > 0 {
					xp++
					setPaused(w, true)
				}
			}
		}})
		for range 5 {
			updates(a, 3)
			setPaused(w, false)
		}
		if xp != 1 || w.Alive(gem) {
			t.Errorf("with %s: %d XP, and the gem is alive: %v", how, xp, w.Alive(gem))
		}
	}
}

func TestThePictureStandsStillInAPauseAndGlidesInSlowMotion(t *testing.T) {
	for _, period := range []int{1, 4} {
		a := start(t, app.Config{})
		w, clock := a.World, arche.Resource[arche.GameClock](a.World)
		e := w.Spawn(arche.With(sim.At(0, 0)), arche.With(sim.Velocity{Linear: geom.XY(600, 0)}), arche.With(interp.History{}),
			arche.With(w.Deal(period)), arche.With(gpu.Camera{Smoothing: 5}))
		view := arche.Resource[gpu.View](w)
		view.Camera = e
		frame := func() (drawn, seen float32) {
			a.Update(oneTick / 3)
			pose, _ := arche.Get[interp.Pose](w, e)
			return pose.Position.X, view.Center.X
		}
		updates(a, 20)
		for _, scale := range []float32{0, 0.7, 0, 0.1, 1} {
			clock.Scale = scale
			updates(a, 2)
			drawn, seen := frame()
			for i := range 60 {
				next, nextSeen := frame()
				if miss := next - drawn - 10*scale/3; miss < -0.01 || miss > 0.01 || scale == 0 && (next != drawn || nextSeen != seen) {
					t.Fatalf("period %d, scale %v, frame %d: the sprite moved by %v and the view by %v", period, scale, i, next-drawn, nextSeen-seen)
				}
				drawn, seen = next, nextSeen
			}
		}
	}
}

// edges notes each press and release of the space bar as a system sees it.
func edges(t *testing.T, a *app.App, name string, realTime bool, view func(*input.State) *input.State) *[]string {
	var seen []string
	addSystem(t, a, arche.System{Name: name, RealTime: realTime, Setup: func(s *arche.Scope) arche.Job {
		in := arche.ReadResource[input.State](s)
		return func(*arche.Chunk) {
			if view(in).Pressed(input.KeySpace) {
				seen = append(seen, "down")
			}
			if view(in).Released(input.KeySpace) {
				seen = append(seen, "up")
			}
		}
	}})
	return &seen
}

func TestEachPressIsSeenOnceAcrossAPauseOrSlowMotion(t *testing.T) {
	a := start(t, app.Config{})
	clock, latch := arche.Resource[arche.GameClock](a.World), arche.Resource[input.Latch](a.World)
	game, menu := edges(t, a, "game", false, func(s *input.State) *input.State { return s }), edges(t, a, "menu", true, (*input.State).Live)
	space := func(values ...float32) {
		for _, value := range values {
			latch.Set(input.KeySpace, value)
			updates(a, 1)
		}
	}
	check := func(when string, inGame, inMenu []string) {
		t.Helper()
		if !slices.Equal(*game, inGame) || !slices.Equal(*menu, inMenu) {
			t.Errorf("%s the game saw %v and the menu %v", when, *game, *menu)
		}
		*game, *menu = nil, nil
	}
	tap := []string{"down", "up"}

	clock.Scale = 0.1
	space(0, 1, 0)
	check("between two slow ticks", nil, tap)
	save, err := a.World.Save("")
	if err != nil {
		t.Fatal(err)
	}
	for range 2 {
		updates(a, 25)
		check("by the next slow tick", tap, nil)
		if err := a.World.Load(save); err != nil {
			t.Fatal(err)
		}
	}

	clock.Scale = 1
	updates(a, 1)
	check("back at full speed", tap, nil)
	space(1)
	clock.Paused = true
	space(0, 1, 0)
	clock.Paused = false
	updates(a, 3)
	check("around a pause", tap, slices.Concat(tap, tap))
}

func TestAButtonResumesThePausedGameAndThatReplays(t *testing.T) {
	setUp := func() (*app.App, *window, *tally) {
		a, win := windowed(t)
		w := a.World
		ui.Handle(w, "resume", func(w *arche.World, _ arche.Entity) { arche.Resource[arche.GameClock](w).Paused = false })
		ui.Spawn(w, arche.Entity{}, arche.With(ui.Box{Width: 50, Height: 50}), arche.With(ui.Button{Handler: w.Name("resume")}))
		arche.Resource[arche.GameClock](w).Paused = true
		return a, win, count(t, a)
	}
	a, win, n := setUp()
	win.user = func(l *input.Latch) {
		l.Frame.Pointer = geom.Vec2{X: 10, Y: 10}
		l.Set(input.MouseLeft, map[int]float32{10: 1}[win.polls])
	}
	stop := a.Record()
	updates(a, 30)
	r := stop()
	if a.World.Tick() != 18 || n.Clicked != 0 {
		t.Errorf("the game ran %d ticks, and saw a click at %v", a.World.Tick(), n.Clicked)
	}
	again, _, _ := setUp()
	if err := replay(t, again, r); err != nil {
		t.Error(err)
	}
}
