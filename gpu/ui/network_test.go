package ui_test

import (
	"testing"
	"time"

	"example.com/throng/arche"
	"example.com/throng/gpu/ui"
)

func TestTheProfilerShowsTheNetworkOnlyInAMatch(t *testing.T) {
	quads := func(network ui.Network) int {
		r := newRig(t)
		*arche.Resource[ui.Profiler](r.World) = ui.Profiler{Shown: true, Network: network}
		r.frame() // the first, whose times are all zero
		return len(r.backend.Quads)
	}
	figures := ui.Network{Ping: 123 * time.Millisecond, Rollback: 45, Stalls: 6}
	without := quads(figures)
	figures.Active = true
	if got, want := quads(figures)-without, len("ping,ms123"+"rolledback45"+"stalls6"); got != want {
		t.Errorf("the figures took %d quads, and have %d characters", got, want)
	}
}
