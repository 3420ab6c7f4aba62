package collide

import (
	"runtime"
	"sync/atomic"

	"example.com/throng/internal/buffer"
)

const (
	// pageViews is how many views may begin in one page, and pageSlack how far they may run on past that.
	pageViews = 4096
	pageSlack = 256

	// beingFilled is a member's range while another goroutine is writing its views.
	beingFilled = ^uint64(0)
)

// A viewCache holds the views that have been asked of a crowd's members. Parallel jobs may share it. It takes
// memory a page at a time, since most games ask about few members, and room for all would be a quarter of the heap.
type viewCache struct {
	pages  []atomic.Pointer[viewPage]
	filled atomic.Int64
	ranges []atomic.Uint64 // by slot: 0, beingFilled, or 1 + the start of its views, above their number
}

type viewPage [pageViews + pageSlack]Contact

// reset empties the cache, for a crowd that has at most so many views.
func (v *viewCache) reset(slots, views int) {
	v.pages = buffer.Resized(v.pages, max(len(v.pages), views/pageViews+1))
	v.ranges = buffer.Scratch(v.ranges, slots)
	clear(v.ranges)
	v.filled.Store(0)
}

// find returns a member's views. If it reports false, the caller must reserve room, write them, and call keep.
func (v *viewCache) find(slot int) (views []Contact, ok bool) {
	for cached := &v.ranges[slot]; ; runtime.Gosched() {
		if cached.CompareAndSwap(0, beingFilled) {
			return nil, false
		}
		if r := cached.Load(); r != 0 && r != beingFilled {
			return v.at(int(r>>32)-1, int(uint32(r))), true
		}
	}
}

// reserve returns an empty slice with room for n views, and where that starts.
func (v *viewCache) reserve(n int) (start int, room []Contact) {
	if n > pageSlack {
		return 0, make([]Contact, 0, n)
	}
	start = int(v.filled.Add(int64(n))) - n
	if page := &v.pages[start/pageViews]; page.Load() == nil {
		page.CompareAndSwap(nil, new(viewPage))
	}
	return start, v.at(start, n)[:0]
}

// keep makes a member's views known to find, unless they were too many for a page.
func (v *viewCache) keep(slot, start, n int) {
	r := uint64(start+1)<<32 | uint64(n)
	if n > pageSlack {
		r = 0
	}
	v.ranges[slot].Store(r)
}

func (v *viewCache) at(start, n int) []Contact {
	if n == 0 {
		return nil
	}
	return v.pages[start/pageViews].Load()[start%pageViews:][:n:n]
}
