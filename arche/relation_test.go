package arche_test

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/throng/arche"
)

type (
	follows struct{}
	aimsAt  struct{}
	ownedBy struct{}
)

func (aimsAt) WhenTargetDies() arche.Fate  { return arche.ClearTarget }
func (ownedBy) WhenTargetDies() arche.Fate { return arche.DespawnSource }

func link[K any](target arche.Entity) arche.Value {
	return arche.With(arche.Relation[K]{Target: target})
}

// linkKind is one kind of relation, at the index of its fate.
type linkKind struct {
	typ     arche.Type
	with    func(arche.Entity) arche.Value
	target  func(*arche.World, arche.Entity) (arche.Entity, bool)
	sources func(*arche.World, arche.Entity) []arche.Entity
}

func linkKindOf[K any]() linkKind {
	return linkKind{arche.TypeOf[arche.Relation[K]](), link[K], func(w *arche.World, e arche.Entity) (arche.Entity, bool) {
		r, ok := arche.Get[arche.Relation[K]](w, e)
		return r.Target, ok
	}, arche.Sources[K]}
}

func linkKinds() []linkKind {
	return []linkKind{arche.RemoveRelation: linkKindOf[follows](), arche.ClearTarget: linkKindOf[aimsAt](), arche.DespawnSource: linkKindOf[ownedBy]()}
}

// linkModel is the slow, obvious form: each living entity's targets, by fate.
type linkModel map[arche.Entity]map[arche.Fate]arche.Entity

func (m linkModel) clone() linkModel {
	c := linkModel{}
	for e, targets := range m {
		c[e] = maps.Clone(targets)
	}
	return c
}

func (m linkModel) settle() {
	for changed := true; changed; {
		changed = false
		for e, targets := range m {
			for fate, target := range targets {
				if target.IsZero() || m[target] != nil {
					continue
				}
				changed = true
				switch fate {
				case arche.RemoveRelation:
					delete(targets, fate)
				case arche.ClearTarget:
					targets[fate] = arche.Entity{}
				case arche.DespawnSource:
					delete(m, e)
				}
			}
		}
	}
}

func (m linkModel) check(t *testing.T, w *arche.World, ever []arche.Entity) {
	want(t, "entities", w.Len(), len(m))
	for fate, kind := range linkKinds() {
		sources := map[arche.Entity][]arche.Entity{}
		for e, targets := range m {
			expected, linked := targets[arche.Fate(fate)]
			if target, has := kind.target(w, e); target != expected || has != linked || !w.Alive(e) {
				t.Fatalf("%s of %v: got %v, %v, want %v, %v", kind.typ.Name(), e, target, has, expected, linked)
			}
			if !expected.IsZero() {
				sources[expected] = append(sources[expected], e)
			}
		}
		for _, e := range ever {
			slices.SortFunc(sources[e], func(a, b arche.Entity) int { return cmp.Compare(a.Index(), b.Index()) })
			if got := kind.sources(w, e); !slices.Equal(got, sources[e]) {
				t.Fatalf("%s to %v: got %v, want %v", kind.typ.Name(), e, got, sources[e])
			}
		}
	}
}

// changeLinks makes one random change to both, and returns the entities that it spawned.
func changeLinks(r *rand.Rand, w *arche.World, m linkModel, ever []arche.Entity) (spawned []arche.Entity) {
	pick := func() arche.Entity { return ever[max(0, len(ever)-1-r.IntN(16))] }
	e, target, fate := pick(), pick(), arche.Fate(r.IntN(3))
	kind, tagged := linkKinds()[fate], with[tag](w)
	var batch []arche.Entity
	for c := range tagged.Chunks {
		batch = append(batch, c.Entities()...)
	}
	born := map[arche.Fate]arche.Entity{fate: target}
	switch r.IntN(12) {
	case 0, 1, 2:
		spawned = append(spawned, w.Spawn(kind.with(target)))
	case 3:
		spawned = append(spawned, w.SpawnBatch(3, kind.with(target), arche.With(tag{}))...)
	case 4:
		born = m[e]
		if born != nil {
			spawned = append(spawned, w.Clone(e))
		}
	case 5, 6, 7:
		w.Add(e, kind.with(target))
		if m[e] != nil {
			m[e][fate] = target
		}
	case 8:
		w.Remove(e, kind.typ)
		delete(m[e], fate)
	case 9:
		w.Despawn(e)
		delete(m, e)
	case 10:
		w.RemoveBatch(tagged, kind.typ)
		for _, e := range batch {
			delete(m[e], fate)
		}
	default:
		w.DespawnBatch(tagged)
		maps.DeleteFunc(m, func(e arche.Entity, _ map[arche.Fate]arche.Entity) bool { return slices.Contains(batch, e) })
	}
	for _, e := range spawned {
		m[e] = maps.Clone(born)
	}
	m.settle()
	return spawned
}

