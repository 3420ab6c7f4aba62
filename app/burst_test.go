package app_test

import (
	"testing"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/internal/memtest"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

func TestMemoryComesBackWhenABurstOfSpritesEndsAndThenNothingIsAllocated(t *testing.T) {
	if arche.Debug || testing.Short() {
		t.Skip("debug checks and the race detector allocate")
	}
	a := start(t, app.Config{})
	w, random := a.World, a.World.Rand()
	updates(a, 1)
	before := memtest.Heap()
	all := make([]arche.Entity, 300_000)
	for i := range all {
		all[i] = w.Spawn(arche.With(sim.At(random.Range(-600, 600), random.Range(-350, 350))), arche.With(sim.Velocity{Linear: geom.XY(1, 0)}),
			arche.With(sim.RigidBody{Mass: 1}), arche.With(collide.Circle(0.5)), arche.With(interp.History{}), arche.With(gpu.Sprite{Image: w.Name(atlas.White)}))
	}
	updates(a, 3)
	peak := memtest.Heap() - before
	for i, e := range all {
		if i%3000 != 2999 { // the survivors have indexes all over
			w.Despawn(e)
		}
	}
	updates(a, 300)
	kept := memtest.Heap() - before
	t.Logf("%d MB fell to %d MB", peak>>20, kept>>20)
	if kept > peak/4 {
		t.Errorf("%d of %d bytes are kept", kept, peak)
	}
	memtest.None(t, func() { updates(a, 600) })
}
