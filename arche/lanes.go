package arche

import (
	"cmp"
	"slices"
)

// lanes collect what parallel jobs send. Each worker appends to its own lane and notes which chunk
// it was on. They are drained in chunk order, not worker order, so the result is the same on any
// core count.
type lanes[T any] struct {
	byWorker []lane[T]
	runs     []laneRun // of all lanes, while draining
}

type lane[T any] struct {
	items []T
	runs  []laneRun
	_     [64]byte
}

// laneRun is what one chunk sent.
type laneRun struct{ order, worker, start, end int }

func newLanes[T any](s *Scope) lanes[T] {
	return lanes[T]{byWorker: make([]lane[T], s.world.Workers())}
}

func (ls *lanes[T]) add(c *Chunk, items ...T) {
	l := &ls.byWorker[c.worker]
	if n := len(l.runs); n == 0 || l.runs[n-1].order != c.order {
		l.runs = append(l.runs, laneRun{order: c.order, worker: c.worker, start: len(l.items)})
	}
	l.items = append(l.items, items...)
	l.runs[len(l.runs)-1].end = len(l.items)
}

// drainTo appends everything to out in chunk order, and empties the lanes.
func (ls *lanes[T]) drainTo(out []T) []T {
	ls.runs = ls.runs[:0]
	for i := range ls.byWorker {
		ls.runs = append(ls.runs, ls.byWorker[i].runs...)
	}
	if len(ls.runs) == 0 {
		return out
	}
	slices.SortFunc(ls.runs, byOrder)
	before := len(out)
	for _, run := range ls.runs {
		out = append(out, ls.byWorker[run.worker].items[run.start:run.end]...)
	}
	// Any worker may get all the chunks next time, and a steady tick must not allocate.
	for i := range ls.byWorker {
		l := &ls.byWorker[i]
		clear(l.items)
		l.items, l.runs = slices.Grow(l.items[:0], len(out)-before), slices.Grow(l.runs[:0], len(ls.runs))
	}
	return out
}

func byOrder(a, b laneRun) int { return cmp.Or(a.order-b.order, a.start-b.start) }
