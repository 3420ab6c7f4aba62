package sim_test

import (
	"testing"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// newWorld runs at one tick a second, so that speeds are distances.
func newWorld(t *testing.T) *arche.World {
	t.Helper()
	w := arche.NewWorld(arche.Config{Workers: 3, TickRate: 1})
	t.Cleanup(w.Close)
	if err := w.AddSystems(sim.HierarchySystem(), sim.PathSystem(), sim.MotionSystem(), sim.GravitySystem()); err != nil {
		t.Fatal(err)
	}
	return w
}

func attach(t *testing.T, w *arche.World, child, parent arche.Entity) arche.Entity {
	t.Helper()
	if err := sim.Attach(w, child, parent, sim.KeepLocal); err != nil {
		t.Fatal(err)
	}
	return child
}

func spawnAt(w *arche.World, x, y float32, values ...arche.Value) arche.Entity {
	return w.Spawn(append(values, arche.With(sim.At(x, y)))...)
}

func get[T any](w *arche.World, e arche.Entity) T {
	v, _ := arche.Get[T](w, e)
	return v
}

func wantNear(t *testing.T, what string, got, want geom.Vec3) {
	t.Helper()
	if !(got.Sub(want).Len() < 1e-3) {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func wantAt(t *testing.T, w *arche.World, e arche.Entity, x, y float32) {
	t.Helper()
	wantNear(t, "the position", get[sim.Transform](w, e).Position, geom.XY(x, y))
}

func wantFacing(t *testing.T, w *arche.World, e arche.Entity, x, y float32) {
	t.Helper()
	wantNear(t, "the heading", get[sim.Transform](w, e).Rotation.Rotate(geom.XY(1, 0)), geom.XY(x, y))
}
