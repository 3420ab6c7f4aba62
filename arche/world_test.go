package arche_test

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
	"unsafe"
	"weak"

	"example.com/throng/arche"
)

func TestHandlesStayDeadAfterTheirSlotsAreReused(t *testing.T) {
	w := newWorld(t, 1)
	old := spawnNumbered(w, 100)
	w.DespawnBatch(with[num](w))
	fresh := spawnNumbered(w, 100)
	want(t, "highest index", slices.MaxFunc(fresh, func(a, b arche.Entity) int { return int(a.Index()) - int(b.Index()) }).Index(), 100)
	for _, e := range append(old, arche.Entity{}) {
		if w.Alive(e) || arche.Edit[num](w, e) != nil {
			t.Fatalf("%v is alive", e)
		}
	}
}

func TestSlicesAndStringsSurviveMovesAndAreThenCollected(t *testing.T) {
	w := newWorld(t, 1)
	var entities []arche.Entity
	var held []weak.Pointer[int32]
	for i := range 10_000 {
		lines := make([]int32, 8)
		lines[0] = int32(i)
		entities, held = append(entities, w.Spawn(arche.With(notes{fmt.Sprint("note ", i), lines}))), append(held, weak.Make(&lines[0]))
	}
	for round := range 50 {
		go runtime.GC()
		w.AddBatch(with[notes](w), arche.With(team{uint8(round % 3)}))
		for _, e := range entities {
			w.Remove(e, arche.TypeOf[team]())
		}
	}
	for i, e := range entities {
		n, _ := arche.Get[notes](w, e)
		want(t, "note", []any{n.Title, n.Lines[0]}, []any{fmt.Sprint("note ", i), i})
		if i%2 == 0 {
			w.Despawn(e)
		}
	}
	w.DespawnBatch(with[notes](w))
	runtime.GC()
	runtime.GC()
	want(t, "first still held", slices.IndexFunc(held, func(p weak.Pointer[int32]) bool { return p.Value() != nil }), -1)
}

func TestWithLetsWhatAComponentPointsToEscape(t *testing.T) {
	w := newWorld(t, 1)
	e := func() arche.Entity {
		local := [3]int32{1, 2, 3}
		return w.Spawn(arche.With(notes{Lines: local[:]}))
	}()
	_ = strings.Repeat(fmt.Sprint(make([]int, 100)), 2) // tramples the stack
	want(t, "lines", arche.Edit[notes](w, e).Lines, []int32{1, 2, 3})
}

type pair[A, B any] struct{ N int }

func four[T any]() []arche.Value {
	return []arche.Value{arche.With(pair[T, int8]{}), arche.With(pair[T, int16]{}), arche.With(pair[T, int32]{}), arche.With(pair[T, int64]{7})}
}

func sixteen[T any]() []arche.Value {
	return slices.Concat(four[[1]*T](), four[[2]*T](), four[[3]*T](), four[[4]*T]())
}

func sixtyFour[T any]() []arche.Value {
	return slices.Concat(sixteen[[]T](), sixteen[*T](), sixteen[chan T](), sixteen[func(T)]())
}

func TestAnEntityMayHaveOver256Types(t *testing.T) {
	w := newWorld(t, 1)
	e := w.Spawn(append(slices.Concat(sixtyFour[*int](), sixtyFour[*uint](), sixtyFour[*bool](), sixtyFour[*byte]()), arche.With(num{5}))...)
	want(t, "types", len(w.Stats().Tables[0].Components), 257)
	want(t, "a late one", arche.Edit[pair[[4]*func(*byte), int64]](w, e).N, 7)
	want(t, "matches", with[num](w).Len(), 1)
}

func TestStatisticsCountRowsAndTagsTakeNoSpace(t *testing.T) {
	w := newWorld(t, 1)
	w.SpawnBatch(10, arche.With(num{}), arche.With(tag{}), arche.With(team{1}))
	row := int(unsafe.Sizeof(arche.Entity{}) + unsafe.Sizeof(num{}))
	names := []string{"arche_test.num", "arche_test.tag", "arche_test.team"}
	want(t, "tables", w.Stats().Tables, []arche.TableStats{{Components: names, Rows: 10, RowBytes: row, Bytes: 10 * row}})
}