// The twin is loaded afresh now and then, and meets the kinds in another order, so its index has
// another past. It must still do exactly the same.
func TestRelationsAgreeWithASlowModel(t *testing.T) {
	for seed := range uint64(12) {
		r, w, twin := rand.New(rand.NewPCG(seed, 0)), newWorld(t, 1), newWorld(t, 1)
		m, ever := linkModel{}, []arche.Entity{{}}
		var snapshot arche.Snapshot
		past, known := m.clone(), 1
		must(t, w.Snapshot(&snapshot))
		for step := range 300 {
			if step%25 == 0 {
				if r.IntN(2) == 0 {
					w.Restore(&snapshot)
					m, ever = past.clone(), ever[:known]
				} else {
					must(t, w.Snapshot(&snapshot))
					past, known = m.clone(), len(ever)
				}
				twin = newWorld(t, 1)
				twin.Register(arche.TypeOf[tag]())
				for _, kind := range r.Perm(3) {
					twin.Register(linkKinds()[kind].typ)
				}
				save, err := w.Save("")
				must(t, err)
				must(t, twin.Load(save))
			}
			change := r.Uint64()
			changeLinks(rand.New(rand.NewPCG(change, 0)), twin, m.clone(), ever)
			ever = append(ever, changeLinks(rand.New(rand.NewPCG(change, 0)), w, m, ever)...)
			want(t, "the twin's hash", twin.Hash(), w.Hash())
			if r.IntN(4) == 0 { // not always, since looking sorts the index
				m.check(t, w, ever)
				m.check(t, twin, ever)
			}
		}
	}
}

func TestLongChainsAndCyclesOfOwnersDie(t *testing.T) {
	w := newWorld(t, 1)
	first := w.Spawn()
	last := first
	for range 100_000 {
		last = w.Spawn(link[ownedBy](last))
	}
	w.Add(first, link[ownedBy](last))
	want(t, "tables, with the first one's old one", len(w.Stats().Tables), 2)
	w.Despawn(first)
	want(t, "entities", w.Len(), 0)
}

func TestAnObserverSeesTheSourcesOfADyingTargetAndMaySaveThem(t *testing.T) {
	w := newWorld(t, 1)
	king, heir := w.Spawn(arche.With(tag{})), w.Spawn()
	sword := w.Spawn(link[ownedBy](king))
	arche.OnRemove[tag](w, func(w *arche.World, e arche.Entity) {
		for _, thing := range arche.Sources[ownedBy](w, e) {
			w.Add(thing, link[ownedBy](heir))
		}
	})
	w.Despawn(king)
	want(t, "the heir's things", arche.Sources[ownedBy](w, heir), []arche.Entity{sword})
}

func TestParallelJobsFindSourcesAndRetargetWithoutAllocating(t *testing.T) {
	var leaders []arche.Entity
	count := arche.System{Name: "count", Setup: func(s *arche.Scope) arche.Job {
		nums, followers := arche.Write[num](s), arche.LookupSources[follows](s)
		arche.Grain(s, 1)
		return func(c *arche.Chunk) { nums.In(c)[0].N = int64(len(followers.Get(c.Entities()[0]))) }
	}}
	desert := arche.System{Name: "desert", Setup: func(s *arche.Scope) arche.Job {
		later := arche.Defer(s)
		arche.Require[arche.Relation[follows]](s)
		return func(c *arche.Chunk) {
			for _, e := range c.Entities() {
				later.Add(c, e, link[follows](leaders[(int64(e.Index())+c.Tick())%10]))
			}
		}
	}}
	w := newWorld(t, 4, desert, count)
	leaders = spawnNumbered(w, 10)
	w.SpawnBatch(3000, link[follows](arche.Entity{}))
	steps(w, 30)
	for _, e := range leaders {
		n, _ := arche.Get[num](w, e)
		want(t, "followers", n.N, 300)
	}
	if allocs := testing.AllocsPerRun(20, w.Step); allocs > 0 && !arche.Debug {
		t.Errorf("a tick allocates %v times", allocs)
	}
}

func TestARelationCannotBeWrittenInPlace(t *testing.T) {
	w := newWorld(t, 1)
	e := w.Spawn(link[follows](arche.Entity{}))
	wantPanic(t, func() { arche.Edit[arche.Relation[follows]](w, e) }, "arche.Relation[arche_test.follows]", "add it again")
	wantPanic(t, func() { arche.Write[arche.Relation[aimsAt]](w.Query()) }, "add it again")
	wantPanic(t, func() { arche.LookupMut[arche.Relation[ownedBy]](w.Query()) }, "add it again")
}

func BenchmarkSources(b *testing.B) {
	w := newWorld(b, 1)
	targets := spawnNumbered(w, 10_000)
	for i := range 100_000 {
		w.Spawn(link[follows](targets[i%len(targets)]))
	}
	finder, i, found := arche.LookupSources[follows](w.Query()), 0, 0
	for b.Loop() {
		found += len(finder.Get(targets[i%len(targets)]))
		i += 7
	}
	want(b, "sources found", found, 10*b.N)
}

func BenchmarkRetarget(b *testing.B) {
	w := newWorld(b, 1)
	targets := spawnNumbered(w, 10_007)
	sources, i := w.SpawnBatch(100_000, link[follows](targets[0])), 0
	for b.Loop() {
		w.Add(sources[i%len(sources)], link[follows](targets[i%len(targets)]))
		i++
	}
}
