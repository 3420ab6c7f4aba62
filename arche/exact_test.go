package arche_test

import (
	"encoding/binary"
	"testing"

	"example.com/throng/arche"
)

// eachWayBack changes the world, brings it back by a restore and then by a load, and checks it each time.
func eachWayBack(t *testing.T, w *arche.World, change func(), check func(how string)) {
	t.Helper()
	var snapshot arche.Snapshot
	must(t, w.Snapshot(&snapshot))
	save := saved(t, w)
	change()
	w.Restore(&snapshot)
	check("restored")
	change()
	must(t, w.Load(save))
	check("loaded")
}

func TestEmptyAndNilSlicesStayAsTheyWere(t *testing.T) {
	w := newWorld(t, 1)
	w.Register(arche.TypeOf[notes]())
	empty, none := w.Spawn(arche.With(notes{Lines: []int32{}})), w.Spawn(arche.With(notes{}))
	isNil := func(e arche.Entity) bool { return arche.Edit[notes](w, e).Lines == nil }
	eachWayBack(t, w, func() {
		arche.Edit[notes](w, empty).Lines, arche.Edit[notes](w, none).Lines = nil, []int32{}
	}, func(how string) {
		want(t, how, []bool{isNil(empty), isNil(none), isNil(w.Clone(empty)), isNil(w.Clone(none))}, []bool{false, true, false, true})
	})
}

// watcher counts the ticks on which it is told that nums have come or gone.
func watcher(s *arche.Scope) arche.Job {
	q, seen := s.Query(), arche.WriteResource[tally](s)
	arche.Require[num](q)
	nums := arche.Lookup[num](s.Query())
	return func(c *arche.Chunk) {
		if q.Reshaped() {
			seen.Seen = append(seen.Seen, c.Tick())
		}
		if nums.AnyChanged() {
			seen.Seen = append(seen.Seen, -c.Tick())
		}
	}
}

func TestTheLastEntityLeavingATableIsNotForgotten(t *testing.T) {
	w, heard := listening(t, arche.System{Name: "watch", Setup: watcher})
	e := w.Spawn(arche.With(num{}), arche.With(linked{}), arche.With(team{3}))
	w.Step()
	w.Despawn(e)
	other := newWorld(t, 1, arche.System{Name: "watch", Setup: watcher}) // it knows only num
	must(t, other.Load(saved(t, w)))
	for _, w := range []*arche.World{w, other} {
		steps(w, 2)
		want(t, "ticks", arche.Resource[tally](w).Seen, []int64{1, -1, 2, -2})
	}
	want(t, "warnings", heard.String(), "")
}

func TestFreeingTablesHidesNothingFromASystemThatWasOff(t *testing.T) {
	w := newWorld(t, 1, arche.System{Name: "watch", Setup: watcher})
	e := w.Spawn(arche.With(num{}))
	w.Step()
	must(t, w.SetEnabled("watch", false))
	w.Despawn(e)
	for i := range 3000 {
		w.Despawn(w.Spawn(arche.With(bounce{float64(i)})))
		w.Step()
	}
	must(t, w.SetEnabled("watch", true))
	steps(w, 2)
	want(t, "ticks", arche.Resource[tally](w).Seen, []int64{1, -1, 3002, -3002})
	want(t, "tables were freed", len(w.Stats().Tables) < 1500, true)
}

func TestPartsOfAFinelyCutChunkDoNotSeeEachOthersWrites(t *testing.T) {
	w := newWorld(t, 1, arche.System{Name: "cut", Setup: func(s *arche.Scope) arche.Job {
		arche.Grain(s, 1)
		nums, changed := arche.Write[num](s), arche.Reduce(s, func(t *tally, tick int64) { t.Seen = append(t.Seen, tick) })
		return func(c *arche.Chunk) {
			if nums.Changed(c) {
				changed.Add(c, c.Tick())
			}
			nums.In(c)
		}
	}})
	spawnNumbered(w, 2)
	steps(w, 2)
	want(t, "ticks with a change", arche.Resource[tally](w).Seen, []int64{1, 1})
}