func TestStructuralChangesDoNotAllocateOnceReserved(t *testing.T) {
	w := newWorld(t, 1)
	w.Reserve(100, arche.With(num{}), arche.With(team{1}))
	want(t, "allocations", testing.AllocsPerRun(50, func() {
		e := w.Spawn(arche.With(num{1}), arche.With(team{1}))
		w.Add(e, arche.With(mass{2}))
		w.Despawn(w.Clone(e))
		w.Remove(e, arche.TypeOf[mass]())
	}), 0)
}

type (
	engine struct{}
	heater struct{}
	fuel   struct{ Litres int }
)

func (engine) Companions() []arche.Type { return []arche.Type{arche.TypeOf[fuel]()} }
func (heater) Companions() []arche.Type { return []arche.Type{arche.TypeOf[fuel]()} }
func (f *fuel) Defaults()               { f.Litres = 40 }

func TestCompanionsComeAndGoWithTheirOwners(t *testing.T) {
	w := newWorld(t, 1)
	w.Despawn(w.Spawn(arche.With(fuel{1}), arche.With(engine{})))
	e := w.Spawn(arche.With(engine{}))
	want(t, "default", *arche.Edit[fuel](w, e), fuel{40})
	want(t, "given", *arche.Edit[fuel](w, w.Spawn(arche.With(fuel{1}), arche.With(engine{}))), fuel{1})

	arche.Edit[fuel](w, e).Litres = 3
	w.Add(e, arche.With(heater{}))
	w.Remove(e, arche.TypeOf[engine](), arche.TypeOf[fuel]())
	want(t, "while still brought", *arche.Edit[fuel](w, e), fuel{3})
	w.Remove(e, arche.TypeOf[heater]())
	want(t, "left", w.Has(e, arche.TypeOf[fuel]()), false)
}

func TestObserversHearInAFixedOrderAndMayChangeTheWorld(t *testing.T) {
	w := newWorld(t, 1)
	var heard []string
	say := func(what string) arche.Observer {
		return func(w *arche.World, e arche.Entity) {
			heard = append(heard, fmt.Sprint(what, e.Index(), w.Has(e, arche.TypeOf[tag]())))
		}
	}
	arche.OnAdd[tag](w, say("+tag"))
	arche.OnAdd[num](w, say("+num"))
	arche.OnRemove[tag](w, say("-tag"))
	arche.OnRemove[num](w, func(w *arche.World, e arche.Entity) { w.Despawn(e) })
	arche.OnDespawn(w, say("despawn"))
	w.SpawnBatch(2, arche.With(tag{}), arche.With(num{}))
	w.RemoveBatch(with[num](w), arche.TypeOf[num]())
	want(t, "heard", strings.Join(heard, ","),
		"+num1 true,+tag1 true,+num2 true,+tag2 true,despawn1 true,-tag1 true,despawn2 true,-tag2 true")
	want(t, "left", w.Len(), 0)
}

func TestCloseLeavesNoGoroutine(t *testing.T) {
	before := runtime.NumGoroutine()
	w := busyWorld(t, 8, 5000)
	steps(w, 3)
	w.Close()
	for deadline := time.Now().Add(10 * time.Second); runtime.NumGoroutine() > before; runtime.Gosched() {
		if time.Now().After(deadline) {
			t.Fatalf("%d goroutines, up from %d", runtime.NumGoroutine(), before)
		}
	}
}

func TestWorldsShareNoState(t *testing.T) {
	hashes := make(chan uint64)
	for range 3 {
		w := busyWorld(t, 2, 2000)
		go func() {
			steps(w, 30)
			hashes <- w.Hash()
		}()
	}
	first := <-hashes
	want(t, "hashes", []uint64{<-hashes, <-hashes}, []uint64{first, first})
}

func TestGroupsAreDealtEvenly(t *testing.T) {
	w := newWorld(t, 1)
	var phases [4]int
	for range 40 {
		w.Deal(16)
		phases[w.Deal(4).Phase]++
	}
	want(t, "phases", phases, [4]int{10, 10, 10, 10})
	wantPanic(t, func() { w.Deal(3) }, "1, 2, 4, 8 or 16")
	wantPanic(t, func() { w.Spawn(arche.With(arche.Group{Period: 2, Phase: 2})) }, "phase below")
}

func TestEachWarningIsGivenOnce(t *testing.T) {
	var given []error
	w := arche.NewWorld(arche.Config{Workers: 1, Warn: func(err error) { given = append(given, err) }})
	for i := range 4 {
		w.Warn(fmt.Errorf("warning %d", i%2))
	}
	want(t, "warnings", fmt.Sprint(given), "[warning 0 warning 1]")
}
