package arche

import (
	"slices"
	"sort"

	"example.com/throng/internal/raw"
)

// lanes collect what parallel jobs send. Each worker appends to its own lane and notes which chunk
// it was on. They are drained in chunk order, not worker order, so the result is the same on any
// core count.
type lanes[T any] struct {
	blocks   blocks[T]
	byWorker []padded[laneRun[T]] // the run that each is adding to, with the rest of its block as capacity
	runs     []laneRun[T]         // those that are complete; guarded by the lock of the blocks
	settled  int                  // how many of them are in order
}

// laneRun is what one chunk sent into one block.
type laneRun[T any] struct {
	order, serial int
	items         []T
}

func (ls *lanes[T]) init(w *World) {
	ls.blocks.init(w.Workers(), raw.SizeOf[T]())
	ls.byWorker = make([]padded[laneRun[T]], w.Workers())
}

func (ls *lanes[T]) add(c *Chunk, items ...T) {
	run := &ls.byWorker[c.worker].value
	if run.order != c.order {
		ls.complete(run)
		run.order = c.order
	}
	for {
		n := min(len(items), cap(run.items)-len(run.items))
		run.items, items = append(run.items, items[:n]...), items[n:]
		if len(items) == 0 {
			return
		}
		ls.complete(run)
		run.items = ls.blocks.lend()[:0]
	}
}

func (ls *lanes[T]) complete(run *laneRun[T]) {
	if len(run.items) == 0 {
		return
	}
	ls.blocks.lock.Lock()
	ls.runs = append(ls.runs, laneRun[T]{run.order, len(ls.runs), run.items})
	ls.blocks.lock.Unlock()
	run.items = run.items[len(run.items):]
}

// settle puts what has been sent in chunk order, ahead of all that is sent later.
func (ls *lanes[T]) settle() {
	if ls.blocks.lent == 0 {
		return
	}
	for i := range ls.byWorker {
		ls.complete(&ls.byWorker[i].value)
	}
	sort.Sort(ls) // slices.SortFunc would put a whole sort in the program for each T
	ls.settled = len(ls.runs)
}

// Len, Less and Swap are of the runs that are not yet settled.
func (ls *lanes[T]) Len() int { return len(ls.runs) - ls.settled }

func (ls *lanes[T]) Less(i, j int) bool {
	a, b := &ls.runs[ls.settled+i], &ls.runs[ls.settled+j]
	return a.order < b.order || a.order == b.order && a.serial < b.serial
}

func (ls *lanes[T]) Swap(i, j int) {
	runs := ls.runs[ls.settled:]
	runs[i], runs[j] = runs[j], runs[i]
}

// drain yields everything in order, even what is added meanwhile, and empties the lanes.
func (ls *lanes[T]) drain(yield func([]T) bool) {
	ls.settle()
	for i := 0; i < ls.settled && yield(ls.runs[i].items); i++ {
		if i == ls.settled-1 {
			ls.settle()
		}
	}
	ls.discard()
}

func (ls *lanes[T]) discard() {
	if ls.blocks.lent == 0 {
		return
	}
	items := 0
	for _, run := range ls.runs {
		items += len(run.items)
	}
	ls.blocks.reclaim(items)
	// Where blocks end among the chunks depends on the workers, and each end cuts a run in two.
	most := len(ls.runs) + len(ls.blocks.stock)
	clear(ls.runs)
	clear(ls.byWorker)
	if cap(ls.runs) < most {
		ls.runs = make([]laneRun[T], 2*most)
	}
	ls.runs, ls.settled = ls.runs[:0], 0
}

func (ls *lanes[T]) review() {
	if ls.blocks.review() {
		ls.runs = slices.Clone(ls.runs)
	}
}
