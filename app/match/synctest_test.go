package match_test

import (
	"testing"

	"example.com/throng/app/match"
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/sim"
	"example.com/throng/sim/input"
)

func TestSyncTestPassesASoundGameAndChangesNothing(t *testing.T) {
	checked, plain := newRoom(t), newRoom(t)
	a, b := checked.sit(), plain.sit()
	match.StartSyncTest(a.App, 3, func(err error) { t.Error(err) })
	for _, s := range []*seat{a, b} {
		must(t, input.Issue(arche.Resource[input.Latch](s.World), 0, shove{Balls: []arche.Entity{ball(1)}}))
	}
	checked.play(100)
	plain.play(100)
	steps, _ := a.World.StepsAndRestores()
	if d, differ := a.World.Diff(b.World); differ || steps != 4*100-3 || arche.Resource[roster](a.World).Orders[0] == 0 {
		t.Errorf("%d steps; %v", steps, d)
	}
}

func TestSyncTestNamesTheGuiltySystem(t *testing.T) {
	for name, mass := range map[string]func(w *arche.World) func() float32{
		"counter": func(*arche.World) func() float32 {
			calls := float32(0)
			return func() float32 { calls++; return calls }
		},
		"once": func(*arche.World) func() float32 {
			next := float32(5)
			return func() (mass float32) { mass, next = next, 1; return mass }
		},
		"now-and-then": func(*arche.World) func() float32 {
			calls := 0
			return func() float32 { calls++; return float32(1 + calls%4/2*(1-calls%2)) } // 1, 2, 1, 1, and again
		},
		"reads-the-view": func(w *arche.World) func() float32 {
			view := arche.Resource[gpu.View](w)
			return func() float32 { return 1 + view.Center.X }
		},
	} {
		r := newRoom(t)
		s := r.sit()
		w, next := s.World, mass(s.World)
		must(t, w.AddSystems(arche.System{Name: name, Phase: arche.Input, Setup: func(scope *arche.Scope) arche.Job {
			scope.World()
			return func(c *arche.Chunk) {
				if c.Tick() == 10 {
					arche.Edit[sim.RigidBody](w, ball(3)).Mass = next()
				}
			}
		}}))
		var failures []error
		match.StartSyncTest(s.App, 4, func(err error) { failures = append(failures, err) })
		for range 20 {
			arche.Resource[gpu.View](w).Center.X++
			r.play(1)
		}
		if len(failures) != 1 || w.Tick() != 20 {
			t.Fatalf("%s: %d ticks gave %v", name, w.Tick(), failures)
		}
		wantError(t, failures[0], `the system "`+name+`" gave another result when tick 10 was run again`, "entity 3.1 differs in sim.RigidBody.Mass")
	}
}

func TestSyncTestFindsAChangeBetweenTicks(t *testing.T) {
	r := newRoom(t)
	s := r.sit()
	var failure error
	match.StartSyncTest(s.App, 2, func(err error) { failure = err })
	r.play(5)
	arche.Resource[roster](s.World).Orders[7] = 3
	r.play(1)
	wantError(t, failure, "changed between ticks", "match_test.roster.Orders[7]: 3 against 0")
}

func TestSyncTestStopsAndStartsAgain(t *testing.T) {
	r := newRoom(t)
	s := r.sit()
	for range 2 {
		test := match.StartSyncTest(s.App, 2, func(err error) { t.Error(err) })
		r.play(5)
		test.Stop()
		before, _ := s.World.StepsAndRestores()
		arche.Resource[roster](s.World).Orders[7]++ // which it would have found
		r.play(3)
		if after, _ := s.World.StepsAndRestores(); test.Checked() != 5 || after != before+3 {
			t.Errorf("it checked %d steps, and then three ticks took %d", test.Checked(), after-before)
		}
	}
}

func TestSyncTestFailsIfTheStepsGoRoundIt(t *testing.T) {
	r := newRoom(t)
	s := r.sit()
	s.Step = s.World.Step
	var failure error
	test := match.StartSyncTest(s.App, 2, func(err error) { failure = err })
	r.play(2)
	test.Stop()
	wantError(t, failure, "checked nothing", "App.Step")
}

func matchModes() map[string]match.Config {
	return map[string]match.Config{"lockstep": {Delay: 8, WaitFor: 2}, "rollback": {Delay: 1, Prediction: 8, WaitFor: 2}}
}

func TestSyncTestComesAndGoesInAMatchAndChangesNothing(t *testing.T) {
	for name, config := range matchModes() {
		r := newRoom(t)
		host, guest := r.sit().enter(config), r.sit().enter(config)
		stopRecording := host.Record()
		for _, s := range []*seat{host, guest} {
			test := match.StartSyncTest(s.App, 3, func(err error) { t.Error(name, err) })
			r.play(120)
			test.Stop()
			if test.Checked() < 60 {
				t.Errorf("%s: machine %d checked %d steps", name, s.id, test.Checked())
			}
		}
		r.finish(guest)
		replay(t, stopRecording().Bytes(), nil)
	}
}

func TestSyncTestNamesTheGuiltySystemInAMatch(t *testing.T) {
	for _, config := range matchModes() {
		r := newRoom(t)
		failures := make([]error, 2)
		for i := range failures {
			s, calls := r.sit(), float32(0)
			must(t, s.World.AddSystems(arche.System{Name: "counter", Setup: func(scope *arche.Scope) arche.Job {
				w := scope.World()
				return func(c *arche.Chunk) {
					if c.Tick() == 40 {
						calls++
						arche.Edit[sim.RigidBody](w, ball(3)).Mass = calls
					}
				}
			}}))
			match.StartSyncTest(s.enter(config).App, 2, func(err error) { failures[i] = err })
		}
		r.play(120)
		for _, failure := range failures {
			wantError(t, failure, `the system "counter" gave another result when tick 40 was run again`, "sim.RigidBody.Mass")
		}
	}
}

func TestSyncTestReportsADifferenceThatItCannotRepeat(t *testing.T) {
	r := newRoom(t)
	s, calls := r.sit(), 0
	must(t, s.World.AddSystems(arche.System{Name: "rare", Setup: func(scope *arche.Scope) arche.Job {
		all := arche.WriteResource[roster](scope)
		return func(*arche.Chunk) {
			calls++
			if calls == 2 {
				all.Keys++
			}
		}
	}}))
	var failure error
	match.StartSyncTest(s.App, 1, func(err error) { failure = err })
	r.play(3)
	wantError(t, failure, "tick 1 gave another result", "too seldom")
}
