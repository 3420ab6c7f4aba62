package match

import (
	"errors"
	"fmt"

	"example.com/throng/app"
	"example.com/throng/app/internal/deck"
	"example.com/throng/arche"
	"example.com/throng/sim/input"
)

// A SyncTest finds a system that would make the machines of a match drift apart. After each step it
// goes back some steps, runs them again as a rollback would, and compares the results. It works in a
// match and without one, and changes no result, so each machine may switch it on and off as it likes.
type SyncTest struct {
	world   *arche.World
	latch   *input.Latch
	deck    *deck.Deck // nil once it has stopped
	depth   int
	failed  func(error)
	checked int

	past    []*firstRun // oldest first
	present arche.Snapshot
	seen    progress // the world's, after the last step that was checked
}

// progress holds the results of World.StepsAndRestores.
type progress struct{ steps, restores int64 }

func progressOf(w *arche.World) progress {
	steps, restores := w.StepsAndRestores()
	return progress{steps, restores}
}

// StartSyncTest checks every step from now on, by running the last depth steps again. The first time
// that a system gives another result, the test stops, and failed is told the system, the tick and what
// differs. Call it between ticks. An App.Step of your own must call the one that it replaced.
//
// The test hashes the world after every system, so it is slow. It replaces the world's [arche.Hooks].
func StartSyncTest(a *app.App, depth int, failed func(error)) *SyncTest {
	w := a.World
	t := &SyncTest{world: w, latch: arche.Resource[input.Latch](w), deck: arche.Resource[deck.Deck](w), depth: depth, failed: failed, seen: progressOf(w)}
	if depth < 1 {
		panic(fmt.Sprintf("match: a sync test that goes back %d steps checks nothing; give 1 or more", depth))
	}
	if t.deck.CheckedStep != nil {
		panic("match: the app has a sync test already; stop that first")
	}
	t.deck.CheckedStep = t.step
	return t
}

// Checked returns how many steps have passed the test. One that a match rolls back may count again.
func (t *SyncTest) Checked() int { return t.checked }

// Stop ends the test and frees its snapshots. If the world has stepped but the test saw none of it,
// that counts as a failure. Call it between ticks. Stopping twice does nothing.
func (t *SyncTest) Stop() {
	var err error
	if t.checked == 0 && progressOf(t.world).steps != t.seen.steps {
		err = errors.New("the sync test checked nothing, since the steps went round it; have App.Step call the function that it replaced")
	}
	t.end(err)
}

func (t *SyncTest) end(err error) {
	if t.deck == nil {
		return
	}
	t.deck.CheckedStep = nil
	t.deck, t.past, t.present = nil, nil, arche.Snapshot{}
	if err != nil {
		t.failed(fmt.Errorf("match: %w", err))
	}
}

func (t *SyncTest) step() {
	if progressOf(t.world) != t.seen { // a rollback or a load has put the world on another path
		t.past = nil
	}
	if err := t.check(); err != nil {
		t.end(err)
		return
	}
	t.checked++
	t.seen = progressOf(t.world)
}

// firstRun is a step as it was when it ran for the first time.
type firstRun struct {
	before  arche.Snapshot
	input   input.Sample
	results []result
	hash    uint64 // at its end
}

// result is the world's hash after a system.
type result struct {
	system string
	hash   uint64
}

// check takes one step, whatever it finds.
func (t *SyncTest) check() error {
	w, run := t.world, new(firstRun)
	if len(t.past) > 0 && w.Hash() != t.past[len(t.past)-1].hash {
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
	run.hash = w.Hash()

	err := t.rerun()
	if err != nil {
		w.Restore(&t.present)
	}
	t.latch.Tick.CopyFrom(&run.input)
	t.latch.EndTick()
	return err
}

func (t *SyncTest) run(run *firstRun, results []result) []result {
	w := t.world
	t.latch.Tick.CopyFrom(&run.input)
	w.SetHooks(arche.Hooks{End: func(s arche.SystemInfo, _ float32) { results = append(results, result{s.Name, w.Hash()}) }})
	defer w.SetHooks(arche.Hooks{})
	w.Step()
	return results
}

// blameAttempts is how often the steps are run again to find the system that made them differ. One that
// depends on chance, such as a map's order, may give its first result on some of them.
const blameAttempts = 16

// rerun hashes only at the end of each step, since hashing after every system is most of the test's cost.
func (t *SyncTest) rerun() error {
	w := t.world
	w.Restore(&t.past[0].before)
	for _, first := range t.past {
		t.latch.Tick.CopyFrom(&first.input)
		w.Step()
		if w.Hash() == first.hash {
			continue
		}
		tick := w.Tick()
		for range blameAttempts {
			if err := t.blame(); err != nil {
				return err
			}
		}
		return fmt.Errorf("tick %d gave another result when it was run again, but too seldom to tell in which system", tick)
	}
	return nil
}

// blame runs the steps again system by system, and names the first whose result differs.
func (t *SyncTest) blame() error {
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
func (t *SyncTest) differenceFrom(other *arche.Snapshot) string {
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
