package arche_test

import (
	"encoding/binary"
	"fmt"
	"reflect"
	"runtime"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/internal/stacktest"
)

// The three ways in which values are copied: as bytes, by words with barriers, and as a shared key.
type (
	sevens [4]int64
	mixed  struct {
		A     byte
		Text  string
		B     [3]int32
		Lists [2][]int16
	}
	sharedSevens struct {
		N    [4]int64
		Text string
	}
)

func (sharedSevens) Traits() arche.Traits { return arche.Shared }

func someSevens() sevens { return sevens{7, 7, 7, 7} }
func someShared() sharedSevens {
	return sharedSevens{someSevens(), "seven"}
}

func someMixed() mixed {
	return mixed{7, fmt.Sprint(77), [3]int32{7, 7, 7}, [2][]int16{{7}, {7, 7}}}
}

// holdsSevens checks the one entity that has them.
func holdsSevens(w *arche.World) error {
	q := with[sevens](w)
	arche.Only(q, someShared())
	for c := range q.Chunks {
		e := c.Entities()[0]
		a, _ := arche.Get[sevens](w, e)
		b, _ := arche.Get[mixed](w, e)
		s, _ := arche.Get[sharedSevens](w, e)
		n, _ := arche.Get[num](w, e)
		if got := fmt.Sprint(a, b, s, n); got != fmt.Sprint(someSevens(), someMixed(), someShared(), num{7}) {
			return fmt.Errorf("it holds %s", got)
		}
		return nil
	}
	return fmt.Errorf("no entity has the values")
}

// Each call is spelled out, since values that passed through a function variable would be on the heap.
var directEntryPoints = map[string]func(w *arche.World, e arche.Entity, q *arche.Query){
	"Spawn": func(w *arche.World, _ arche.Entity, _ *arche.Query) {
		w.Spawn(arche.With(someSevens()), arche.With(someMixed()), arche.With(someShared()), arche.With(num{7}))
	},
	"Add": func(w *arche.World, e arche.Entity, _ *arche.Query) {
		w.Add(e, arche.With(someSevens()), arche.With(someMixed()), arche.With(someShared()), arche.With(num{7}))
	},
	"Clone": func(w *arche.World, e arche.Entity, _ *arche.Query) {
		w.Clone(e, arche.With(someSevens()), arche.With(someMixed()), arche.With(someShared()), arche.With(num{7}))
	},
	"SpawnBatch": func(w *arche.World, _ arche.Entity, _ *arche.Query) {
		w.SpawnBatch(3, arche.With(someSevens()), arche.With(someMixed()), arche.With(someShared()), arche.With(num{7}))
	},
	"AddBatch": func(w *arche.World, _ arche.Entity, q *arche.Query) {
		w.AddBatch(q, arche.With(someSevens()), arche.With(someMixed()), arche.With(someShared()), arche.With(num{7}))
	},
	"AddBatch with an observer": func(w *arche.World, _ arche.Entity, q *arche.Query) {
		arche.OnAdd[num](w, func(*arche.World, arche.Entity) {})
		w.AddBatch(q, arche.With(someSevens()), arche.With(someMixed()), arche.With(someShared()), arche.With(num{7}))
	},
	"Reserve": func(w *arche.World, _ arche.Entity, _ *arche.Query) {
		w.Reserve(1, arche.With(someSevens()), arche.With(someMixed()), arche.With(someShared()), arche.With(num{7}))
		w.Spawn(arche.With(someSevens()), arche.With(someMixed()), arche.With(someShared()), arche.With(num{7}))
	},
	"SetResource and Make": func(w *arche.World, _ arche.Entity, _ *arche.Query) {
		w.SetResource(arche.With(someMixed()))
		made, _ := arche.TypeOf[sevens]().Make(func(v reflect.Value) error {
			v.Set(reflect.ValueOf(someSevens()))
			return nil
		})
		w.Spawn(made, arche.With(*arche.Resource[mixed](w)), arche.With(someShared()), arche.With(num{7}))
	},
}

var deferredEntryPoints = map[string]func(later arche.Commands, c *arche.Chunk, e arche.Entity){
	"Commands.Spawn": func(later arche.Commands, c *arche.Chunk, _ arche.Entity) {
		later.Spawn(c, arche.With(someSevens()), arche.With(someMixed()), arche.With(someShared()), arche.With(num{7}))
	},
	"Commands.Add": func(later arche.Commands, c *arche.Chunk, e arche.Entity) {
		later.Add(c, e, arche.With(someSevens()), arche.With(someMixed()), arche.With(someShared()), arche.With(num{7}))
	},
	"Commands.Clone": func(later arche.Commands, c *arche.Chunk, e arche.Entity) {
		later.Clone(c, e, arche.With(someSevens()), arche.With(someMixed()), arche.With(someShared()), arche.With(num{7}))
	},
}