func TestEqualVersionsMeanEqualContentsAcrossRestoresAndLoads(t *testing.T) {
	worlds, random := [2]*arche.World{newWorld(t, 1), newWorld(t, 1)}, arche.NewRand(1)
	w, e := worlds[0], spawnNumbered(worlds[0], 1)[0]
	spawnNumbered(worlds[1], 1)
	var snapshot arche.Snapshot
	must(t, w.Snapshot(&snapshot))
	q := w.Query()
	nums, seen, repeats := arche.Read[num](q), map[uint64]int64{}, 0
	for range 3000 {
		switch random.IntN(6) {
		case 0:
			must(t, w.Snapshot(&snapshot))
		case 1:
			w.Restore(&snapshot)
		case 2:
			must(t, worlds[1].Load(saved(t, w))) // so that its clock is close to this one's
			for _, w := range worlds {
				w.Add(e, arche.With(num{int64(random.Uint64())}))
			}
		case 3:
			must(t, w.Load(saved(t, worlds[1])))
		case 4:
			kept := arche.Edit[num](w, e)
			must(t, w.Snapshot(&snapshot))
			kept.N++
		}
		for c := range q.Chunks {
			if n, known := seen[nums.Version(c)]; known {
				want(t, "the value of a version that was seen before", nums.In(c)[0].N, n)
				repeats++
			}
			seen[nums.Version(c)] = nums.In(c)[0].N
		}
	}
	want(t, "versions repeat", repeats > 300, true)
}

type costume struct{ ID int }

func (costume) Traits() arche.Traits { return arche.Shared | arche.Unsaved }

func TestSharedUnsavedValuesKeepTheirTables(t *testing.T) {
	w := newWorld(t, 1)
	w.Register(arche.TypeOf[costume](), arche.TypeOf[num]())
	for i := range 4 {
		w.Spawn(arche.With(num{int64(i)}), arche.With(costume{i % 2}))
	}
	hash := w.Hash()
	eachWayBack(t, w, func() {}, func(how string) { want(t, how, w.Hash(), hash) })
}

func TestAPanicLeavesNoWorkQueued(t *testing.T) {
	fail := true
	w := newWorld(t, 2, arche.System{Name: "send", Setup: func(s *arche.Scope) arche.Job {
		later, pings := arche.Defer(s), arche.Emit[ping](s)
		parts := arche.Reduce(s, func(total *mass, kg float32) { total.Kg += kg })
		return func(c *arche.Chunk) {
			later.Spawn(c, arche.With(tag{}))
			pings.Send(c, ping{1})
			parts.Add(c, 1)
			if fail {
				panic("halfway")
			}
		}
	}}, arche.System{Name: "hear", Setup: hear})
	w.Spawn()
	var before arche.Snapshot
	must(t, w.Snapshot(&before))
	wantPanic(t, w.Step, "halfway")
	fail = false
	w.Restore(&before)
	w.Step()
	want(t, "entities, events and parts", []int{w.Len(), int(arche.Resource[num](w).N), int(arche.Resource[mass](w).Kg)}, []int{2, 1, 1})
}

type (
	nest    struct{ Inner []nest }
	vacuum  struct{ Nothing []struct{} }
	scratch struct{ Bytes [1 << 16]byte }
)

func (scratch) Traits() arche.Traits { return arche.Unsaved }

func nested(depth int) (n nest) {
	for range depth {
		n = nest{[]nest{n}}
	}
	return n
}

func TestWhatSavesLoads(t *testing.T) {
	for name, c := range map[string]struct {
		n       int
		value   arche.Value
		refusal string
	}{
		"500 deep":                   {1, arche.With(nested(500)), ""},
		"as deep as may be":          {1, arche.With(nested(4999)), ""},
		"too deep":                   {1, arche.With(nested(5000)), "arche_test.nest nests more than 10000 deep"},
		"many empty values":          {1, arche.With(vacuum{make([]struct{}, 1<<20)}), ""},
		"too many empty values":      {1, arche.With(vacuum{make([]struct{}, 1<<27)}), "too much memory"},
		"large and unsaved":          {100, arche.With(scratch{}), ""},
		"too many large and unsaved": {1200, arche.With(scratch{}), "too much memory"},
	} {
		t.Run(name, func(t *testing.T) {
			if testing.Short() && c.n > 100 {
				t.Skip("it is slow under the race detector")
			}
			w, _ := listening(t)
			for range c.n {
				w.Spawn(c.value)
			}
			save, err := w.Save("")
			if c.refusal != "" {
				wantError(t, err, c.refusal)
				return
			}
			must(t, err)
			must(t, w.Load(save))
		})
	}
}

