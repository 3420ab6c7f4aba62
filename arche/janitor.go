package arche

import (
	"runtime/debug"
	"sync"

	"example.com/throng/internal/buffer"
)

// janitor gives back the memory that a world has not needed for a while.
type janitor struct {
	world      *World
	steps      int // since memory was last reviewed
	tables     int // how many the last sweep left
	batch      buffer.Peak
	collecting sync.WaitGroup
}

// tableSurge brings a sweep forward when tables are being made quickly: once there are this many more
// than twice what the last sweep left.
const tableSurge = 2048

// collectThreshold is how many freed bytes make it worth starting a garbage collection in the
// background. A steady game allocates nothing, so Go would otherwise start none for two minutes.
const collectThreshold = 16 << 20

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
	freed := w.store.Shrink()
	w.batch = buffer.Trimmed(w.batch[:0], &j.batch)
	for _, q := range w.queues {
		q.review()
	}
	for _, s := range w.schedule.graph.systems {
		for _, h := range s.scope.buffers {
			h.review()
		}
	}
	if freed >= collectThreshold {
		j.collecting.Go(debug.FreeOSMemory)
	}
}

func (j *janitor) sweep() {
	store := &j.world.store
	if store.Surplus() > 0 {
		store.Sweep(j.world.schedule.pinnedTables())
	}
	j.tables = len(store.Aged)
}
