package ui_test

import (
	"slices"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/ui"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

// screen is the parent of roots.
var screen arche.Entity

// A rig is a world with a UI, an 800×600 view in memory and a mouse.
type rig struct {
	*arche.World
	t        testing.TB
	backend  *gpu.Headless
	latch    *input.Latch
	warnings []string
}

func newRig(t testing.TB) *rig {
	r := &rig{t: t, backend: &gpu.Headless{Width: 800, Height: 600}}
	r.World = arche.NewWorld(arche.Config{Warn: func(err error) { r.warnings = append(r.warnings, err.Error()) }})
	t.Cleanup(r.Close)
	systems := slices.Concat(input.Systems(), interp.Systems(), ui.Systems(), gpu.Systems(gpu.Config{Backend: r.backend}))
	if err := r.AddSystems(append(systems, sim.HierarchySystem())...); err != nil {
		t.Fatal(err)
	}
	r.latch = arche.Resource[input.Latch](r.World)
	r.latch.Frame.Pointer = geom.Vec2{X: -1, Y: -1}
	return r
}

func (r *rig) frame() { r.Frame(1.0/60, 0) }

func (r *rig) spawn(parent arche.Entity, values ...arche.Value) arche.Entity {
	return ui.Spawn(r.World, parent, values...)
}

func (r *rig) box(e arche.Entity) ui.Box { return get[ui.Box](r, e) }

func get[T any](r *rig, e arche.Entity) T {
	r.t.Helper()
	component, ok := arche.Get[T](r.World, e)
	if !ok {
		r.t.Fatalf("%v has no %T", e, component)
	}
	return component
}

func (r *rig) wantRect(e arche.Entity, x, y, width, height float32) {
	r.t.Helper()
	if got, want := r.box(e).Rect(), (gpu.Rect{X: x, Y: y, Width: width, Height: height}); got != want {
		r.t.Errorf("the box is at %v, want %v", got, want)
	}
}

// mouse makes a frame with the pointer at (x, y), after the left button has gone to each state.
func (r *rig) mouse(x, y float32, states ...float32) {
	r.latch.Frame.Pointer = geom.Vec2{X: x, Y: y}
	for _, state := range states {
		r.latch.Set(input.MouseLeft, state)
	}
	r.frame()
}

const down, up = 1, 0

// handler returns the name of a handler and the count of its calls.
func (r *rig) handler(name string) (arche.Name, *int) {
	calls := new(int)
	ui.Handle(r.World, name, func(*arche.World, arche.Entity) { *calls++ })
	return r.Name(name), calls
}

func at(x, y, width, height float32) arche.Value {
	return arche.With(ui.Box{X: x, Y: y, Width: width, Height: height})
}
