package arche

import (
	"sync"

	"example.com/throng/internal/buffer"
	"example.com/throng/internal/raw"
)

// blockBytes is the size of a block. Much smaller, and workers would queue for the lock. Much
// larger, and the block that each worker has open would add up on a machine with many.
const blockBytes = 4096

// blocks lends workers memory for one turn of a system. Any worker may get all of the chunks, so a
// buffer for each would have to be as large as the whole. Blocks come from one stock instead.
type blocks[T any] struct {
	size    int // items in a block
	workers int
	fresh   func(n int) []T
	reset   func(block []T) // lets go of what a block's items point to

	lock  sync.Mutex
	stock [][]T
	lent  int
	peak  buffer.Peak
}

// init sizes the blocks to about blockBytes, given the memory that one item takes.
func (b *blocks[T]) init(workers int, itemBytes uintptr) {
	b.size, b.workers = int(max(blockBytes/max(itemBytes, 1), 4)), workers
	b.fresh, b.reset = func(n int) []T { return make([]T, n) }, func(block []T) { clear(block) }
}

func (b *blocks[T]) lend() []T {
	b.lock.Lock()
	defer b.lock.Unlock()
	if b.lent == len(b.stock) {
		b.stock = append(b.stock, b.fresh(b.size))
	}
	b.lent++
	return b.stock[b.lent-1]
}

// reclaim takes every block back, after so many items were put in them. It then stocks enough for
// as many again, however the workers divide them, since a steady tick must not allocate.
func (b *blocks[T]) reclaim(items int) {
	if b.lent == 0 {
		return
	}
	for _, block := range b.stock[:b.lent] {
		b.reset(block)
	}
	b.lent = 0
	need := items/b.size + b.workers
	b.peak.Note(need)
	if len(b.stock) >= need {
		return
	}
	for len(b.stock) < need+need/8 {
		b.stock = append(b.stock, b.fresh(b.size))
	}
}

// minBlocks is how many blocks a stock may always keep. At 256 KiB, they are not worth giving back.
const minBlocks = 64

// review gives back the blocks that have not been needed lately, and reports whether there were any.
func (b *blocks[T]) review() bool {
	keep := max(b.peak.Review(b.lent, len(b.stock)), minBlocks)
	if keep >= len(b.stock) {
		return false
	}
	b.peak.Shrunk(len(b.stock))
	b.stock = append([][]T(nil), b.stock[:keep]...)
	return true
}

// arena gives each worker short runs of items from blocks.
type arena[T any] struct {
	blocks[T]
	byWorker []padded[openBlock[T]]
}

type openBlock[T any] struct {
	room  []T
	taken int // in this turn, counting the ends of blocks that were too short to use
}

func newArena[T any](workers int) *arena[T] {
	a := &arena[T]{byWorker: make([]padded[openBlock[T]], workers)}
	a.init(workers, raw.SizeOf[T]())
	return a
}

// take returns n items in a row.
func (a *arena[T]) take(worker, n int) []T {
	open := &a.byWorker[worker].value
	if n > len(open.room) {
		if n > a.size {
			return a.fresh(n)
		}
		open.taken += len(open.room)
		open.room = a.lend()
	}
	taken := open.room[:n:n]
	open.room, open.taken = open.room[n:], open.taken+n
	return taken
}

func (a *arena[T]) discard() {
	if a.lent == 0 {
		return
	}
	taken := 0
	for i := range a.byWorker {
		taken += a.byWorker[i].value.taken
		a.byWorker[i].value = openBlock[T]{}
	}
	a.reclaim(taken)
}
