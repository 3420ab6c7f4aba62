package arche_test

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/internal/memtest"
)

type (
	bounce struct{ Restitution float64 }
	body   struct{ Data [20]float32 }
)

func (bounce) Traits() arche.Traits { return arche.Shared }

type marker[T any] struct{}

func toggle[T any](w *arche.World, e arche.Entity) {
	if w.Has(e, arche.TypeOf[marker[T]]()) {
		w.Remove(e, arche.TypeOf[marker[T]]())
	} else {
		w.Add(e, arche.With(marker[T]{}))
	}
}

var fourteenTags = []func(*arche.World, arche.Entity){
	toggle[int], toggle[int8], toggle[int16], toggle[int32], toggle[int64], toggle[uint], toggle[uint8],
	toggle[uint16], toggle[uint32], toggle[uint64], toggle[bool], toggle[string], toggle[float32], toggle[float64],
}

func wantAtMost(t testing.TB, what string, got, most int64) {
	t.Helper()
	t.Logf("%s: %d", what, got)
	if got > most {
		t.Errorf("%s: got %d, want at most %d", what, got, most)
	}
}

func TestNewSharedValuesAndTagSetsAllTheTimeStayLevel(t *testing.T) {
	w, _ := listening(t, arche.System{Name: "watch", Setup: func(s *arche.Scope) arche.Job {
		arche.Read[body](s)
		return func(*arche.Chunk) {}
	}}, arche.System{Name: "asleep", Disabled: true, Setup: watcher})
	start, random := memtest.Heap(), w.Rand()
	wanderer := w.Spawn(arche.With(body{}))
	play := func(ticks int) int64 {
		for range ticks {
			for range 5 {
				w.Despawn(w.Spawn(arche.With(bounce{float64(random.Uint64())}), arche.With(body{}), arche.With(num{})))
				fourteenTags[random.IntN(14)](w, wanderer)
			}
			w.Step()
		}
		return memtest.Heap() - start
	}
	early := play(600)
	wantAtMost(t, "bytes after 3,000 values", early, 8<<20)
	wantAtMost(t, "bytes after 18,000", play(3000), early+early/4)
}

func TestThinTablesAreCheapAndAreFreed(t *testing.T) {
	w, heard := listening(t)
	start := memtest.Heap()
	for _, e := range spawnNumbered(w, 10_000, arche.With(body{})) {
		for _, toggle := range fourteenTags {
			if w.Rand().IntN(2) == 0 {
				toggle(w, e)
			}
		}
	}
	w.Step()
	wantAtMost(t, "bytes in use", memtest.Heap()-start, 40<<20)
	if arche.Debug {
		wantWarning(t, heard, "tables hold under 16 entities")
	}
	w.DespawnBatch(w.Query())
	steps(w, 240)
	wantAtMost(t, "bytes once they are empty", memtest.Heap()-start, 14<<20)
	runtime.KeepAlive(w)
}

// reaper despawns every entity whose num is not negative, and tells of each.
func reaper(s *arche.Scope) arche.Job {
	nums, later, pings := arche.Read[num](s), arche.Defer(s), arche.Emit[ping](s)
	return func(c *arche.Chunk) {
		for i, e := range c.Entities() {
			if nums.In(c)[i].N >= 0 {
				later.Add(c, e, arche.With(body{}))
				later.Despawn(c, e)
				pings.Send(c, ping{1})
			}
		}
	}
}

func reaping(t testing.TB, workers int) *arche.World {
	return newWorld(t, workers, arche.System{Name: "reap", Setup: reaper}, arche.System{Name: "hear", Setup: hear})
}

func TestMemoryComesBackAfterABurst(t *testing.T) {
	w := reaping(t, 2)
	start := memtest.Heap()
	w.SpawnBatch(300_000, arche.With(num{}), arche.With(body{}))
	w.SpawnBatch(100, arche.With(num{-1}), arche.With(body{}))
	w.Step()
	peak, hash := memtest.Heap()-start, w.Hash()
	var snapshot arche.Snapshot
	must(t, w.Snapshot(&snapshot))
	steps(w, 240)
	w.Restore(&snapshot)
	want(t, "hash", w.Hash(), hash)
	snapshot = arche.Snapshot{}
	wantAtMost(t, "percent kept", 100*(memtest.Heap()-start)/peak, 12)
	runtime.KeepAlive(w)
}

