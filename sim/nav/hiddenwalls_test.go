package nav_test

import (
	"image"
	"strings"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/nav"
)

func TestADebugBuildWarnsOfWallsInAnotherMap(t *testing.T) {
	pillared := room(8, 8)
	pillared.Set(0, image.Pt(4, 4), wall)
	for name, other := range map[string]struct {
		values []arche.Value
		warns  bool
	}{
		"a pillar":       {[]arche.Value{arche.With(sim.At(0, 0)), arche.With(pillared)}, arche.Debug},
		"the same walls": {[]arche.Value{arche.With(sim.At(0, 0)), arche.With(room(8, 8))}, false},
		"the next room":  {[]arche.Value{arche.With(sim.At(8*cellSize, 0)), arche.With(pillared)}, false},
	} {
		s := newScene(t, 1, room(8, 8), center(6, 6))
		s.Spawn(other.values...)
		s.Spawn(arche.With(sim.AtPoint(center(1, 1))), arche.With(sim.Velocity{}), arche.With(nav.Agent{Goal: s.goal, Speed: speed}))
		s.Step()
		if warned := strings.Contains(strings.Join(s.warnings, "\n"), "put all walls in one map"); warned != other.warns {
			t.Errorf("%s gives the warnings %q", name, s.warnings)
		}
	}
}
