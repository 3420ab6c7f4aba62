package arche_test

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"example.com/throng/arche"
)

type (
	halo    struct{ Names []int32 }
	shine   struct{ Level int }
	marked  struct{ Rank int }
	lens    struct{ Pan, Zoom int }
	sparked struct{ N int64 }
)

func (halo) Traits() arche.Traits     { return arche.Presentation }
func (halo) Companions() []arche.Type { return []arche.Type{arche.TypeOf[shine]()} }
func (shine) Traits() arche.Traits    { return arche.Unsaved }
func (lens) Traits() arche.Traits     { return arche.Presentation }
func (sparked) Traits() arche.Traits  { return arche.Presentation }

func perFrame(name string, setup func(s *arche.Scope) func()) arche.System {
	return arche.System{Name: name, Phase: arche.Output, Setup: func(s *arche.Scope) arche.Job {
		job := setup(s)
		return func(*arche.Chunk) { job() }
	}}
}

// reshape makes one random structural change. A glow that it adds has the level 9.
func reshape(r *rand.Rand, w *arche.World) {
	values := []arche.Value{arche.With(num{}), arche.With(tag{}), arche.With(mass{}), arche.With(glow{9}), arche.With(team{1}), arche.With(shine{})}
	types := []arche.Type{arche.TypeOf[num](), arche.TypeOf[tag](), arche.TypeOf[glow](), arche.TypeOf[halo](), arche.TypeOf[team]()}
	e, v, typ := arche.EntityFromBits(uint64(r.IntN(40))<<32|uint64(1+r.IntN(2))), values[r.IntN(len(values))], types[r.IntN(len(types))]
	switch r.IntN(14) {
	case 0, 1:
		w.Spawn(v, values[r.IntN(3)])
	case 2:
		w.SpawnBatch(2, v)
	case 3:
		w.Clone(e, v)
	case 4, 5, 6, 7:
		w.Add(e, v)
	case 8, 9, 10:
		w.Remove(e, typ)
	case 11:
		w.AddBatch(with[mass](w), v)
	case 12:
		w.RemoveBatch(with[mass](w), typ)
	default:
		w.Despawn(e)
	}
}

func churnedWorld(t *testing.T, dressed bool) (w *arche.World, heard *int) {
	w, heard = newWorld(t, 1), new(int)
	if dressed {
		arche.Dress[num](w, arche.With(glow{1}), arche.With(halo{[]int32{7}}))
		arche.Dress[tag](w, arche.With(glow{2}))
	}
	w.Register(arche.TypeOf[num](), arche.TypeOf[tag](), arche.TypeOf[mass](), arche.TypeOf[team](), arche.TypeOf[halo]())
	arche.OnAdd[glow](w, func(*arche.World, arche.Entity) { *heard++ })
	arche.OnRemove[glow](w, func(*arche.World, arche.Entity) { *heard += 1000 })
	return w, heard
}

func checkDress(t *testing.T, server, client *arche.World) {
	t.Helper()
	if d, differ := client.Diff(server); differ {
		t.Fatal(d)
	}
	for c := range server.Query().Chunks {
		for _, e := range c.Entities() {
			expected, own := arche.Get[glow](server, e)
			switch {
			case own:
			case server.Has(e, arche.TypeOf[tag]()):
				expected.Level = 2
			case server.Has(e, arche.TypeOf[num]()):
				expected.Level = 1
			}
			got, _ := arche.Get[glow](client, e)
			h, has := arche.Get[halo](client, e)
			if got != expected || has != server.Has(e, arche.TypeOf[num]()) || has && (h.Names[0] != 7 || !client.Has(e, arche.TypeOf[shine]())) {
				t.Fatalf("%v has %v and %v, want %v", e, got, h, expected)
			}
			if client.Has(e, arche.TypeOf[shine]()) != (has || server.Has(e, arche.TypeOf[shine]())) {
				t.Fatalf("%v differs in its shine", e)
			}
		}
	}
}

func TestADressedWorldStaysInStepWithABareOne(t *testing.T) {
	for seed := range uint64(20) {
		server, serverHeard := churnedWorld(t, false)
		client, clientHeard := churnedWorld(t, true)
		r := rand.New(rand.NewPCG(seed, 0))
		var snapshots [2]arche.Snapshot
		for step := range 200 {
			change := r.Uint64()
			for i, w := range []*arche.World{server, client} {
				switch step % 20 {
				case 0:
					must(t, w.Snapshot(&snapshots[i]))
				case 5:
					w.Restore(&snapshots[i])
				}
				reshape(rand.New(rand.NewPCG(change, 0)), w)
			}
			checkDress(t, server, client)
			from, to := server, client
			if step%20 == 10 {
				if step%40 == 10 {
					from, to = to, from
				}
				save, err := from.Save("")
				must(t, err)
				must(t, to.Load(save))
				checkDress(t, server, client)
			}
		}
		want(t, "what the observers heard", *clientHeard, *serverHeard)
	}
}

