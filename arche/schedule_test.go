package arche_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime/pprof"
	"runtime/trace"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/throng/arche"
)

func idle(*arche.Scope) arche.Job { return func(*arche.Chunk) {} }

func names(w *arche.World, enabledOnly bool) string {
	var list []string
	for s := range w.Systems {
		if s.Enabled || !enabledOnly {
			list = append(list, s.Name)
		}
	}
	return strings.Join(list, " ")
}

func TestOrderIsPhaseThenDependenciesThenPriorityThenRegistration(t *testing.T) {
	w := newWorld(t, 1,
		arche.System{Name: "draw", Phase: arche.Output, Priority: -9, Setup: idle},
		arche.System{Name: "poison", Priority: -5, After: []string{"combat"}, Setup: idle},
		arche.System{Name: "first", Setup: idle},
		arche.System{Name: "second", Setup: idle},
		arche.System{Name: "damage", Set: "combat", Priority: 3, Disabled: true, Setup: idle},
		arche.System{Name: "urgent", Priority: -1, Setup: idle},
		arche.System{Name: "armour", Priority: 7, Before: []string{"damage"}, Setup: idle},
		arche.System{Name: "burial", Set: "combat", Phase: arche.Upkeep, Setup: idle},
		arche.System{Name: "keys", Phase: arche.Input, Priority: 9, Setup: idle},
	)
	want(t, "order", names(w, false), "keys urgent first second armour damage poison burial draw")
}

func TestBadGraphsAreErrorsThatNameTheSystems(t *testing.T) {
	for message, systems := range map[string][]arche.System{
		"systems form a cycle: poison → damage → poison": {
			{Name: "bystander", After: []string{"poison"}}, {Name: "poison", After: []string{"damage"}}, {Name: "damage", After: []string{"poison"}},
		},
		`"a" depends on "b", but no system`: {{Name: "a", Before: []string{"b"}}},
		`"a" is given twice`:                {{Name: "a"}, {Name: "a"}},
		`"a" (input phase) cannot follow "b", which is in the later gameplay phase`: {
			{Name: "a", Phase: arche.Input, After: []string{"b"}}, {Name: "b"},
		},
		"has no name": {{}},
	} {
		for i := range systems {
			systems[i].Setup = idle
		}
		w := newWorld(t, 1)
		wantError(t, w.AddSystems(systems...), message)
		want(t, "systems", names(w, false), "")
	}
}

func TestSetUpRefusesRacesAndFramesThatWouldChangeTheSimulation(t *testing.T) {
	for _, c := range []struct {
		phase   arche.Phase
		message string
		ask     func(s *arche.Scope)
	}{
		{arche.Output, "writes arche_test.num, which is simulation", func(s *arche.Scope) { arche.Write[num](s) }},
		{arche.Output, "writes arche_test.num", func(s *arche.Scope) { arche.WriteResource[num](s) }},
		{arche.Output, "writes arche_test.ping", func(s *arche.Scope) { arche.Emit[ping](s) }},
		{arche.Output, "structural changes", func(s *arche.Scope) { arche.Defer(s) }},
		{arche.Output, "whole world", func(s *arche.Scope) { s.World() }},
		{arche.Gameplay, "presentation event", func(s *arche.Scope) { arche.Listen[glow](s) }},
		{arche.Gameplay, "while looking it up", func(s *arche.Scope) { arche.Write[num](s); arche.Lookup[num](s) }},
		{arche.Gameplay, "use Reduce", func(s *arche.Scope) { arche.Read[num](s); arche.WriteResource[mass](s) }},
		{arche.Gameplay, "other entities", func(s *arche.Scope) { arche.Read[num](s); arche.LookupMut[mass](s) }},
		{arche.Gameplay, "bad setting", func(s *arche.Scope) { s.Fail(errors.New("bad setting")) }},
	} {
		wantError(t, newWorld(t, 1).AddSystems(arche.System{Name: "culprit", Phase: c.phase, Setup: func(s *arche.Scope) arche.Job {
			c.ask(s)
			return idle(s)
		}}), `"culprit"`, c.message)
	}
}