type escorted struct{ N int }

func (escorted) Companions() []arche.Type { return []arche.Type{arche.TypeOf[mass]()} }
func (escorted) Install(w *arche.World)   { w.Register(arche.TypeOf[team]()) }

func TestSaveWarnsOfTypesThatANewProcessMayNotKnow(t *testing.T) {
	w, heard := listening(t, arche.System{Name: "late", Setup: func(s *arche.Scope) arche.Job {
		w := s.World()
		return func(*arche.Chunk) { arche.Resource[tally](w).Seen = []int64{1} }
	}})
	w.Spawn(arche.With(tag{}), arche.With(escorted{}), arche.With(team{}), arche.With(sparkle{}))
	w.Step()
	saved(t, w)
	wantWarning(t, heard, "World.Register", ": arche_test.escorted, arche_test.mass, arche_test.tag, arche_test.tally, arche_test.team\n")

	heard.Reset()
	w.Register(arche.TypeOf[tag](), arche.TypeOf[tally](), arche.TypeOf[escorted]())
	saved(t, w)
	want(t, "warnings once they are registered", heard.String(), "")
}

func TestNoTwoFlippedBitsCancelInTheHash(t *testing.T) {
	type words struct{ W [4]uint64 }
	w := newWorld(t, 1)
	value := arche.Edit[words](w, w.Spawn(arche.With(words{})))
	seen := map[uint64]bool{w.Hash(): true}
	for a := range 256 {
		for b := a; b < 256; b++ {
			*value = words{}
			value.W[a/64] |= 1 << (a % 64)
			value.W[b/64] |= 1 << (b % 64)
			if hash := w.Hash(); seen[hash] {
				t.Fatalf("bits %d and %d give a hash that others gave", a, b)
			} else {
				seen[hash] = true
			}
		}
	}
}

func TestNamesWhoseStoredDigestsCollideStayApart(t *testing.T) {
	first := make([]byte, 32)
	second := binary.LittleEndian.AppendUint64(nil, 1<<63)
	second = binary.LittleEndian.AppendUint64(append(second, first[:8]...), 1<<28)
	texts := []string{string(first), string(append(second, first[:8]...))}
	w, loaded := newWorld(t, 1), newWorld(t, 1)
	w.Register(arche.TypeOf[label]())
	loaded.Register(arche.TypeOf[label]())
	entities := []arche.Entity{w.Spawn(arche.With(label{w.Name(texts[0])})), w.Spawn(arche.With(label{w.Name(texts[1])}))}
	must(t, loaded.Load(saved(t, w)))
	for i, e := range entities {
		want(t, "the text is the same", loaded.Text(arche.Edit[label](loaded, e).Text) == texts[i], true)
	}
}

type (
	grownItem struct {
		ID, Count uint8
		Cursed    bool
	}
	grownHero struct {
		Health int16
		Title  arche.Name
		Gone   []struct{ A, B string }
		Name   string
		Bag    []grownItem
		Speed  float32
		Spells []struct{ Cost int }
	}
)

func (grownHero) TypeName() string { return "hero" }

func TestUnusedFieldsChangeNoHash(t *testing.T) {
	before, after := newWorld(t, 1), newWorld(t, 1)
	before.Spawn(arche.With(heroV1{Health: 3, Bag: []itemV1{{1, 2}}}))
	e := after.Spawn(arche.With(grownHero{Health: 3, Bag: []grownItem{{ID: 1, Count: 2}}}))
	want(t, "unused", after.Hash(), before.Hash())
	arche.Edit[grownHero](after, e).Bag[0].Cursed = true
	want(t, "used", after.Hash() != before.Hash(), true)
}
