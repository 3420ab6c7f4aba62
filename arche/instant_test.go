package arche_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/throng/arche"
)

type chime int

func TestAFrameSystemCanTellARerunFromANewStep(t *testing.T) {
	w := arche.NewWorld(arche.Config{Workers: 1})
	defer w.Close()
	var log []string
	err := w.AddSystems(
		arche.System{Name: "ring", Setup: func(s *arche.Scope) arche.Job {
			chimes := arche.Emit[chime](s)
			return func(c *arche.Chunk) { chimes.Send(c, chime(c.Tick())) }
		}},
		arche.System{Name: "hear", Phase: arche.Output, Setup: func(s *arche.Scope) arche.Job {
			note := func(what string) { log = append(log, fmt.Sprint(what, " ", s.Now())) }
			arche.OnDelivery(s, func(events []chime) { note(fmt.Sprint(events)) })
			s.AroundSteps(func() { note("around") })
			return func(*arche.Chunk) { note("frame") }
		}})
	w.Step()
	var snapshot arche.Snapshot
	if err != nil || w.Snapshot(&snapshot) != nil {
		t.Fatal("setting up failed", err)
	}
	w.Step()
	w.Restore(&snapshot)
	arche.Send(w, chime(9))
	w.Step()
	w.Frame(0, 0)
	want := []string{
		"[1] {1 1 true false}",
		"around {1 1 false false}", "[2] {2 2 true false}", "around {2 2 true false}",
		"[9] {1 1 false false}",
		"around {1 1 false false}", "[2] {2 3 true false}", "around {2 3 true false}",
		"frame {2 3 false true}",
	}
	if !slices.Equal(log, want) {
		t.Errorf("got:\n%s", strings.Join(log, "\n"))
	}
}

func TestATickSystemMayNotWatchDeliveriesOrSteps(t *testing.T) {
	for name, ask := range map[string]func(*arche.Scope){
		"OnDelivery": func(s *arche.Scope) {
			arche.OnDelivery(s, func([]chime) { t.Error("a refused system heard an event") })
		},
		"around": func(s *arche.Scope) { s.AroundSteps(func() {}) },
	} {
		w := arche.NewWorld(arche.Config{Workers: 1})
		setUp := func(s *arche.Scope) arche.Job {
			ask(s)
			return func(*arche.Chunk) {}
		}
		if err := w.AddSystems(arche.System{Name: "tick", Setup: setUp}); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("got %v", err)
		}
		ask = func(s *arche.Scope) { arche.Listen[chime](s) }
		if err := w.AddSystems(arche.System{Name: "listener", Setup: setUp}); err != nil {
			t.Error(err)
		}
		arche.Send(w, chime(1))
		w.Close()
	}
}