func TestFreedMemoryGoesBackToTheSystemUnasked(t *testing.T) {
	resident := func() int64 {
		var m runtime.MemStats
		runtime.ReadMemStats(&m)
		return int64(m.HeapSys - m.HeapReleased)
	}
	debug.FreeOSMemory()
	w, start := newWorld(t, 1), resident()
	w.SpawnBatch(500_000, arche.With(body{}))
	peak := resident() - start
	w.DespawnBatch(w.Query())
	steps(w, 240)
	w.Close() // waits for the collection
	wantAtMost(t, "percent still resident", 100*(resident()-start)/peak, 40)
	runtime.KeepAlive(w)
}

func TestRegularWavesSoonAllocateNothing(t *testing.T) {
	for _, period := range []int{1, 100, 600} {
		w := reaping(t, 2)
		wave := func() {
			w.SpawnBatch(20_000, arche.With(num{}), arche.With(body{}))
			steps(w, period)
		}
		for range 6 {
			wave()
		}
		memtest.None(t, func() {
			for range 6 {
				wave()
			}
		})
	}
}

func TestReservedRoomAndLentPointersAreKept(t *testing.T) {
	w := newWorld(t, 1)
	w.Reserve(50_000, arche.With(body{}))
	all := spawnNumbered(w, 200_000)
	for _, e := range all[1:] {
		w.Despawn(e)
	}
	lent := arche.Edit[num](w, all[0])
	steps(w, 500)
	lent.N = 7
	got, _ := arche.Get[num](w, all[0])
	want(t, "a write through the pointer", got.N, 7)
	memtest.None(t, func() {
		for range 50_000 {
			w.Spawn(arche.With(body{}))
		}
	})
}

func TestJobBuffersDoNotMultiplyByTheWorkers(t *testing.T) {
	held := func(workers int) int64 {
		start := memtest.Heap()
		w := reaping(t, workers)
		for range 3 {
			w.SpawnBatch(100_000, arche.With(num{}))
			w.Step()
		}
		return memtest.Heap() - start
	}
	two := held(2)
	wantAtMost(t, "bytes on 64 workers", held(64), two+two/4)
}

// Comparisons can't be counted from outside, so this counts bytes, and BenchmarkAddSystems times it.
func TestAddingSystemsOneByOneTakesLinearMemory(t *testing.T) {
	taken := func(n int) int64 {
		w := newWorld(t, 1, once("0", func() {}))
		return memtest.Taken(func() { addChain(t, w, n) })
	}
	wantAtMost(t, "ten times as many systems, in percent", 100*taken(500)/taken(50), 1500)
}

func addChain(t testing.TB, w *arche.World, n int) {
	for i := range n {
		s := once(fmt.Sprint(i+1), func() {})
		s.After = []string{fmt.Sprint(i)}
		must(t, w.AddSystems(s))
	}
	w.Step()
}

func BenchmarkAddSystems(b *testing.B) {
	for _, n := range []int{50, 500} {
		b.Run(fmt.Sprint("n=", n), func(b *testing.B) {
			for b.Loop() {
				w := arche.NewWorld(arche.Config{Workers: 1})
				must(b, w.AddSystems(once("0", func() {})))
				addChain(b, w, n)
			}
		})
	}
}

func TestWarningsThatAreAllDifferentStayLevel(t *testing.T) {
	w := arche.NewWorld(arche.Config{Workers: 1, Warn: func(error) {}})
	start := memtest.Heap()
	for i := range 100_000 {
		w.Warn(fmt.Errorf("entity %d is odd", i))
	}
	wantAtMost(t, "bytes", memtest.Heap()-start, 1<<20)
	w.Close()
}
