package ui_test

import (
	"fmt"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu/ui"
	"example.com/throng/internal/stacktest"
)

func TestStackDepthsLeaveSpawnedWidgetsWhole(t *testing.T) {
	type sevens [4]int64
	stacktest.AtEveryDepth(t, func() func() error {
		w := arche.NewWorld(arche.Config{Workers: 1})
		other := ui.Spawn(w, arche.Entity{})
		return func() error {
			if got, _ := arche.Get[sevens](w, ui.Spawn(w, other, arche.With(sevens{7, 7, 7, 7}))); got != (sevens{7, 7, 7, 7}) {
				return fmt.Errorf("it holds %v", got)
			}
			return nil
		}
	})
}