func TestWornValuesSurviveOtherChangesAndAreNotSaved(t *testing.T) {
	w := newWorld(t, 1)
	arche.Dress[num](w, arche.With(glow{1}), arche.With(halo{[]int32{7}}))
	a, b := w.Spawn(arche.With(num{})), w.Spawn(arche.With(num{}))
	arche.Edit[glow](w, a).Level = 0x5a5a5a5a
	arche.Edit[halo](w, a).Names[0] = 8
	w.Add(a, arche.With(tag{}))
	want(t, "after a move", arche.Edit[glow](w, a).Level, 0x5a5a5a5a)
	want(t, "another's slice", arche.Edit[halo](w, b).Names[0], 7)
	save, err := w.Save("")
	must(t, err)
	want(t, "in the save", bytes.Contains(save.Bytes(), []byte("ZZZZ")), false)

	wantPanic(t, func() { arche.Dress[num](w, arche.With(glow{})) }, "before spawning")
	wantPanic(t, func() { arche.Dress[ping](w, arche.With(mass{})) }, "arche_test.mass", "only presentation")
}

func TestLocalValuesTouchNoHashAndOutlastRestoresAndLoads(t *testing.T) {
	w := newWorld(t, 1)
	units, marks := spawnNumbered(w, 3), arche.Resource[arche.Local[marked]](w)
	var before arche.Snapshot
	must(t, w.Snapshot(&before))
	save, err := w.Save("")
	must(t, err)
	hash := w.Hash()
	marks.Set(units[0], marked{5})
	want(t, "hash", w.Hash(), hash)

	w.Despawn(units[0]) // on a wrong guess, after which its slot is used many times
	want(t, "a dead entity's", marks.Get(units[0]), nil)
	for range 500 {
		e := w.Spawn()
		want(t, "a new entity's", marks.Get(e), nil)
		marks.Set(e, marked{6})
		w.Despawn(e)
	}
	w.Restore(&before)
	want(t, "after a restore", *marks.Get(units[0]), marked{5})
	must(t, w.Load(save))
	want(t, "after a load", *marks.Get(units[0]), marked{5})
}

func TestLocalAgreesWithAMap(t *testing.T) {
	w, r := newWorld(t, 1), rand.New(rand.NewPCG(1, 2))
	entities, marks, model := spawnNumbered(w, 100), arche.Resource[arche.Local[marked]](w), map[arche.Entity]marked{}
	for n := range 5000 {
		i := r.IntN(len(entities))
		switch e := entities[i]; {
		case n%2000 == 1999:
			marks.Clear()
			clear(model)
		case n%4 == 0:
			marks.Remove(e)
			delete(model, e)
		case n%4 == 1:
			w.Despawn(e)
			delete(model, e)
			marks.Set(e, marked{})
			entities[i] = w.Spawn()
			w.Step()
		default:
			marks.Set(e, marked{n})
			model[e] = marked{n}
		}
		count := 0
		for e, mark := range marks.All {
			count++
			if *mark != model[e] || marks.Get(e) != mark {
				t.Fatalf("%v has %v, want %v", e, *mark, model[e])
			}
		}
		want(t, "values", count, len(model))
	}
}

func TestATickCannotUseALocal(t *testing.T) {
	w := newWorld(t, 1)
	wantError(t, w.AddSystems(arche.System{Name: "cheat", Setup: func(s *arche.Scope) arche.Job {
		arche.ReadResource[arche.Local[marked]](s)
		return func(*arche.Chunk) {}
	}}), `"cheat"`, "Output phase")
	marks := arche.Resource[arche.Local[marked]](w)
	must(t, w.AddSystems(once("sneak", func() { marks.Get(arche.Entity{}) })))
	wantPanic(t, w.Step, "a tick uses Local[arche_test.marked]")
}

func TestAKeptResourceOutlastsALoad(t *testing.T) {
	w := newWorld(t, 1)
	view := arche.Resource[lens](w)
	save, err := w.Save("")
	must(t, err)
	arche.KeepResource[lens](w)
	view.Zoom = 3
	must(t, w.Load(save))
	want(t, "zoom", view.Zoom, 3)
	wantPanic(t, func() { arche.KeepResource[tally](w) }, "arche_test.tally is simulation")
}

func TestASkippedSystemIsThisWorldsOwnAffair(t *testing.T) {
	turns := 0
	systems := []arche.System{
		{Name: "rules", Setup: func(s *arche.Scope) arche.Job {
			pings := arche.Emit[ping](s)
			return func(c *arche.Chunk) { pings.Send(c, ping{c.Tick()}) }
		}},
		{Name: "trail", Priority: -1, Setup: func(s *arche.Scope) arche.Job {
			arche.Listen[ping](s)
			arche.WriteResource[lens](s)
			return func(*arche.Chunk) { turns++ }
		}},
	}
	server, client := newWorld(t, 1, systems...), newWorld(t, 1, systems...)
	wantError(t, server.SetSkipped("rules", true), `"rules"`, "writes arche_test.ping")
	wantError(t, server.SetSkipped("nothing", true), `"nothing"`)
	must(t, server.SetSkipped("trail", true))
	steps(server, 3)
	steps(client, 3)
	want(t, "hash", server.Hash(), client.Hash())
	save, err := server.Save("")
	must(t, err)
	for _, w := range []*arche.World{server, client} {
		must(t, w.Load(save))
		w.Step()
	}
	want(t, "turns, which are all the client's", turns, 4)
}

func TestLaterLetsASystemSaveAndLoad(t *testing.T) {
	var w *arche.World
	var save *arche.Save
	w = newWorld(t, 2, once("menu", func() {
		switch w.Tick() {
		case 2:
			w.Later(func() { save, _ = w.Save("") })
		case 5:
			w.Later(func() { must(t, w.Load(save)) })
		}
	}))
	steps(w, 5)
	want(t, "tick", w.Tick(), 2)
	w.Later(w.Step)
	want(t, "tick after a call between ticks", w.Tick(), 3)
}
