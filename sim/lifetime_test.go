package sim_test

import (
	"math"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/sim"
)

func TestALifetimeEndsOnItsTickAndTakesTheFamily(t *testing.T) {
	for seconds, want := range map[float64]int64{-1: 1, 0: 1, 0.05: 3, 0.051: 4, 1: 60, 600: 36_000, math.NaN(): 1} {
		w := arche.NewWorld(arche.Config{Workers: 1})
		t.Cleanup(w.Close)
		if err := w.AddSystems(sim.LifetimeSystem()); err != nil {
			t.Fatal(err)
		}
		parent, child := w.Spawn(arche.With(sim.At(0, 0)), arche.With(sim.Lifetime{Seconds: seconds})), w.Spawn(arche.With(sim.At(0, 0)))
		if err := sim.Attach(w, child, parent, sim.KeepLocal); err != nil {
			t.Fatal(err)
		}
		for w.Alive(parent) && w.Tick() <= want {
			w.Step()
		}
		if w.Tick() != want || w.Len() != 0 {
			t.Errorf("%v seconds end on tick %d and leave %d entities, want tick %d", seconds, w.Tick(), w.Len(), want)
		}
	}
}