func TestStackDepthsLeaveValuesWhole(t *testing.T) {
	for name, call := range directEntryPoints {
		t.Run(name, func(t *testing.T) {
			stacktest.AtEveryDepth(t, func() func() error {
				w := arche.NewWorld(arche.Config{Workers: 1})
				e, q := w.Spawn(arche.With(tag{})), with[tag](w)
				return func() error {
					call(w, e, q)
					return holdsSevens(w)
				}
			})
		})
	}
}

func TestStackDepthsLeaveDeferredValuesWhole(t *testing.T) {
	for name, call := range deferredEntryPoints {
		t.Run(name, func(t *testing.T) {
			stacktest.AtEveryDepth(t, func() func() error {
				w := arche.NewWorld(arche.Config{Workers: 1})
				e := w.Spawn()
				must(t, w.AddSystems(arche.System{Name: "defer", Setup: func(s *arche.Scope) arche.Job {
					later := arche.Defer(s)
					return func(c *arche.Chunk) { call(later, c, e) }
				}}))
				return func() error {
					w.Step()
					return holdsSevens(w)
				}
			})
		})
	}
}

func TestValuesWrittenInTheCallAllocateNothing(t *testing.T) {
	kept := someMixed()
	w := newWorld(t, 1, arche.System{Name: "defer", Setup: func(s *arche.Scope) arche.Job {
		later := arche.Defer(s)
		return func(c *arche.Chunk) { later.Spawn(c, arche.With(kept), arche.With(someShared())) }
	}})
	all := w.Query()
	want(t, "allocations", testing.AllocsPerRun(20, func() {
		e := w.Spawn(arche.With(someSevens()), arche.With(team{1}))
		w.Clone(e, arche.With(kept))
		w.Add(e, arche.With(kept), arche.With(someShared()))
		w.Reserve(1, arche.With(num{}))
		w.SpawnBatch(2, arche.With(someSevens()))
		w.AddBatch(all, arche.With(num{1}))
		w.Step()
		w.DespawnBatch(all)
	}), 0)
}

// clingy keeps every receiver that it is encoded through.
type clingy struct{ N uint64 }

var clungTo []*clingy

func (clingy) Traits() arche.Traits { return arche.Shared }

func (c *clingy) AppendBinary(to []byte) ([]byte, error) {
	clungTo = append(clungTo, c)
	return binary.LittleEndian.AppendUint64(to, c.N), nil
}

func (c *clingy) UnmarshalBinary(data []byte) error {
	c.N = binary.LittleEndian.Uint64(data)
	return nil
}

func TestAMethodMayKeepItsReceiver(t *testing.T) {
	clungTo = nil
	w := newWorld(t, 1)
	for _, n := range []uint64{7, 99} {
		w.Spawn(arche.With(clingy{n}))
	}
	want(t, "the first receiver", clungTo[0].N, 7)
}

// Every kind of pointer must be copied with its write barrier, or the collector frees what is in use.
func TestEveryKindOfPointerSurvivesCollection(t *testing.T) {
	type pointers struct {
		Flag  bool
		Any   any
		Map   map[int]int
		Funcs [2]struct {
			Gap int16
			F   func() int
		}
		Chan chan int
		Ptr  *int
	}
	w, done := newWorld(t, 1), make(chan struct{})
	defer close(done)
	go func() {
		for {
			select {
			case <-done:
				return
			default:
				runtime.GC()
			}
		}
	}()
	var all []arche.Entity
	for i := range 3000 {
		p := pointers{Any: fmt.Sprint(i), Map: map[int]int{0: i}, Chan: make(chan int, i%5), Ptr: new(i)}
		p.Funcs[1].F = func() int { return i }
		all = append(all, w.Spawn(arche.With(p)))
		w.Add(all[i/2], arche.With(team{uint8(i % 3)}))
	}
	for i, e := range all {
		p := arche.Edit[pointers](w, e)
		want(t, "values", fmt.Sprint(p.Any, " ", p.Map[0], p.Funcs[1].F(), cap(p.Chan), *p.Ptr), fmt.Sprint(i, i, i, i%5, i))
	}
}
