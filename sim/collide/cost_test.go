package collide_test

import (
	"runtime"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/internal/memtest"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

func probedWorld(t *testing.T, workers int, sleepless bool) (*world, *collide.Probe) {
	systems, probe := collide.ProbedSystems(sleepless)
	return worldWith(t, workers, systems...), probe
}

// heapBytes returns how many are in use, and how many have ever been taken.
func heapBytes() (live, total float64) {
	var m runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&m)
	return float64(m.HeapAlloc), float64(m.TotalAlloc)
}

func TestHeapTakesBoundedMemoryAndGivesItBack(t *testing.T) {
	for _, n := range []int{1000, 10_000}[:sized(1, 2)] {
		w := quietWorld(t, 2)
		var heap []arche.Entity
		for range n {
			heap = append(heap, w.body(0, 0, collide.Circle(8)))
		}
		before, taken := heapBytes()
		w.steps(20)
		peak, total := heapBytes()
		for i, e := range heap { // since the larger would take a minute to spread
			w.Add(e, arche.With(sim.At(float32(i%100)*15.9, float32(i/100)*20)))
		}
		w.steps(250)
		after, _ := heapBytes()
		t.Logf("%d bodies: %.1f MB taken, %.1f held, and %.1f at last", n, (total-taken)/1e6, (peak-before)/1e6, (after-before)/1e6)
		if peak-before > float64(20e6+10_000*n) || after-before > float64(2000*n) {
			t.Error("too much")
		}
		runtime.KeepAlive(w)
	}
}

// burstMemory returns what collision holds for n colliders, and after all but 100 have been switched off.
func burstMemory(t *testing.T, workers, n int) (peak, after float64) {
	w := quietWorld(t, workers)
	var all []arche.Entity
	for i := range n {
		c := collide.Circle(8)
		c.Layer, c.Solid = uint8(i%2), 1
		x, y := float32(i%500)*15.9, float32(i/500)*15.9
		if i%3 == 0 {
			all = append(all, w.fixed(x, y, c))
		} else {
			all = append(all, w.body(x, y, c))
		}
	}
	before, _ := heapBytes()
	w.steps(2)
	peak, _ = heapBytes()
	for _, e := range all[100:] { // which leaves the store's own memory as it is
		w.collider(e).Off = true
	}
	w.steps(180)
	after, _ = heapBytes()
	runtime.KeepAlive(all)
	if workers == 2 {
		w.steps(300)
		memtest.None(t, func() { w.steps(300) })
	}
	return peak - before, after - before
}

func TestMemoryComesBackAfterABurstAndDoesNotMultiplyByTheWorkers(t *testing.T) {
	n := sized(60_000, 300_000)
	peak, after := burstMemory(t, 2, n)
	many, _ := burstMemory(t, 64, n)
	t.Logf("%d colliders hold %.1f MB, or %.1f on 64 workers, and %.1f three seconds after", n, peak/1e6, many/1e6, after/1e6)
	if after > peak/10 || many > peak+6e6 {
		t.Error("too much")
	}
}

func TestFastBodyPaysForItsPathAndNotItsArea(t *testing.T) {
	edges := func(x, y float32) int {
		w, probe := probedWorld(t, 2, false)
		for i := range 100 * 100 {
			w.fixed(float32(i%100)*16, float32(i/100)*16, collide.Collider{Size: geom.XY(16, 16), Trigger: collide.All, Silent: true})
		}
		w.body(8, 8, collide.Circle(2), moving(60*x, 60*y), fast())
		w.Step()
		if w.contacts.Len() < 88 {
			t.Fatalf("it crossed only %d tiles", w.contacts.Len())
		}
		return probe.Edges()
	}
	if straight, diagonal := edges(1414, 0), edges(1000, 1000); diagonal > 3*straight {
		t.Errorf("%d edges on the diagonal, and %d along an axis", diagonal, straight)
	}
}

func TestBulletsThatCrossALevelInATickTakeMemoryOnlyForWhatTheyTouch(t *testing.T) {
	w := quietWorld(t, 1)
	for i := range 200 * 200 {
		w.fixed(float32(i%200)*16, float32(i/200)*16, collide.Collider{Size: geom.XY(16, 16), Trigger: collide.All, Silent: true})
	}
	w.Step()
	for i := range 20 {
		w.body(8, 8+19*float32(i), collide.Circle(2), moving(60*10_000, 60*10_000), fast())
	}
	taken := memtest.Taken(w.Step)
	if touched := w.contacts.Len(); touched < 20*170 || taken > 20<<20 {
		t.Errorf("%d kB were taken for %d contacts", taken>>10, touched)
	}
}

func TestRestoreIndexesWallsAgainOnlyIfTheyDiffer(t *testing.T) {
	w, probe := probedWorld(t, 2, false)
	w.tiles(0, 0, 60, 60)
	door := w.wall(-40, 0, -30, 10)
	w.fixed(-35, 5, rect(2, 2), moving(0, 0))
	w.Step()
	var snapshot arche.Snapshot
	if err := w.Snapshot(&snapshot); err != nil {
		t.Fatal(err)
	}
	for _, moved := range []bool{false, true, false} {
		if moved {
			w.Add(door, arche.With(sim.At(-90, 0)))
		}
		w.Step()
		w.Restore(&snapshot)
		w.Step()
		w.expectContacts(1)
		if probe.Reindexed() != moved {
			t.Fatalf("moved %v, but indexed again %v", moved, probe.Reindexed())
		}
	}
}
