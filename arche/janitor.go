package arche

import "example.com/throng/internal/buffer"

// janitor gives back the memory that a world has not needed for a while.
type janitor struct {
	world  *World
	steps  int // since the last round
	tables int // after the last sweep
	batch  buffer.Peak
}

// tableSurge is how many tables, beyond twice as many as before, bring a sweep forward.
const tableSurge = 2048

func (j *janitor) afterStep() {
	w := j.world
	if Debug {
		warnOfThinTables(w)
	}
	j.steps++
	if j.steps < buffer.Patience {
		if len(w.store.Aged) > 2*j.tables+tableSurge {
			j.sweep()
		}
		return
	}
	j.steps = 0
	j.sweep()
	w.store.Shrink()
	w.batch = buffer.Trimmed(w.batch[:0], &j.batch)
	for _, q := range w.queues {
		q.review()
	}
	for _, s := range w.schedule.graph.systems {
		for _, h := range s.scope.holders {
			h.review()
		}
	}
}

func (j *janitor) sweep() {
	store := &j.world.store
	if store.Surplus() > 0 {
		store.Sweep(j.world.schedule.witnesses())
	}
	j.tables = len(store.Aged)
}
