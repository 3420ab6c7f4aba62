package app_test

import (
	"slices"
	"testing"
	"time"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/internal/memtest"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

func enabled(w *arche.World) (names []string) {
	for s := range w.Systems {
		if s.Enabled {
			names = append(names, s.Name)
		}
	}
	return names
}

func position(w *arche.World, e arche.Entity) geom.Vec3 {
	t, _ := arche.Get[sim.Transform](w, e)
	return t.Position
}

// spawnFaller spawns a visible body that falls, with a child 10 to its right.
func spawnFaller(t *testing.T, w *arche.World, x float32) (body, child arche.Entity) {
	t.Helper()
	sprite := gpu.Sprite{Image: w.Name(atlas.White)}
	body = w.Spawn(arche.With(sim.At(x, 0)), arche.With(sim.Velocity{}), arche.With(sim.RigidBody{Mass: 1, Gravity: true}),
		arche.With(interp.History{}), arche.With(sprite))
	child = w.Spawn(arche.With(sim.At(10, 0)), arche.With(sprite))
	if err := sim.Attach(w, child, body, sim.KeepLocal); err != nil {
		t.Fatal(err)
	}
	return body, child
}

func TestNewAppRunsTheDefaultSystemsInTheDocumentedOrder(t *testing.T) {
	want := []string{
		"input-tick", "ui-handlers", "gravity", "motion", "paths", "hierarchy", "collision", "animation", "record",
		"sample", "camera", "input-pointer", "ui-layout", "ui-pointer", "draw", "audio", "input-frame",
	}
	got := slices.DeleteFunc(enabled(start(t, app.Config{}).World), func(name string) bool { return !slices.Contains(want, name) })
	if !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestSceneEnablesExactlyItsSystemsAndClearRestoresTheDefaults(t *testing.T) {
	a := start(t, app.Config{})
	defaults := enabled(a.World)
	count(t, a)
	if err := a.World.EnableOnly("count", "hierarchy"); err != nil {
		t.Fatal(err)
	}
	if got := enabled(a.World); !slices.Equal(got, []string{"hierarchy", "count"}) {
		t.Errorf("the scene runs %v", got)
	}
	a.Clear()
	if !slices.Equal(enabled(a.World), defaults) {
		t.Errorf("Clear left %v, want %v", enabled(a.World), defaults)
	}
}

func TestOneNameStopsPhysicsAndLeavesTheHierarchyRunning(t *testing.T) {
	w := start(t, app.Config{}).World
	body, child := spawnFaller(t, w, 0)
	if err := w.SetEnabled("physics", false); err != nil {
		t.Fatal(err)
	}
	arche.Edit[sim.Transform](w, body).Position.X = 5
	w.Step()
	if position(w, body) != geom.XY(5, 0) || position(w, child) != geom.XY(15, 0) {
		t.Errorf("the body is at %v and its child at %v", position(w, body), position(w, child))
	}
}

func TestOneCallGivesABareWorldAPhysicsStep(t *testing.T) {
	w := arche.NewWorld(arche.Config{TickRate: 10})
	defer w.Close()
	if err := w.AddSystems(app.Physics()...); err != nil {
		t.Fatal(err)
	}
	_, child := spawnFaller(t, w, 0)
	w.Step()
	if position(w, child).Sub(geom.XY(10, 9.8)).Len() > 1e-4 {
		t.Errorf("after a tenth of a second the child is at %v", position(w, child))
	}
}

func TestSixHundredTicksHashAlikeAtZeroOneAndThreeFramesATick(t *testing.T) {
	var hashes []uint64
	for _, frames := range []time.Duration{0, 1, 3} {
		a, win := windowed(t)
		win.user = func(l *input.Latch) { l.Frame.Pointer.X++ }
		for x := range 20 {
			body, _ := spawnFaller(t, a.World, float32(x))
			a.World.Add(body, arche.With(gpu.Camera{Zoom: 2, Smoothing: 3}))
			arche.Resource[gpu.View](a.World).Camera = body
		}
		for a.World.Tick() < 600 {
			if frames == 0 {
				a.World.Step()
			} else {
				a.Update(oneTick/frames + 1)
			}
		}
		hashes = append(hashes, a.World.Hash())
	}
	if len(slices.Compact(hashes)) != 1 {
		t.Errorf("hashes %x", hashes)
	}
}

func TestPointerReachesTheTickAsAWorldPosition(t *testing.T) {
	a, win := windowed(t)
	view := arche.Resource[gpu.View](a.World)
	view.Center, view.Zoom = geom.Vec2{X: 1000, Y: 2000}, 2
	win.user = func(l *input.Latch) { l.Frame.Pointer = geom.Vec2{X: 120, Y: 10} }
	a.Update(oneTick)
	a.Update(oneTick)
	if got := arche.Resource[input.State](a.World).World; got != (geom.Vec2{X: 1010, Y: 1980}) {
		t.Errorf("the pointer is at %v", got)
	}
}

func TestSteadyUpdatesAllocateNothing(t *testing.T) {
	a, win := windowed(t)
	count(t, a)
	spawnFaller(t, a.World, 0)
	arche.Resource[input.Bindings](a.World).Bind("jump", input.KeySpace)
	win.user = func(l *input.Latch) { l.Type('x'); l.Set(input.KeySpace, float32(win.polls%2)) }
	for range 10 {
		a.Update(oneTick)
	}
	memtest.Steady(t, 100, func() { a.Update(oneTick) })
}

// fence is a gpu.Lens that lets the camera go no further right than 10.
type fence struct{}

func (fence) Aim(center geom.Vec2, zoom float32) (geom.Vec2, float32) {
	return geom.Vec2{X: min(center.X, 10), Y: center.Y}, zoom
}

func TestLensReachesTheCamera(t *testing.T) {
	a := start(t, app.Config{Lens: fence{}})
	view := arche.Resource[gpu.View](a.World)
	view.Camera = a.World.Spawn(arche.With(sim.At(500, 7)), arche.With(gpu.Camera{Zoom: 1}))
	a.Update(oneTick)
	if view.Center != (geom.Vec2{X: 10, Y: 7}) {
		t.Errorf("the view is at %v", view.Center)
	}
}