func TestSystemsAreSetUpOnceAndClosedInReverse(t *testing.T) {
	var log []string
	system := func(name string) arche.System {
		return arche.System{Name: name, Setup: func(s *arche.Scope) arche.Job {
			log = append(log, "open "+name)
			s.OnClose(func() { log = append(log, "close "+name) })
			s.Before(func() { log = append(log, "before") })
			return func(c *arche.Chunk) { log = append(log, fmt.Sprint(name, " ", c.Dt()*60)) }
		}}
	}
	w := newWorld(t, 1, system("a"), system("b"))
	w.Step()
	w.Close()
	w.Close()
	want(t, "log", strings.Join(log, ","), "open a,open b,before,a 1,before,b 1,close b,close a")
}

func TestSystemsAndSetsCanBeSwitched(t *testing.T) {
	runs := 0
	w := newWorld(t, 1, once("menu", func() { runs++ }),
		arche.System{Name: "fall", Set: "physics", Setup: idle}, arche.System{Name: "move", Set: "physics", Setup: idle})
	must(t, w.SetEnabled("physics", false))
	want(t, "enabled", names(w, true), "menu")
	w.Step()
	must(t, w.EnableOnly("physics"))
	wantError(t, w.EnableOnly("menu", "typo"), `"typo"`)
	w.Step()
	want(t, "enabled and runs", []any{names(w, true), runs}, []any{"fall move", 1})
	info, found := w.System("move")
	want(t, "found", []any{info.Set, found}, []any{"physics", true})
}

func TestSystemIsSkippedWhileItsRequiredQueryIsEmpty(t *testing.T) {
	runs := 0
	w := newWorld(t, 1, arche.System{Name: "picky", Setup: func(s *arche.Scope) arche.Job {
		q := s.Query()
		arche.Require[tag](q)
		s.Needs(q)
		return func(*arche.Chunk) { runs++ }
	}})
	w.Step()
	w.Spawn(arche.With(tag{}))
	w.Step()
	want(t, "runs", runs, 1)
}

func TestHooksBracketEachSystemAndTimingsAreKept(t *testing.T) {
	var log []string
	w := newWorld(t, 4, once("a", func() { log = append(log, "a"); time.Sleep(time.Millisecond) }), once("b", func() { log = append(log, "b") }))
	w.SetHooks(arche.Hooks{
		Start: func(s arche.SystemInfo, dt float32) { log = append(log, fmt.Sprint("(", s.Name, dt*60)) },
		End:   func(s arche.SystemInfo, _ float32) { log = append(log, s.Name+")") },
	})
	steps(w, 2)
	want(t, "log", strings.Join(log[:6], " "), "(a1 a a) (b1 b b)")
	a, _ := w.System("a")
	want(t, "timed", a.Last >= time.Millisecond && a.Total > a.Last, true)
}

func TestSystemsShowByNameInTracesAndProfiles(t *testing.T) {
	var traced, profiled bytes.Buffer
	w := newWorld(t, 1, once("conspicuous", func() { must(t, pprof.Lookup("goroutine").WriteTo(&profiled, 1)) }))
	must(t, trace.Start(&traced))
	w.Step()
	trace.Stop()
	want(t, "in the trace", strings.Contains(traced.String(), "conspicuous"), true)
	want(t, "in the profile", strings.Contains(profiled.String(), `"system":"conspicuous"`), true)
}

func TestSystemsThatDoNotConflictRunAtOnce(t *testing.T) {
	var both sync.WaitGroup
	both.Add(2)
	meet := func() {
		both.Done()
		both.Wait() // the test times out if the other never starts
	}
	w := newWorld(t, 2, once("a", meet), once("b", meet))
	w.Step()
	want(t, "tick", w.Tick(), 1)
}

