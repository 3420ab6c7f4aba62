package city

import (
	"fmt"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/interp"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

// A watcher follows every drawn position from frame to frame.
type watcher struct {
	at, moved map[arche.Entity]geom.Vec3
}

func newWatcher() *watcher {
	return &watcher{map[arche.Entity]geom.Vec3{}, map[arche.Entity]geom.Vec3{}}
}

// fastest returns the highest speed that an entity's rules allow. Pantographs go with the trains.
func fastest(g game, e arche.Entity) float32 {
	a, ok := arche.Get[agent](g.World, e)
	if !ok {
		a.Kind = carriage
	}
	return [kinds]float32{person: topSpeed, dog: 5.2, pigeon: 5.8, car: 11.5, bus: 11.5, cab: trainCruise, carriage: trainCruise}[a.Kind]
}

// watch draws frames at three to the tick. It returns an error if anything goes further in one than
// its speed allows, or changes its pace abruptly, which would show a jump too small for the first check.
func (w *watcher) watch(g game, ticks int) error {
	const frame = 1.0 / 180
	entities := all[interp.Pose](g)
	for range 3 * ticks {
		g.Update(tickTime / 3)
		for _, e := range entities {
			now := g.drawn(e)
			if was, seen := w.at[e]; seen {
				move, limit := now.Sub(was), fastest(g, e)*frame
				if !(move.Len() <= 1.25*limit) {
					return fmt.Errorf("tick %d: %v jumped %v m, and its top speed covers %v", g.World.Tick(), e, move.Len(), limit)
				}
				if last, seen := w.moved[e]; seen && move.Sub(last).Len() > 0.2*limit {
					return fmt.Errorf("tick %d: %v moved by %v and then by %v", g.World.Tick(), e, last, move)
				}
				w.moved[e] = move
			}
			w.at[e] = now
		}
	}
	return nil
}

// travel returns the mean distance that was drawn in the last frame.
func (w *watcher) travel() (mean float32) {
	for _, move := range w.moved {
		mean += move.Len() / float32(len(w.moved))
	}
	return mean
}

func TestDrawnPositionsNeverJumpAcrossGroupBoundaries(t *testing.T) {
	g, ticks := newGame(t, village, 2), 20*period
	if testing.Short() {
		ticks = 4 * period
	}
	w := newWatcher()
	check(t, w.watch(g, ticks))
	g.step(20 * 60) // to where cars queue and trains pull away
	w = newWatcher()
	check(t, w.watch(g, ticks))
	if speed := w.travel() * 180; speed < 1 {
		t.Errorf("agents are drawn moving at only %v m/s", speed)
	}
}

func TestWithoutInterpolationDrawnPositionsDoJump(t *testing.T) {
	g := newGame(t, village, 1)
	g.tap(input.KeyI)
	if newWatcher().watch(g, 2) == nil {
		t.Error("the watcher saw no jump")
	}
}

func TestMotionGoesOnSmoothlyAfterALoad(t *testing.T) {
	g := newGame(t, village, 1)
	for _, ticks := range []int{3, 700, 9} { // before some groups' first step, and at different phases
		g.play(ticks)
		loaded := g.reloaded(2)
		loaded.Update(0)
		// The past is made up from the latest velocity, so only those that were changing pace are off.
		var mean float32
		entities := all[interp.Pose](g)
		for _, e := range entities {
			off := loaded.drawn(e).Sub(g.drawn(e)).Len()
			mean += off / float32(len(entities))
			if off > 0.7 {
				t.Fatalf("tick %d: %v is drawn %v m from where it was before the save", g.World.Tick(), e, off)
			}
		}
		if mean > 0.02 {
			t.Errorf("tick %d: on average, agents are drawn %v m from where they were", g.World.Tick(), mean)
		}

		w := newWatcher()
		for _, e := range entities {
			w.at[e] = loaded.drawn(e)
		}
		check(t, w.watch(loaded, 1))
		if speed := w.travel() * 180; speed < 1 {
			t.Errorf("straight after the load, agents are drawn moving at only %v m/s", speed)
		}
		check(t, w.watch(loaded, 4*period))
	}
}
