package arche_test

import (
	"slices"
	"sync/atomic"
	"testing"

	"example.com/throng/arche"
)

// visitor counts the rows that its query visits.
func visitor(rows *atomic.Int64, terms func(s *arche.Scope)) arche.System {
	return arche.System{Name: "visitor", Setup: func(s *arche.Scope) arche.Job {
		terms(s)
		return func(c *arche.Chunk) { rows.Add(int64(c.Len())) }
	}}
}

func TestChangedSkipsUntouchedChunks(t *testing.T) {
	var rows atomic.Int64
	w := newWorld(t, 2, arche.System{Name: "visitor", Setup: func(s *arche.Scope) arche.Job {
		nums := arche.Write[num](s)
		arche.Changed[num](s)
		return func(c *arche.Chunk) { rows.Add(int64(len(nums.In(c)))) }
	}})
	entities := spawnNumbered(w, 2*arche.ChunkRows+10, arche.With(mass{}))
	after := func(what string, expected int64) {
		t.Helper()
		w.Step()
		want(t, "rows after "+what, rows.Swap(0), expected)
	}
	after("spawning", int64(len(entities)))
	after("its own writes", 0)
	arche.Get[num](w, entities[0])
	arche.Edit[mass](w, entities[0]).Kg++
	after("a read, and a write to another component", 0)
	arche.Edit[num](w, entities[0]).N++
	after("an edit", arche.ChunkRows)
	w.Add(entities[len(entities)-1], arche.With(num{}))
	after("a replacement", 10)
	w.Despawn(entities[0])
	after("a despawn", arche.ChunkRows+9)
}

func TestDueVisitsEachGroupOnItsTickWithItsStep(t *testing.T) {
	w := newWorld(t, 2, arche.System{Name: "age", Setup: func(s *arche.Scope) arche.Job {
		nums, masses := arche.Write[num](s), arche.Write[mass](s)
		arche.Due(s)
		return func(c *arche.Chunk) {
			nums.In(c)[0].N = c.Tick()
			masses.In(c)[0].Kg += c.Dt()
		}
	}})
	slow := w.Spawn(arche.With(num{}), arche.With(mass{}), arche.With(arche.Group{Period: 16, Phase: 5}))
	quick := w.Spawn(arche.With(num{}), arche.With(mass{}))
	steps(w, 30)
	want(t, "last ticks", []int64{arche.Edit[num](w, slow).N, arche.Edit[num](w, quick).N}, []int64{21, 30})
	want(t, "time", arche.Edit[mass](w, slow).Kg, float32(1)/60*32)
}

func TestAChangeWaitsUntilItsGroupIsDue(t *testing.T) {
	var rows atomic.Int64
	w := newWorld(t, 1, visitor(&rows, func(s *arche.Scope) {
		arche.Changed[num](s)
		arche.Due(s)
	}))
	e := w.Spawn(arche.With(num{}), arche.With(arche.Group{Period: 8}))
	steps(w, 18)
	want(t, "visits", rows.Swap(0), 1)
	arche.Edit[num](w, e).N++
	steps(w, 30)
	want(t, "visits after an edit", rows.Load(), 1)
}

func TestSharedAndOptionalTerms(t *testing.T) {
	w := newWorld(t, 1)
	w.Spawn(arche.With(num{1}), arche.With(team{2}), arche.With(mass{}))
	w.Spawn(arche.With(num{2}), arche.With(team{1}))
	w.Spawn(arche.With(num{3}))
	w.Spawn(arche.With(num{4}), arche.With(arche.Disabled{}))
	q := w.Query()
	nums, teams, masses := arche.Read[num](q), arche.ReadShared[team](q), arche.MaybeRead[mass](q)
	seen := map[int64][]any{}
	for c := range q.Chunks {
		side, ok := teams.In(c)
		seen[nums.In(c)[0].N] = []any{side.ID, ok, masses.In(c) != nil}
	}
	want(t, "chunks", seen, map[int64][]any{1: {2, true, true}, 2: {1, true, false}, 3: {0, false, false}})
	arche.MaybeRead[arche.Disabled](q)
	want(t, "with the disabled", q.Len(), 4)
	arche.Only(q, team{1})
	want(t, "of one team", q.Len(), 1)
}

func TestGrainCutsChunksAndOffsetsTileTheRun(t *testing.T) {
	w := newWorld(t, 3)
	spawnNumbered(w, 2500)
	q := w.Query()
	nums := arche.Read[num](q)
	arche.Grain(q, 100)
	all, longest := make([]num, q.Len()), make([]int, 27)
	q.Run(func(c *arche.Chunk) { longest[c.Index()] = copy(all[c.Offset():], nums.In(c)) })
	want(t, "longest", slices.Max(longest), 100)
	for i, n := range all {
		want(t, "row", n.N, int64(i))
	}
}

func TestWavesFinishInOrderOfRank(t *testing.T) {
	w := newWorld(t, 4)
	for id := range uint8(5) {
		w.SpawnBatch(3000, arche.With(team{id}))
	}
	q := w.Query()
	teams := arche.ReadShared[team](q)
	arche.Waves(q, func(v team) int { return -int(v.ID) })
	var done [6]atomic.Int64
	done[5].Store(3000)
	q.Run(func(c *arche.Chunk) {
		side, _ := teams.In(c)
		if done[side.ID+1].Load() != 3000 {
			t.Errorf("team %d started early", side.ID)
		}
		done[side.ID].Add(int64(c.Len()))
	})
	want(t, "last wave", done[0].Load(), 3000)
}

func TestLookupsReachOtherEntities(t *testing.T) {
	var target, dead arche.Entity
	var got []any
	w := newWorld(t, 1, arche.System{Name: "look", Setup: func(s *arche.Scope) arche.Job {
		nums, teams, masses := arche.LookupMut[num](s), arche.Lookup[team](s), arche.Lookup[mass](s)
		return func(*arche.Chunk) {
			before := nums.AnyChanged()
			nums.Edit(target).N++
			got = []any{*nums.Get(target), *teams.Get(target), masses.Get(target), nums.Get(dead), before, nums.Changed(target)}
		}
	}})
	entities := spawnNumbered(w, 4, arche.With(team{7}))
	target, dead = entities[2], entities[0]
	w.Despawn(dead)
	w.Spawn(arche.With(num{}))
	steps(w, 2)
	want(t, "found", got, []any{num{4}, team{7}, nil, nil, false, true})
}

func TestDirectChangeDuringIterationNamesTheDeferredForm(t *testing.T) {
	w := newWorld(t, 2)
	e := spawnNumbered(w, 1)[0]
	wantPanic(t, func() {
		for range with[num](w).Chunks {
			w.Despawn(e)
		}
	}, "World.Despawn", "Commands.Despawn")
	w.Despawn(e)
	must(t, w.AddSystems(once("rude", func() { w.Spawn() })))
	wantPanic(t, w.Step, "rude", "Commands.Spawn")
}

func TestDebugBuildCatchesAWriteThroughAReadHandle(t *testing.T) {
	if !arche.Debug {
		t.Skip("needs the throngdebug tag")
	}
	w := newWorld(t, 2, arche.System{Name: "sly", Setup: func(s *arche.Scope) arche.Job {
		nums := arche.Read[num](s)
		return func(c *arche.Chunk) { nums.In(c)[0].N++ }
	}})
	spawnNumbered(w, 3000)
	wantPanic(t, w.Step, "sly", "arche_test.num was changed through a read handle")
}
