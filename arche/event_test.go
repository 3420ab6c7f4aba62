package arche_test

import (
	"slices"
	"testing"

	"example.com/throng/arche"
)

func listener(name string, phase arche.Phase, heard *[]int64) arche.System {
	return arche.System{Name: name, Phase: phase, Setup: func(s *arche.Scope) arche.Job {
		pings := arche.Listen[ping](s)
		return func(*arche.Chunk) {
			for _, p := range pings.Events() {
				*heard = append(*heard, p.N)
			}
		}
	}}
}

func TestEveryReaderSeesEachEventOnceWhateverTheTicksInAFrame(t *testing.T) {
	var early, late, drawn []int64
	w := newWorld(t, 2, listener("early", arche.Input, &early), listener("late", arche.Upkeep, &late), listener("drawn", arche.Output, &drawn),
		arche.System{Name: "send", Setup: func(s *arche.Scope) arche.Job {
			pings := arche.Emit[ping](s)
			return func(c *arche.Chunk) { pings.Send(c, ping{c.Tick()}) }
		}})
	for _, ticks := range []int{0, 5, 0, 0, 1, 2} {
		steps(w, ticks)
		w.Frame(0, 0)
	}
	all := []int64{1, 2, 3, 4, 5, 6, 7, 8}
	want(t, "heard", [][]int64{early, late, drawn}, [][]int64{all[:7], all, all})

	steps(w, 1000)
	w.Frame(0, 0)
	want(t, "a backlog builds with no frames", len(drawn) > 100, false)
}

func TestEventsAndCommandsArriveInChunkOrder(t *testing.T) {
	const n = 20_000
	var heard []int64
	w := newWorld(t, 8, listener("hear", arche.Upkeep, &heard), arche.System{Name: "send", Setup: func(s *arche.Scope) arche.Job {
		q, pings, later := s.Query(), arche.Emit[ping](s), arche.Defer(s)
		nums := arche.Read[num](q)
		arche.Grain(q, 50)
		each := func(c *arche.Chunk) {
			for _, v := range nums.In(c) {
				pings.Send(c, ping(v))
				later.Spawn(c, arche.With(ping(v)))
			}
		}
		return func(c *arche.Chunk) {
			pings.Send(c, ping{-1})
			q.Run(each)
			pings.Send(c, ping{n})
		}
	}})
	spawnNumbered(w, n)
	w.Step()
	want(t, "events", []any{len(heard), slices.IsSorted(heard)}, []any{n + 2, true})
	for i := range n {
		want(t, "spawned", arche.Edit[ping](w, arche.EntityFromBits(uint64(n+1+i)<<32|1)).N, int64(i))
	}
}

func TestTwoDespawnsAndAnAddInOneTick(t *testing.T) {
	var e arche.Entity
	command := func(name string, give func(*arche.Chunk, arche.Commands)) arche.System {
		return arche.System{Name: name, Setup: func(s *arche.Scope) arche.Job {
			later := arche.Defer(s)
			return func(c *arche.Chunk) { give(c, later) }
		}}
	}
	despawn := func(c *arche.Chunk, later arche.Commands) {
		later.Despawn(c, e)
		later.Spawn(c, arche.With(num{}))
	}
	w := newWorld(t, 4, command("a", despawn), command("b", despawn), command("c", func(c *arche.Chunk, later arche.Commands) {
		later.Add(c, e, arche.With(tag{}))
		later.Do(c, e, func(*arche.World, arche.Entity) { t.Error("ran for a dead entity") })
	}))
	despawns := 0
	arche.OnDespawn(w, func(*arche.World, arche.Entity) { despawns++ })
	e = w.Spawn()
	w.Step()
	want(t, "despawns, entities, tags", []int{despawns, w.Len(), with[tag](w).Len()}, []int{1, 2, 0})
}

func TestFloatSumsAreTheSameOnAnyWorkerCount(t *testing.T) {
	sum := func(workers int) float32 {
		w := newWorld(t, workers, arche.System{Name: "weigh", Setup: func(s *arche.Scope) arche.Job {
			arche.Require[num](s)
			total := arche.Reduce(s, func(total *mass, part float32) { total.Kg += part })
			scratch := arche.PerWorker[[]float32](s)
			return func(c *arche.Chunk) {
				parts := scratch.In(c)
				*parts = (*parts)[:0]
				for _, e := range c.Entities() {
					r := c.Rand(e)
					*parts = append(*parts, r.Range(0, 2))
				}
				for _, part := range *parts {
					total.Add(c, part)
				}
			}
		}})
		spawnNumbered(w, 30_000)
		w.Step()
		return arche.Resource[mass](w).Kg
	}
	one := sum(1)
	want(t, "mean is near 1", one > 29_700 && one < 30_300, true)
	want(t, "sums", []float32{sum(2), sum(16)}, []float32{one, one})
}

func TestSteadyTicksAllocateNothing(t *testing.T) {
	w := newWorld(t, 3, arche.System{Name: "hear", Setup: hear}, arche.System{Name: "churn", Setup: churn}, once("idle", func() {}))
	spawnNumbered(w, 10_000)
	steps(w, 300)
	want(t, "allocations", testing.AllocsPerRun(100, func() {
		w.Step()
		w.Frame(0, 0)
	}), 0)
}
