package arche_test

import (
	"errors"
	"fmt"
	"math"
	"testing"
	"time"
	"unsafe"

	"example.com/throng/arche"
)

type label struct{ Text arche.Name }

// busyWorld exercises every kind of state: change stamps, unread events, enabled flags, groups,
// names, slices, random numbers and the free list. The save fixture depends on what it does.
func busyWorld(t testing.TB, workers, n int) *arche.World {
	w := newWorld(t, workers)
	addBusySystems(t, w)
	for i := range n {
		e := w.Spawn(arche.With(num{int64(i)}), arche.With(label{w.Name(string(rune('a' + i%5)))}))
		if i%4 == 0 {
			w.Add(e, arche.With(w.Deal(4)), arche.With(notes{"n", []int32{int32(i)}}), arche.With(glow{i}))
		}
	}
	return w
}

func addBusySystems(t testing.TB, w *arche.World) {
	w.Register(arche.TypeOf[label](), arche.TypeOf[glow](), arche.TypeOf[team](), arche.TypeOf[mass]())
	must(t, w.AddSystems(
		arche.System{Name: "hear", Setup: hear},
		arche.System{Name: "watch", Setup: watchNotes},
		arche.System{Name: "churn", Setup: churn},
		arche.System{Name: "switch", Setup: func(s *arche.Scope) arche.Job {
			w := s.World()
			return func(*arche.Chunk) { must(t, w.SetEnabled("watch", w.Rand().IntN(3) > 0)) }
		}},
	))
}

func hear(s *arche.Scope) arche.Job {
	pings, total := arche.Listen[ping](s), arche.WriteResource[num](s)
	return func(*arche.Chunk) {
		for _, p := range pings.Events() {
			total.N = total.N*31 + p.N
		}
	}
}

func watchNotes(s *arche.Scope) arche.Job {
	arche.Changed[notes](s)
	seen := arche.Reduce(s, func(t *tally, rows int64) { t.Seen = append(t.Seen[len(t.Seen)/8:], rows) })
	return func(c *arche.Chunk) { seen.Add(c, int64(c.Len())) }
}

func churn(s *arche.Scope) arche.Job {
	nums, jottings, pings, later := arche.Write[num](s), arche.MaybeWrite[notes](s), arche.Emit[ping](s), arche.Defer(s)
	arche.Due(s)
	return func(c *arche.Chunk) {
		n := nums.In(c)
		for i, e := range c.Entities() {
			r := c.Rand(e)
			n[i].N += int64(r.IntN(9))
			switch r.IntN(60) {
			case 0:
				later.Clone(c, e, arche.With(team{uint8(r.IntN(3))}))
				later.Despawn(c, e)
			case 1, 2, 3:
				pings.Send(c, ping{n[i].N})
			case 4:
				if j := jottings.In(c); j != nil && len(j[i].Lines) > 0 {
					j[i].Lines[0]++
				}
			}
		}
	}
}

func wantSame(t testing.TB, a, b *arche.World) {
	t.Helper()
	if d, differ := a.Diff(b); differ || a.Hash() != b.Hash() {
		t.Fatal(d)
	}
}

func TestRestoredWorldRepeatsItsFuture(t *testing.T) {
	w, witness := busyWorld(t, 3, 3000), busyWorld(t, 1, 3000)
	steps(w, 100)
	var snapshot arche.Snapshot
	must(t, w.Snapshot(&snapshot))
	for detour := range 2 {
		w.Spawn(arche.With(tag{}), arche.With(team{uint8(9 + detour)}))
		arche.Resource[mass](w).Kg = 5
		steps(w, 50)
		w.Restore(&snapshot)
	}
	steps(witness, 100)
	for range 6 {
		wantSame(t, w, witness)
		steps(w, 100)
		steps(witness, 100)
	}
	want(t, "next id", w.Spawn(), witness.Spawn())
}

func TestSnapshotReusesItsMemory(t *testing.T) {
	w := busyWorld(t, 1, 3000)
	steps(w, 10)
	var snapshot arche.Snapshot
	want(t, "allocations", testing.AllocsPerRun(5, func() {
		must(t, w.Snapshot(&snapshot))
		w.Restore(&snapshot)
	}), 0)
}

func TestRestoreNeverWritesIntoASliceThatTheUserHolds(t *testing.T) {
	w := newWorld(t, 1)
	e := w.Spawn(arche.With(notes{Lines: []int32{1}}))
	var snapshot arche.Snapshot
	must(t, w.Snapshot(&snapshot))
	constant := []int32{2}
	arche.Edit[notes](w, e).Lines = constant
	w.Restore(&snapshot)
	want(t, "lines", [][]int32{arche.Edit[notes](w, e).Lines, constant}, [][]int32{{1}, {2}})
}

func TestRestoreDropsCaches(t *testing.T) {
	drops := 0
	w := newWorld(t, 1, arche.System{Name: "cache", Disabled: true, Setup: func(s *arche.Scope) arche.Job {
		s.OnRestore(func() { drops++ })
		return func(*arche.Chunk) {}
	}})
	var snapshot arche.Snapshot
	must(t, w.Snapshot(&snapshot))
	w.Restore(&snapshot)
	must(t, w.Load(saved(t, w)))
	want(t, "drops", drops, 2)
	wantPanic(t, func() { newWorld(t, 1).Restore(&snapshot) }, "another world")
}

