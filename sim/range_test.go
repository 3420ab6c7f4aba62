package sim_test

import (
	"strings"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// drift moves two bodies at 1 px/s for a minute, and returns how far they went.
func drift(t *testing.T, from float32, systems ...arche.System) (distance float32, warnings []string) {
	w := arche.NewWorld(arche.Config{Workers: 1, Warn: func(err error) { warnings = append(warnings, err.Error()) }})
	defer w.Close()
	if err := w.AddSystems(append(systems, sim.MotionSystem())...); err != nil {
		t.Fatal(err)
	}
	body := spawnAt(w, from, 0, arche.With(sim.Velocity{Linear: geom.XY(1, 0)}))
	w.Clone(body)
	for range 3600 {
		w.Step()
	}
	return get[sim.Transform](w, body).Position.X - from, warnings
}

func TestSlowMotionIsKeptWithinTheStatedRange(t *testing.T) {
	for _, from := range []float32{-131_072, 0, 10_000, 20_000, 40_000, 131_000} {
		if distance, warnings := drift(t, from, sim.HierarchySystem()); geom.Abs(distance-60) > 4.2 || len(warnings) > 0 {
			t.Errorf("from %v it went %v, with the warnings %q", from, distance, warnings)
		}
	}
}

func TestDebugBuildWarnsOnceBeyondTheStatedRange(t *testing.T) {
	for from, systems := range map[float32][]arche.System{300_000: nil, -1_000_000: {sim.HierarchySystem()}, 131_050: {sim.HierarchySystem()}} {
		_, warnings := drift(t, from, systems...)
		if warned := len(warnings) == 1 && strings.Contains(warnings[0], "131072 from the origin"); warned != arche.Debug {
			t.Errorf("from %v, in a debug build: %v, the warnings are %q", from, arche.Debug, warnings)
		}
	}
}
