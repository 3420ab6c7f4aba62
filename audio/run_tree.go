package audio

import (
	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
)

// A stamp is a time in half steps: 2n is within step n, and 2n+1 is between that and the next.
type stamp int64

func stampOf(at arche.Instant) stamp {
	if at.InStep {
		return stamp(2 * at.Step)
	}
	return stamp(2*at.Step + 1)
}

func (s stamp) step() int64  { return int64(s / 2) }
func (s stamp) inStep() bool { return s%2 == 0 }

// keptRuns is how many runs of steps a runTree remembers: enough for a rollback of a hundred steps,
// after ten others like it.
const keptRuns = 1024

// A runTree knows which runs of steps lead to the present, and so which a rollback has undone. A run
// is one call of World.Step. Counting steps is not enough, since a game may visit the past and then
// restore the present.
type runTree struct {
	parents  []runLink // by run, modulo keptRuns
	previous int64     // the run before the one that is under way
	chain    []int64   // the runs that lead to the step last, latest first
	last     int64
}

type runLink struct{ run, parent int64 }

func (l *runTree) note(at arche.Instant) {
	if !at.InStep {
		l.previous = at.Run
		return
	}
	l.parents = buffer.Resized(l.parents, keptRuns)
	l.parents[at.Run%keptRuns] = runLink{at.Run, l.previous}
}

// trace finds the runs that lead to now, from after the given step.
func (l *runTree) trace(now arche.Instant, after int64) {
	l.chain, l.last = l.chain[:0], now.Step
	for step, run := now.Step, now.Run; step > after; step-- {
		l.chain = append(l.chain, run)
		if l.parents == nil || l.parents[run%keptRuns].run != run {
			break
		}
		run = l.parents[run%keptRuns].parent
	}
}

// isLive reports whether a run of a step is still part of the past. Those before the trace are.
func (l *runTree) isLive(step, run int64) bool {
	back := l.last - step
	return back >= int64(len(l.chain)) || back >= 0 && l.chain[back] == run
}