func explode() { panic("boom") }

func TestPanicOnAWorkerReachesTheCaller(t *testing.T) {
	for _, neighbours := range [][]arche.System{nil, {once("calm", func() {})}} {
		w := newWorld(t, 4, append(neighbours, arche.System{Name: "volatile", Setup: func(s *arche.Scope) arche.Job {
			arche.Require[num](s)
			return func(c *arche.Chunk) {
				if c.Index() == 17 {
					explode()
				}
			}
		}})...)
		spawnNumbered(w, 30_000)
		wantPanic(t, w.Step, `system "volatile" panicked: boom`, "arche_test.explode")
		w.Close()
	}
}

type cell[T any] struct{ N int64 }

// touch returns a piece of a job that mixes one type into a value, or the value into the type.
func touch[T any](s *arche.Scope, how int) func(c *arche.Chunk, v int64) int64 {
	switch how {
	case 0:
		cells := arche.MaybeRead[cell[T]](s)
		return func(c *arche.Chunk, v int64) int64 {
			for _, x := range cells.In(c) {
				v = v*31 + x.N
			}
			return v
		}
	case 1:
		cells := arche.MaybeWrite[cell[T]](s)
		return func(c *arche.Chunk, v int64) int64 {
			for i := range cells.In(c) {
				cells.In(c)[i].N = cells.In(c)[i].N*7 + v
			}
			return v
		}
	case 2:
		events := arche.Listen[cell[T]](s)
		return func(_ *arche.Chunk, v int64) int64 {
			for _, x := range events.Events() {
				v = v*31 + x.N
			}
			return v
		}
	case 3:
		events := arche.Emit[cell[T]](s)
		return func(c *arche.Chunk, v int64) int64 { events.Send(c, cell[T]{v}); return v }
	case 4:
		total := arche.Reduce(s, func(total *cell[[1]T], part int64) { total.N = total.N*3 + part })
		return func(c *arche.Chunk, v int64) int64 { total.Add(c, v); return v }
	}
	later := arche.Defer(s)
	return func(c *arche.Chunk, v int64) int64 { later.Add(c, c.Entities()[0], arche.With(cell[T]{v})); return v }
}

func randomSystems(seed uint64) []arche.System {
	r := rand.New(rand.NewPCG(seed, 0))
	kinds := []func(*arche.Scope, int) func(*arche.Chunk, int64) int64{touch[int8], touch[int16], touch[int32], touch[int64]}
	systems := make([]arche.System, 14)
	for i := range systems {
		choices := r.Perm(6 * len(kinds))[:1+r.IntN(3)]
		systems[i] = arche.System{Name: fmt.Sprint("s", i), Priority: r.IntN(3), Setup: func(s *arche.Scope) arche.Job {
			arche.Require[num](s)
			arche.Grain(s, 40)
			var pieces []func(*arche.Chunk, int64) int64
			for _, choice := range choices {
				pieces = append(pieces, kinds[choice/6](s, choice%6))
			}
			return func(c *arche.Chunk) {
				v := int64(i + c.Index())
				for _, piece := range slices.Concat(pieces, pieces) {
					v = piece(c, v)
				}
			}
		}}
		if i > 0 && r.IntN(4) == 0 {
			systems[i].After = []string{systems[r.IntN(i)].Name}
		}
	}
	return systems
}

func TestRandomSystemGraphsGiveTheSerialResult(t *testing.T) {
	for seed := range uint64(40) {
		run := func(workers int) *arche.World {
			w := newWorld(t, workers, randomSystems(seed)...)
			spawnNumbered(w, 300, arche.With(cell[int8]{1}), arche.With(cell[int16]{2}))
			spawnNumbered(w, 300, arche.With(cell[int32]{3}), arche.With(cell[int64]{4}), arche.With(cell[int8]{5}))
			steps(w, 4)
			return w
		}
		wantSame(t, run(1), run(2+int(seed%5)))
	}
}
