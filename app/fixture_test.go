package app_test

import (
	"flag"
	"strings"
	"testing"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/audio"
	"example.com/throng/gpu"
	"example.com/throng/gpu/ui"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

var writeFixture = flag.Bool("write-fixture", false, "write the save fixture; only for a new format version")

// spawnEveryBuiltIn uses each built-in component that a save stores. It runs no tick, so that
// correcting a system cannot change what the fixture should hold.
func spawnEveryBuiltIn(t *testing.T, w *arche.World) (hero, button arche.Entity) {
	road := w.Spawn(arche.With(sim.Path{Waypoints: []geom.Vec3{{}, {X: 9}, {Y: 9}}, Closed: true}))
	hero = w.Spawn(
		arche.With(sim.At(1, 2)), arche.With(sim.Velocity{Linear: geom.XY(3, 4)}), arche.With(sim.Spin{Angular: geom.XYZ(0, 0, 1)}),
		arche.With(sim.RigidBody{Mass: 2, Gravity: true, Fast: true}), arche.With(sim.Follower{Path: road, Speed: 5, Distance: 1, Loop: true}),
		arche.With(collide.Circle(3)), arche.With(collide.Responses{}.OnSolid(collide.All, collide.Response{Action: collide.Bounce, Restitution: 0.5})),
		arche.With(interp.History{}), arche.With(interp.Flags(5)), arche.With(interp.Status{State: 1, Activity: 2, Timer: 3}), arche.With(w.Deal(4)),
		arche.With(gpu.Sprite{Image: w.Name("hero.png"), Tint: gpu.RGB(1, 2, 3), Size: geom.Vec2{X: 4}, FlipX: true, Blend: gpu.Additive}),
		arche.With(gpu.Play(w.Name("hero.json#walk"))), arche.With(gpu.Order{Layer: 2, YSort: true, Offset: 1}), arche.With(gpu.Camera{Zoom: 2, Smoothing: 5}),
		arche.With(gpu.Anchor{Point: geom.Vec2{Y: 0.5}}), arche.With(gpu.Crop{Width: 8, Height: 8}),
		arche.With(audio.NewSource(w.Name("step.wav"))), arche.With(audio.Listener{}), arche.With(app.Owner{Scene: w.Name("play")}))
	if err := sim.Attach(w, w.Spawn(arche.With(sim.At(5, 0)), arche.With(arche.Disabled{})), hero, sim.KeepLocal); err != nil {
		t.Fatal(err)
	}
	panel := ui.Spawn(w, arche.Entity{}, arche.With(ui.Panel{Layout: ui.Vertical, Padding: 4}), arche.With(ui.DefaultTheme()))
	button = ui.Spawn(w, panel, arche.With(ui.Button{Handler: w.Name("go")}), arche.With(ui.Label{Text: "Go {}", Values: [4]float64{7}}), arche.With(ui.Box{Width: 80}))
	ui.Spawn(w, panel, arche.With(ui.Checkbox{Checked: true}))
	ui.Spawn(w, panel, arche.With(ui.Slider{Value: 3, Max: 9, Step: 1}))
	ui.Spawn(w, panel, arche.With(ui.Progress{Value: 0.25}))
	arche.Resource[input.Bindings](w).Bind("jump", input.KeySpace, input.PadA)
	arche.Resource[sim.Gravity](w).Acceleration.Y = 10
	arche.Resource[collide.Bounds](w).Box.Max = geom.XY(50, 50)
	arche.Resource[gpu.View](w).Camera = hero
	return hero, button
}

// The fixture stands for the saves that users have, and must never be rewritten. It fails if a
// built-in type or field is renamed, since loading would drop that data.
func TestSaveOfEveryBuiltInComponentOpensWhole(t *testing.T) {
	const path = "testdata/builtin-v1.save"
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	var worlds [2]*arche.World
	for i := range worlds {
		a, err := app.New(app.Config{})
		must(err)
		defer a.Close()
		worlds[i] = a.World
	}
	fresh, loaded := worlds[0], worlds[1]
	hero, button := spawnEveryBuiltIn(t, fresh)
	if *writeFixture {
		save, err := fresh.Save("")
		must(err)
		must(save.WriteFile(path))
	}
	loaded.Register(arche.TypeOf[app.Owner]())
	save, err := arche.ReadSave(path)
	must(err)
	must(loaded.Load(save))
	if d, differ := fresh.Diff(loaded); differ {
		t.Fatal(d)
	}

	sprite, _ := arche.Get[gpu.Sprite](loaded, hero)
	want, _ := arche.Get[gpu.Sprite](fresh, hero)
	want.Image = loaded.Name("hero.png")
	if sprite != want || arche.Resource[gpu.View](loaded).Camera != hero {
		t.Errorf("the sprite is %+v, want %+v, and the view is %+v", sprite, want, arche.Resource[gpu.View](loaded))
	}
	wantLoaded[gpu.Order](t, fresh, loaded, hero)
	wantLoaded[gpu.Camera](t, fresh, loaded, hero)
	wantLoaded[gpu.Anchor](t, fresh, loaded, hero)
	wantLoaded[gpu.Crop](t, fresh, loaded, hero)
	wantLoaded[ui.Label](t, fresh, loaded, button)
	wantLoaded[ui.Box](t, fresh, loaded, button)
}

// wantLoaded compares presentation, which Diff does not see.
func wantLoaded[T comparable](t *testing.T, fresh, loaded *arche.World, e arche.Entity) {
	t.Helper()
	want, _ := arche.Get[T](fresh, e)
	if got, ok := arche.Get[T](loaded, e); !ok || got != want {
		t.Errorf("loaded %+v, want %+v", got, want)
	}
}

func TestANewProcessKnowsEveryBuiltInTypeThatASaveHolds(t *testing.T) {
	w := start(t, app.Config{World: arche.Config{Warn: func(err error) {
		if strings.Contains(err.Error(), "World.Register") {
			t.Error(err)
		}
	}}}).World
	hero, button := spawnEveryBuiltIn(t, w)
	w.Add(button, arche.With(gpu.Screen{}))
	w.Step()
	sim.DisableTree(w, sim.CloneTree(w, hero))
	sim.DisableTree(w, w.Spawn(arche.With(sim.At(0, 0))))
	save, err := w.Save("")
	if err == nil {
		err = start(t, app.Config{}).World.Load(save)
	}
	if err != nil {
		t.Error(err)
	}
}
