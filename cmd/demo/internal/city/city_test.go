package city

import (
	"fmt"
	"slices"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/internal/memtest"
	"example.com/throng/internal/testenv"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/input"
)

func TestEveryAgentAskedForIsMade(t *testing.T) {
	for _, n := range []int{1, 99, town, 40_001} {
		g := newGame(t, n, 2)
		g.play(period)
		s := stats(g.World)
		if made, counted := len(all[agent](g)), s["pedestrians"]+s["animals"]+s["cars"]+s["carriages"]; made != n || counted != int64(n) {
			t.Errorf("asked for %d agents: %d were made and %d counted", n, made, counted)
		}
	}
}

func TestAgentsShareSixteenGroupsEvenlyAndShareTheirPaths(t *testing.T) {
	g := newGame(t, town, 1)
	var sizes [period]int
	for _, e := range all[agent](g) {
		group := get[arche.Group](g, e)
		if group.Period != 16 {
			t.Fatalf("%v has period %d", e, group.Period)
		}
		sizes[group.Phase]++
	}
	if least, most := slices.Min(sizes[:]), slices.Max(sizes[:]); most-least > town/period/20 {
		t.Errorf("the groups are uneven: %v", sizes)
	}
	if paths := len(all[sim.Path](g)); paths > town/40 {
		t.Errorf("%d agents have %d paths", town, paths)
	}
}

func TestOnlyTheDueGroupMoves(t *testing.T) {
	g := newGame(t, village, 1)
	agents := all[agent](g)
	before := make([]sim.Transform, len(agents))
	for range period {
		for i, e := range agents {
			before[i] = get[sim.Transform](g, e)
		}
		g.step(1)
		moved := 0
		for i, e := range agents {
			if get[sim.Transform](g, e) != before[i] {
				moved++
				if !get[arche.Group](g, e).Due(g.World.Tick()) {
					t.Fatalf("%v moved out of turn on tick %d", e, g.World.Tick())
				}
			}
		}
		if moved < village/period/2 {
			t.Errorf("only %d agents moved on tick %d", moved, g.World.Tick())
		}
	}
}

func TestHashIsTheSameOnAnyWorkersAndAtAnyFrameRate(t *testing.T) {
	const ticks = 150
	want := newGame(t, town, 1)
	want.step(ticks)
	for _, workers := range []int{2, 5} {
		g := newGame(t, town, workers)
		g.tap(input.Key0)
		g.play(ticks - 2)
		if d, differ := g.World.Diff(want.World); differ || g.World.Hash() != want.World.Hash() {
			t.Errorf("on %d workers: %v", workers, d)
		}
	}
}

func TestHashIsTheSameAcrossASaveAndLoad(t *testing.T) {
	g := newGame(t, town, 1)
	g.play(101)
	loaded := g.reloaded(3)
	for _, ticks := range []int{0, 200} {
		g.step(ticks)
		loaded.play(ticks)
		if d, differ := loaded.World.Diff(g.World); differ || loaded.World.Hash() != g.World.Hash() {
			t.Fatalf("%d ticks after the load: %v", ticks, d)
		}
	}
}

func TestSteadyFramesAllocateNothing(t *testing.T) {
	g := newGame(t, village, 2)
	g.click(g.first(cab))
	for _, key := range []input.Button{input.Key1, input.Key0} {
		g.tap(key)
		// An image's first showing may allocate, so the same stretch is played twice.
		var start arche.Snapshot
		g.play(90)
		check(t, g.World.Snapshot(&start))
		g.play(8 * period)
		g.World.Restore(&start)
		memtest.Steady(t, 1, func() { g.play(4 * period) })
	}
}

func TestAMillionAgentsRun(t *testing.T) {
	testenv.Long(t)
	g := newGame(t, 1_000_000, 0)
	agents := all[agent](g)
	last := agents[len(agents)-1]
	arche.Edit[routine](g.World, last).Pace = 1
	was := g.position(last)
	g.step(period - 1)
	g.play(1)
	if len(agents) != 1_000_000 || g.position(last) == was || !get[interp.Pose](g, last).Position.Finite() {
		t.Errorf("there are %d agents, and the last went from %v to %v", len(agents), was, g.position(last))
	}
}

// BenchmarkFrame times a tick and a frame, and reports what each system took of them.
func BenchmarkFrame(b *testing.B) {
	for _, n := range []int{200_000, 1_000_000} {
		for _, view := range []string{"street", "city"} {
			b.Run(fmt.Sprintf("n=%d/view=%s", n, view), func(b *testing.B) {
				g := newGame(b, n, 0)
				if view == "city" {
					g.latch.Set(input.Key0, 1)
					g.World.Frame(10, 0)
				}
				g.play(period)
				before := slices.Collect(g.World.Systems)
				for b.Loop() {
					g.play(1)
				}
				for i, s := range slices.Collect(g.World.Systems) {
					if ms := (s.Total - before[i].Total).Seconds() * 1000 / float64(b.N); ms > 0.1 {
						b.ReportMetric(ms, s.Name+"-ms")
					}
				}
			})
		}
	}
}
