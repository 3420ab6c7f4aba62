package bench

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"example.com/throng/arche"
)

func storeWorld(b *testing.B, systems ...arche.System) *arche.World {
	w := arche.NewWorld(arche.Config{})
	b.Cleanup(w.Close)
	if err := w.AddSystems(systems...); err != nil {
		b.Fatal(err)
	}
	return w
}

func having[T position | velocity](w *arche.World) *arche.Query {
	q := w.Query()
	arche.Require[T](q)
	return q
}

func wantCount(b *testing.B, got, want int) {
	if got != want {
		b.Fatalf("%d entities, want %d", got, want)
	}
}

type marker[T any] struct{}

// benchQuery deals n entities evenly over the given number of archetypes.
func benchQuery(b *testing.B, n, archetypes int) {
	w := storeWorld(b, arche.System{Name: "advance", Setup: func(s *arche.Scope) arche.Job {
		positions, velocities := arche.Write[position](s), arche.Read[velocity](s)
		return func(c *arche.Chunk) { advance(positions.In(c), velocities.In(c)) }
	}})
	markers := []arche.Value{
		arche.With(marker[int8]{}), arche.With(marker[int16]{}), arche.With(marker[int32]{}), arche.With(marker[int64]{}), arche.With(marker[bool]{}),
	}
	var all []arche.Entity
	for archetype := range archetypes {
		values := []arche.Value{arche.With(position{}), arche.With(velocity{1, 2})}
		for bit, m := range markers {
			if archetype>>bit&1 == 1 {
				values = append(values, m)
			}
		}
		all = append(all, w.SpawnBatch(n/archetypes, values...)...)
	}
	wantCount(b, len(all), n)
	runs := measure(b, n, w.Step)
	for _, e := range all {
		if p, _ := arche.Get[position](w, e); p.X != float64(runs) {
			b.Fatalf("x = %v after %d runs", p.X, runs)
		}
	}
}

func BenchmarkQuery(b *testing.B) {
	atSizes(b, func(b *testing.B, n int) { benchQuery(b, n, 1) }, 16_384, 1_000_000)
}

func BenchmarkQuery32(b *testing.B) {
	atSizes(b, func(b *testing.B, n int) { benchQuery(b, n, 32) }, 16_384)
}

func sumX(positions arche.Finder[position], entities []arche.Entity) (sum float64) {
	for _, e := range entities {
		sum += positions.Get(e).X
	}
	return sum
}

func BenchmarkRandom(b *testing.B) {
	atSizes(b, func(b *testing.B, n int) {
		w := storeWorld(b)
		entities := slices.Clone(w.SpawnBatch(n, arche.With(position{1, 2}), arche.With(velocity{})))
		rand.New(rand.NewPCG(1, 1)).Shuffle(n, func(i, j int) { entities[i], entities[j] = entities[j], entities[i] })
		positions := arche.Lookup[position](w.Query())
		measure(b, n, func() { wantCount(b, int(sumX(positions, entities)), n) })
	}, 16_384)
}

// measureBetween is measure for an operation that must be undone before it can be repeated. It
// reads the clock itself, since StopTimer stops the world and empties the caches.
func measureBetween(b *testing.B, n int, prepare, op func()) {
	prepare()
	op()
	var spent time.Duration
	b.ReportAllocs()
	for b.Loop() {
		prepare()
		start := time.Now()
		op()
		spent += time.Since(start)
	}
	b.ReportMetric(float64(spent)/float64(b.N), "ns/op")
	b.ReportMetric(float64(spent)/float64(b.N)/float64(n), "ns/entity")
}

func spawnBatch(w *arche.World, n int) []arche.Entity {
	return w.SpawnBatch(n, arche.With(position{1, 2}), arche.With(velocity{3, 4}))
}

func spawnEach(w *arche.World, n int) {
	for i := range n {
		w.Spawn(arche.With(position{float64(i), 2}), arche.With(velocity{3, 4}))
	}
}

func benchSpawn(b *testing.B, spawn func(w *arche.World, n int)) {
	atSizes(b, func(b *testing.B, n int) {
		w := storeWorld(b)
		all := having[velocity](w)
		measureBetween(b, n, func() { w.DespawnBatch(all) }, func() { spawn(w, n) })
		wantCount(b, all.Len(), n)
	}, 16_384)
}

func BenchmarkSpawn(b *testing.B) { benchSpawn(b, spawnEach) }

func BenchmarkSpawnBatch(b *testing.B) {
	benchSpawn(b, func(w *arche.World, n int) { spawnBatch(w, n) })
}

func benchDespawn(b *testing.B, despawn func(w *arche.World, all *arche.Query, entities []arche.Entity)) {
	atSizes(b, func(b *testing.B, n int) {
		w := storeWorld(b)
		all := having[position](w)
		var entities []arche.Entity
		measureBetween(b, n, func() { entities = spawnBatch(w, n) }, func() { despawn(w, all, entities) })
		wantCount(b, w.Len(), 0)
	}, 16_384)
}

func BenchmarkDespawn(b *testing.B) {
	benchDespawn(b, func(w *arche.World, _ *arche.Query, entities []arche.Entity) {
		for _, e := range entities {
			w.Despawn(e)
		}
	})
}

func BenchmarkDespawnBatch(b *testing.B) {
	benchDespawn(b, func(w *arche.World, all *arche.Query, _ []arche.Entity) { w.DespawnBatch(all) })
}

func BenchmarkAddRemove(b *testing.B) {
	atSizes(b, func(b *testing.B, n int) {
		w := storeWorld(b)
		entities, moving := w.SpawnBatch(n, arche.With(position{})), having[velocity](w)
		measure(b, n, func() {
			for _, e := range entities {
				w.Add(e, arche.With(velocity{3, 4}))
			}
			wantCount(b, moving.Len(), n)
			for _, e := range entities {
				w.Remove(e, arche.TypeOf[velocity]())
			}
			wantCount(b, moving.Len(), 0)
		})
	}, 16_384)
}

func BenchmarkAddRemoveBatch(b *testing.B) {
	atSizes(b, func(b *testing.B, n int) {
		w := storeWorld(b)
		w.SpawnBatch(n, arche.With(position{}))
		all, moving := having[position](w), having[velocity](w)
		measure(b, n, func() {
			w.AddBatch(all, arche.With(velocity{3, 4}))
			wantCount(b, moving.Len(), n)
			w.RemoveBatch(all, arche.TypeOf[velocity]())
			wantCount(b, moving.Len(), 0)
		})
	}, 16_384)
}
