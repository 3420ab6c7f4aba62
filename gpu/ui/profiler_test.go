package ui_test

import (
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu/ui"
	"example.com/throng/sim/input"
)

func TestTheProfilersKeyShowsItWithoutChangingTheHash(t *testing.T) {
	with, without := newRig(t), newRig(t)
	arche.Resource[ui.Profiler](with.World).Key = input.KeyF3
	for i, wantShown := range []bool{true, false} {
		for _, r := range []*rig{with, without} {
			r.latch.Set(input.KeyF3, down)
			r.latch.Set(input.KeyF3, up)
			for range 3 {
				r.Step()
				r.frame()
			}
		}
		if shown := len(with.backend.Quads) > 0; shown != wantShown || len(without.backend.Quads) > 0 {
			t.Errorf("after %d presses there are %d quads, and %d with no key set", i+1, len(with.backend.Quads), len(without.backend.Quads))
		}
		if with.Hash() != without.Hash() {
			t.Error("the profiler changed the hash")
		}
	}
}
