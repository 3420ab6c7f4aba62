package match

import (
	"fmt"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/sim/input"
)

// SyncTest has the app follow each tick by going back so many ticks and running them again, as a match
// might. The first time that a system gives another result, failed is told its name, the tick and what
// differs, and the game goes on unchecked.
//
// It hashes the world after every system, so it is slow. It takes over App.Step and the world's hooks.
func SyncTest(a *app.App, ticks int, failed func(error)) {
	if ticks < 1 {
		panic(fmt.Sprintf("match: a SyncTest of %d ticks checks nothing; give 1 or more", ticks))
	}
	t := &syncTest{world: a.World, latch: arche.Resource[input.Latch](a.World), depth: ticks}
	checking := true
	a.Step = func() {
		if !checking {
			a.World.Step()
		} else if err := t.step(); err != nil {
			checking, t.past = false, nil
			failed(fmt.Errorf("match: %w", err))
		}
	}
}

type syncTest struct {
	world   *arche.World
	latch   *input.Latch
	depth   int
	past    []*firstRun // oldest first
	present arche.Snapshot
	hash    uint64 // of the present
}

// firstRun is a step as it was when it ran for the first time.
type firstRun struct {
	before  arche.Snapshot
	input   input.Sample
	results []result
}

// result is the world's hash after a system.
type result struct {
	system string
	hash   uint64
}

func (t *syncTest) step() error {
	w, run := t.world, new(firstRun)
	if len(t.past) > 0 && w.Hash() != t.hash {
		err := fmt.Errorf("the world was changed between ticks, which a rollback would undo: %s", t.differenceFrom(&t.present))
		w.Step()
		return err
	}
	if len(t.past) == t.depth {
		run, t.past = t.past[0], t.past[1:]
	}
	t.past = append(t.past, run)
	mustSnapshot(w, &run.before)
	t.latch.BeginTick(arche.Resource[input.Bindings](w))
	run.input.CopyFrom(&t.latch.Tick)
	run.results = t.run(run, run.results[:0])
	mustSnapshot(w, &t.present)
	t.hash = w.Hash()

	err := t.rerun()
	if err != nil {
		w.Restore(&t.present)
	}
	t.latch.Tick.CopyFrom(&run.input)
	t.latch.EndTick()
	return err
}

func (t *syncTest) run(run *firstRun, results []result) []result {
	w := t.world
	t.latch.Tick.CopyFrom(&run.input)
	w.SetHooks(arche.Hooks{End: func(s arche.SystemInfo, _ float32) { results = append(results, result{s.Name, w.Hash()}) }})
	defer w.SetHooks(arche.Hooks{})
	w.Step()
	return results
}

func (t *syncTest) rerun() error {
	t.world.Restore(&t.past[0].before)
	for i, first := range t.past {
		culprit := firstToDiffer(first.results, t.run(first, nil))
		if culprit == "" {
			continue
		}
		after := &t.present
		if i+1 < len(t.past) {
			after = &t.past[i+1].before
		}
		return fmt.Errorf("the system %q gave another result when tick %d was run again: %s; a system must depend only on components, "+
			"resources and input, and not on a captured variable, a map's order, a clock or presentation", culprit, t.world.Tick(), t.differenceFrom(after))
	}
	return nil
}

// firstToDiffer returns the system after which two runs part, or that had its turn in only one.
func firstToDiffer(a, b []result) string {
	if len(a) < len(b) {
		a, b = b, a
	}
	for i, r := range a {
		if i >= len(b) || r != b[i] {
			return r.system
		}
	}
	return ""
}

// differenceFrom says how the world differs from a snapshot, and leaves it as it is.
func (t *syncTest) differenceFrom(other *arche.Snapshot) string {
	var now arche.Snapshot
	mustSnapshot(t.world, &now)
	t.world.Restore(other)
	save, err := saveOf(t.world)
	t.world.Restore(&now)
	if err != nil {
		return err.Error()
	}
	return explain(t.world, save)
}