type (
	linked  struct{ Inner struct{ Next *int } }
	stamped struct{ At time.Time } // holds a pointer, and says how it is copied
	device  struct{ Handle *int }
)

func (device) Traits() arche.Traits { return arche.External }

func TestPointersAreRefusedByNameUnlessTheySayHowToCopy(t *testing.T) {
	w, snapshot := newWorld(t, 1), new(arche.Snapshot)
	moment, handle := time.Unix(1000, 0).UTC(), new(int)
	e := w.Spawn(arche.With(stamped{moment}), arche.With(device{handle}))
	must(t, w.Snapshot(snapshot))
	arche.Resource[device](w).Handle = handle
	w.Despawn(e)
	w.Restore(snapshot)
	want(t, "time", arche.Edit[stamped](w, e).At, moment)
	want(t, "handles", []*int{arche.Edit[device](w, e).Handle, arche.Resource[device](w).Handle}, []*int{handle, handle})

	w.Spawn(arche.With(linked{}))
	wantError(t, w.Snapshot(snapshot), "arche_test.linked.Inner.Next", "*int")
	_, err := w.Save("")
	wantError(t, err, "linked.Inner.Next")
	wantPanic(t, func() { w.Hash() }, "linked.Inner.Next")
}

func TestHashSkipsPaddingPresentationAndTheSpellingOfNaN(t *testing.T) {
	type gappy struct {
		A byte
		F float32
		D float64
	}
	hash := func(noise byte, a byte) uint64 {
		w := newWorld(t, 1)
		value := gappy{a, math.Float32frombits(0x7fc00000 | uint32(noise)), math.Float64frombits(0xfff8<<48 | uint64(noise))}
		e := w.Spawn(arche.With(value), arche.With(glow{int(noise)}))
		(*[4]byte)(unsafe.Pointer(arche.Edit[gappy](w, e)))[1] = noise
		arche.Resource[glow](w).Level = int(noise)
		if noise > 0 {
			arche.Resource[mass](w)
		}
		return w.Hash()
	}
	want(t, "equal with noise", hash(0, 1) == hash(77, 1), true)
	want(t, "equal with another value", hash(0, 1) == hash(0, 2), false)
}

func TestDiffNamesTheFirstDifference(t *testing.T) {
	second := arche.EntityFromBits(2<<32 | 1)
	for words, change := range map[string]func(w *arche.World){
		"entity 2.1 differs in arche_test.num.N: -1 against 1": func(w *arche.World) { arche.Edit[num](w, second).N = -1 },
		"entity 2.1 has arche_test.tag in only one":            func(w *arche.World) { w.Add(second, arche.With(tag{})) },
		"entity 2.1 is alive in only one":                      func(w *arche.World) { w.Despawn(second) },
		"resource arche_test.mass.Kg: 1 against":               func(w *arche.World) { arche.Resource[mass](w).Kg = 1 },
		"unread events arche_test.ping":                        func(w *arche.World) { arche.Send(w, ping{}) },
		"enabled flag of system hear":                          func(w *arche.World) { must(t, w.SetEnabled("hear", false)) },
		"random state":                                         func(w *arche.World) { w.Rand().Uint64() },
		"free entity ids":                                      func(w *arche.World) { w.Despawn(w.Spawn()) },
		"so it is in the table of (arche_test.glow, ":          func(w *arche.World) { w.Add(second, arche.With(glow{})) },
		"alive in only one world, with (arche_test.glow)":      func(w *arche.World) { w.Spawn(arche.With(glow{})) },
		"different row of the table of (arche_test.": func(w *arche.World) {
			w.Add(second, arche.With(tag{}))
			w.Remove(second, arche.TypeOf[tag]())
		},
	} {
		w := busyWorld(t, 1, 10)
		change(w)
		d, differ := w.Diff(busyWorld(t, 1, 10))
		want(t, words, differ, true)
		wantError(t, errors.New(d.Detail), words)
	}
}

func TestDiffFollowsADifferenceIntoSlicesAndNames(t *testing.T) {
	type item struct {
		Kind  arche.Name
		Sizes [2]float32
	}
	type bag struct{ Items []item }
	world := func(kind string, size float32, more int) *arche.World {
		w := newWorld(t, 1)
		w.Name(fmt.Sprint("before", size, more)) // so that equal names have other indexes
		if size > 0 {
			w.Name("another")
		}
		w.Spawn(arche.With(bag{append([]item{{}, {w.Name(kind), [2]float32{1, size}}}, make([]item, more)...)}))
		return w
	}
	for _, c := range []struct {
		other         *arche.World
		field, values string
	}{
		{world("axe", 0, 0), "Items[1].Kind", `"bow" against "axe"`},
		{world("bow", 0.5, 0), "Items[1].Sizes[1]", "0 against 0.5"},
		{world("bow", 0, 1), "Items", "2 elements against 3 elements"},
	} {
		d, _ := world("bow", 0, 0).Diff(c.other)
		want(t, "field", d.Field, c.field)
		want(t, "detail", d.Detail, "entity 1.1 differs in arche_test.bag."+c.field+": "+c.values)
	}
}
