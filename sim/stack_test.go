package sim_test

import (
	"fmt"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/internal/stacktest"
	"example.com/throng/sim"
)

func TestStackDepthsLeaveClonedTreesWhole(t *testing.T) {
	type sevens [4]int64
	stacktest.AtEveryDepth(t, func() func() error {
		w := arche.NewWorld(arche.Config{Workers: 1})
		other := w.Spawn(arche.With(sim.At(0, 0)))
		return func() error {
			if got, _ := arche.Get[sevens](w, sim.CloneTree(w, other, arche.With(sevens{7, 7, 7, 7}))); got != (sevens{7, 7, 7, 7}) {
				return fmt.Errorf("it holds %v", got)
			}
			return nil
		}
	})
}
