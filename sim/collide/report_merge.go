package collide

import (
	"sort"

	"example.com/throng/internal/buffer"
	"example.com/throng/sim/collide/internal/task"
)

// mergeBlock is how many entity indexes a task takes.
const mergeBlock = 2048

// merge fills the ledger with this tick's views and those of the sleeping bodies, in the order that
// they would have if all were awake.
func (r *reporter) merge(indexLimit int) {
	r.into.views = buffer.Scratch(r.into.views, len(r.fresh)+len(r.sleeping))
	r.loop.Run(indexLimit, mergeBlock, (*reporter).mergeBlock)
}

func (r *reporter) mergeBlock(indexes task.Block) {
	a, beforeA := viewsOf(r.fresh, indexes)
	b, beforeB := viewsOf(r.sleeping, indexes)
	first := beforeA + beforeB
	out := r.into.views[first:][:len(a)+len(b)]
	for rest := out; len(rest) > 0; a, b = b, a {
		n := len(a)
		if len(b) > 0 {
			for n = 0; n < len(a) && a[n].order() < b[0].order(); {
				n++
			}
		}
		rest, a = rest[copy(rest, a[:n]):], a[n:]
	}
	for i := len(out) - 1; i >= 0; i-- {
		r.into.first[out[i].A.Index()] = uint32(first + i + 1)
	}
}

// viewsOf returns the views whose A has an index in a range, and how many come before them.
func viewsOf(views []Contact, indexes task.Block) (some []Contact, before int) {
	from := sort.Search(len(views), func(i int) bool { return int(views[i].A.Index()) >= indexes.From })
	to := sort.Search(len(views), func(i int) bool { return int(views[i].A.Index()) >= indexes.To })
	return views[from:to], from
}

func (c *Contact) order() uint64 { return uint64(c.A.Index())<<32 | uint64(c.B.Index()) }
