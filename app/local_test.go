package app_test

import (
	"slices"
	"testing"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/audio"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/gpu/ui"
	"example.com/throng/internal/memtest"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

type (
	soldier  struct{ Rank int }
	selected struct{}
)

func withLocalWorld(t *testing.T) (*app.App, *window) {
	t.Helper()
	win := &window{Headless: gpu.Headless{Width: 200, Height: 100}}
	return start(t, app.Config{Window: win, LocalWorld: true}), win
}

func square(w *arche.World, tint gpu.Color) arche.Value {
	return arche.With(gpu.Sprite{Image: w.Name(atlas.White), Size: geom.Vec2{X: 8, Y: 8}, Tint: tint})
}

// recruit adds a game whose results depend on entity ids and on the order of rows.
func recruit(t *testing.T, a *app.App) {
	t.Helper()
	arche.Resource[input.Bindings](a.World).Bind("fire", input.KeySpace)
	err := a.World.AddSystems(arche.System{Name: "recruit", Setup: func(s *arche.Scope) arche.Job {
		w, q := s.World(), s.Query()
		soldiers := arche.Write[soldier](q)
		return func(*arche.Chunk) {
			var first arche.Entity
			for c := range q.Chunks {
				for i, e := range c.Entities() {
					soldiers.In(c)[i].Rank += w.Rand().IntN(3)
					if soldiers.In(c)[i].Rank > 20 && first.IsZero() {
						first = e
					}
				}
			}
			w.Despawn(first)
			w.Spawn(arche.With(soldier{}), arche.With(sim.At(0, 0)), arche.With(sim.Velocity{Linear: geom.XY(9, 0)}))
		}
	}})
	if err != nil {
		t.Fatal(err)
	}
}

func TestAPlayersOwnThingsLeaveTheGameAsAServerHasIt(t *testing.T) {
	server := start(t, app.Config{})
	for _, name := range []string{"history", "drawing", "audio"} {
		if err := server.World.SetSkipped(name, true); err != nil {
			t.Fatal(err)
		}
	}
	player, win := withLocalWorld(t)
	arche.Dress[soldier](player.World, square(player.World, gpu.RGB(0, 0, 255)), arche.With(interp.History{}))
	recruit(t, server)
	recruit(t, player)
	for tick := range 100 {
		if tick == 10 {
			ui.Spawn(player.Local, arche.Entity{}, arche.With(ui.Label{Text: "HUD"}))
			player.Local.Spawn(arche.With(audio.Source{Bus: audio.Music}))
			arche.Resource[arche.Local[selected]](player.World).Set(arche.EntityFromBits(3<<32|1), selected{})
			arche.Resource[input.Latch](player.World).Rebind(0, "fire", input.KeyF)
		}
		server.Update(oneTick)
		player.Update(oneTick)
		if d, differ := player.World.Diff(server.World); differ || player.World.Hash() != server.World.Hash() {
			t.Fatalf("tick %d: %v", tick, d)
		}
	}
	if want := player.World.Len() + len("HUD"); len(win.Quads) != want {
		t.Errorf("%d quads were drawn, want %d", len(win.Quads), want)
	}
}

func TestALoadLeavesThePlayersOptions(t *testing.T) {
	a, _ := withLocalWorld(t)
	w := a.World
	arche.Resource[input.Bindings](w).Bind("fire", input.KeySpace)
	older, err := w.Save("")
	if err != nil {
		t.Fatal(err)
	}
	latch, buses, hud := arche.Resource[input.Latch](w), arche.Resource[audio.Buses](w), arche.Resource[gpu.View](a.Local)
	latch.Rebind(0, "fire", input.KeyF)
	buses[audio.All].Volume, hud.ScreenZoom = 0, 2
	if err := w.Load(older); err != nil {
		t.Fatal(err)
	}
	latch.Set(input.KeyF, 1)
	a.Update(oneTick)
	if fired := arche.Resource[input.State](w).Action("fire").Held; !fired || buses[audio.All].Volume != 0 || hud.ScreenZoom != 2 {
		t.Errorf("the new key works: %v; the volume is %v and the UI's scale %v", fired, buses[audio.All].Volume, hud.ScreenZoom)
	}
}

func TestTheLocalWorldIsDrawnOverTheGameOnEachLayerAndAllocatesNothing(t *testing.T) {
	a, win := withLocalWorld(t)
	tints := []gpu.Color{gpu.RGB(1, 0, 0), gpu.RGB(2, 0, 0), gpu.RGB(3, 0, 0), gpu.RGB(4, 0, 0), gpu.RGB(5, 0, 0)}
	for i, w := range []*arche.World{a.World, a.Local, a.World, a.Local} {
		w.Spawn(arche.With(sim.At(0, 0)), square(w, tints[i]), arche.With(gpu.Order{Layer: int8(i / 2)}))
	}
	a.Local.Spawn(arche.With(sim.At(10, 20)), square(a.Local, tints[4]), arche.With(gpu.Screen{}))
	arche.Resource[gpu.View](a.Local).ScreenZoom = 2
	a.Update(oneTick)
	if !slices.EqualFunc(win.Quads, tints, func(q gpu.Quad, tint gpu.Color) bool { return q.Tint == tint }) {
		t.Fatalf("drew %v", win.Quads)
	}
	if at := win.Quads[4].Center; at != (geom.Vec2{X: 20, Y: 40}) {
		t.Errorf("the scaled sprite is at %v", at)
	}
	memtest.Steady(t, 20, func() { a.Update(oneTick) })
}

// click moves the pointer, presses and releases, with a frame and a tick for each.
func click(a *app.App, at geom.Vec2, each func()) {
	latch := arche.Resource[input.Latch](a.World)
	latch.Frame.Pointer = at
	for _, down := range []float32{0, 1, 0, 0, 0} {
		latch.Set(input.MouseLeft, down)
		a.Update(oneTick)
		each()
	}
}

func button(w *arche.World, handler ui.Handler) {
	ui.Spawn(w, arche.Entity{}, arche.With(ui.Box{Width: 50, Height: 50}), arche.With(ui.Button{Handler: w.Name("press")}))
	ui.Handle(w, "press", handler)
}

func TestALocalButtonTakesTheClickFromTheGame(t *testing.T) {
	a, _ := withLocalWorld(t)
	own, games, bare := 0, 0, 0
	button(a.World, func(*arche.World, arche.Entity) { games++ })
	button(a.Local, func(*arche.World, arche.Entity) { own++ })
	in := arche.Resource[input.State](a.World)
	countBare := func() {
		if in.Pressed(input.MouseLeft) && !in.OverUI {
			bare++
		}
	}
	click(a, geom.Vec2{X: 25, Y: 25}, countBare)
	click(a, geom.Vec2{X: 150, Y: 25}, countBare)
	if own != 1 || games != 0 || bare != 1 {
		t.Errorf("the player's button got %d clicks, the game's under it %d, and the bare world %d", own, games, bare)
	}
}

func TestAHandlerSavesAndLoads(t *testing.T) {
	a, _ := windowed(t)
	var save *arche.Save
	var err error
	button(a.World, func(w *arche.World, _ arche.Entity) {
		w.Later(func() {
			if save == nil {
				save, err = w.Save("")
			} else {
				err = w.Load(save)
			}
		})
	})
	click(a, geom.Vec2{X: 25, Y: 25}, func() {})
	after := a.World.Tick()
	click(a, geom.Vec2{X: 25, Y: 25}, func() {})
	if err != nil || save == nil || a.World.Tick() != after {
		t.Errorf("the game is at tick %d, want %d; the error is %v", a.World.Tick(), after, err)
	}
}

func TestThePictureStandsStillWhileAStepWaits(t *testing.T) {
	a, win := windowed(t)
	w := a.World
	w.Spawn(arche.With(sim.At(-90, 0)), arche.With(sim.Velocity{Linear: geom.XY(600, 0)}), arche.With(interp.History{}), square(w, gpu.Color{}))
	var xs []float32
	for frame := range 64 {
		switch frame {
		case 24:
			a.Step = func() {}
		case 44:
			a.Step = w.Step
		}
		a.Update(oneTick/4 + 1)
		xs = append(xs, win.Quads[0].Center.X)
	}
	if !slices.IsSorted(xs) || xs[28] != xs[43] || xs[63] < xs[43]+30 {
		t.Errorf("the sprite was drawn at %v", xs)
	}
}

func TestARollbackLeavesASmoothCameraOnItsWay(t *testing.T) {
	a, _ := windowed(t)
	w, view := a.World, arche.Resource[gpu.View](a.World)
	view.Camera = w.Spawn(arche.With(sim.At(0, 0)), arche.With(sim.Velocity{Linear: geom.XY(300, 0)}),
		arche.With(interp.History{}), arche.With(gpu.Camera{Smoothing: 5}))
	var past arche.Snapshot
	a.Step = func() {
		if w.Tick() == 194 && w.Snapshot(&past) != nil {
			t.Error("no snapshot")
		}
		if w.Tick() == 200 {
			w.Restore(&past)
			for range 6 {
				w.Step()
			}
		}
		w.Step()
	}
	for w.Tick() < 205 {
		was := view.Center.X
		a.Update(oneTick)
		if moved := view.Center.X - was; w.Tick() > 190 && geom.Abs(moved-5) > 0.01 {
			t.Errorf("on tick %d the view moved by %v, want 5", w.Tick(), moved)
		}
	}
}

func TestTheLocalWorldReadsTheGamesActionsAsThePlayersHaveBoundThem(t *testing.T) {
	a, _ := withLocalWorld(t)
	game, latch := arche.Resource[input.Bindings](a.World), arche.Resource[input.Latch](a.World)
	game.Bind("fire", input.KeySpace)
	game.Bind("map", input.KeyTab)
	arche.Resource[input.Bindings](a.Local).Bind("map", input.KeyM)
	in := arche.Resource[input.State](a.Local)
	check := func(key input.Button, player int, action string, want bool) {
		t.Helper()
		latch.Set(key, 1)
		latch.Set(key, 0)
		a.Update(oneTick)
		if got := in.Player(player).Action(action).Pressed; got != want {
			t.Errorf("%v presses player %d's %q: %v", key, player, action, got)
		}
	}
	check(input.KeySpace, 0, "fire", true)
	check(input.KeyM, 0, "map", true)
	check(input.KeyTab, 0, "map", false)
	latch.Rebind(0, "fire", input.KeyF)
	latch.Rebind(1, "fire", input.KeyEnter)
	check(input.KeySpace, 0, "fire", false)
	check(input.KeyF, 0, "fire", true)
	check(input.KeyEnter, 0, "fire", false)
	check(input.KeyEnter, 1, "fire", true)
	memtest.Steady(t, 20, func() { a.Update(oneTick) })
}
