package arche

import "slices"

// lanes collect what parallel jobs send. Each worker appends to its own lane and notes which chunk
// it was on. They are drained in chunk order, not worker order, so the result is the same on any
// core count.
type lanes[T any] struct {
	byWorker []lane[T]
	active   []*lane[T]
}

type lane[T any] struct {
	items []T
	runs  []laneRun // in rising order, because a worker takes its chunks so
	next  int       // the first run not yet drained
	_     [64]byte
}

type laneRun struct{ order, start int }

func newLanes[T any](s *Scope) lanes[T] {
	return lanes[T]{byWorker: make([]lane[T], s.world.Workers())}
}

func (ls *lanes[T]) add(c *Chunk, items ...T) {
	l := &ls.byWorker[c.worker]
	if n := len(l.runs); n == 0 || l.runs[n-1].order != c.order {
		l.runs = append(l.runs, laneRun{c.order, len(l.items)})
	}
	l.items = append(l.items, items...)
}

// drainTo appends everything to out in chunk order, and empties the lanes.
func (ls *lanes[T]) drainTo(out []T) []T {
	ls.active = ls.active[:0]
	before, runs := len(out), 0
	for i := range ls.byWorker {
		if l := &ls.byWorker[i]; len(l.runs) > 0 {
			ls.active, runs = append(ls.active, l), runs+len(l.runs)
		}
	}
	for range runs {
		var first *lane[T]
		for _, l := range ls.active {
			if l.next < len(l.runs) && (first == nil || l.runs[l.next].order < first.runs[first.next].order) {
				first = l
			}
		}
		out = append(out, first.pop()...)
	}
	if runs > 0 {
		ls.reset(len(out)-before, runs)
	}
	return out
}

func (l *lane[T]) pop() []T {
	start, end := l.runs[l.next].start, len(l.items)
	if l.next++; l.next < len(l.runs) {
		end = l.runs[l.next].start
	}
	return l.items[start:end]
}

// reset gives every lane room for all that was just sent: any worker may get all the chunks next
// time, and a steady tick must not allocate.
func (ls *lanes[T]) reset(items, runs int) {
	for i := range ls.byWorker {
		l := &ls.byWorker[i]
		clear(l.items)
		l.items, l.runs, l.next = slices.Grow(l.items[:0], items), slices.Grow(l.runs[:0], runs), 0
	}
}
