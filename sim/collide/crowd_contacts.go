package collide

import (
	"cmp"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
	"example.com/throng/sim/collide/internal/dense"
	"example.com/throng/sim/collide/internal/model"
	"example.com/throng/sim/collide/internal/shape"
)

// crowdLayout is the resource that stands for the contacts between the members of a dense crowd.
// Written out, those would be ten times its size and cost more than all the rest of the tick.
type crowdLayout struct{ dense.Layout }

// crowdBooks keep this tick's crowd, and the last one's for events.
type crowdBooks struct {
	contacts    *Contacts
	now, before *crowdBook
}

func newCrowdBooks(s *arche.Scope, contacts *Contacts) crowdBooks {
	books := crowdBooks{contacts, &crowdBook{layout: &arche.WriteResource[crowdLayout](s).Layout}, &crowdBook{layout: new(dense.Layout)}}
	books.reopen()
	s.OnRestore(books.reopen)
	return books
}

// reopen points the contacts to a layout that has changed.
func (b crowdBooks) reopen() { b.contacts.crowd.To = b.now.reopen(b.contacts.count) }

// turn makes way for a new layout. If asked to keep the old one, it returns its book, which may be nil.
func (b crowdBooks) turn(keep bool) *crowdBook {
	if !keep {
		return nil
	}
	*b.now.layout, *b.before.layout = *b.before.layout, *b.now.layout
	return b.before.reopen(0)
}

// release drops all spare memory.
func (b crowdBooks) release() {
	*b.now.layout = b.now.layout.Clone()
	*b.now, *b.before = crowdBook{layout: b.now.layout}, crowdBook{layout: new(dense.Layout)}
	b.reopen()
}

// A crowdBook works out the contacts of a layout's members when they are asked for. Parallel jobs may
// share it.
type crowdBook struct {
	layout *dense.Layout
	total  int // at least as many views as there are, with those in the ledger

	indexed, shelved latch
	slots            []uint32 // by entity index; right only if the slot has that entity

	shelf  []Contact       // the views that Of has handed out
	filled atomic.Int64    // of the shelf
	places []atomic.Uint64 // by slot: 0, shelving, or the start and the end of its views on the shelf
}

const shelving = ^uint64(0)

// A latch is a sync.Once that can be used again.
type latch struct {
	done atomic.Bool
	lock sync.Mutex
}

func (l *latch) do(work func(*crowdBook), b *crowdBook) {
	if l.done.Load() {
		return
	}
	l.lock.Lock()
	defer l.lock.Unlock()
	if !l.done.Load() {
		work(b)
		l.done.Store(true)
	}
}

// reopen forgets all that was worked out. It returns the book, or nil if there is no crowd.
func (b *crowdBook) reopen(contacts int) *crowdBook {
	b.total = 2 * contacts
	b.indexed.done.Store(false)
	b.shelved.done.Store(false)
	if len(b.layout.Entities) == 0 {
		return nil
	}
	return b
}

func (b *crowdBook) index() {
	for slot, e := range b.layout.Entities {
		if int(e.Index()) >= len(b.slots) {
			b.slots = buffer.Resized(b.slots, int(e.Index())+1)
		}
		if !e.IsZero() {
			b.slots[e.Index()] = uint32(slot)
		}
	}
}

// limit returns a number above every member's entity index. A nil book has no members.
func (b *crowdBook) limit() int {
	if b == nil {
		return 0
	}
	b.indexed.do((*crowdBook).index, b)
	return len(b.slots)
}

// memberAt returns the member that has an entity index, or the zero Entity.
func (b *crowdBook) memberAt(index int) (e arche.Entity, slot int) {
	if index >= b.limit() {
		return arche.Entity{}, 0
	}
	slot = int(b.slots[index])
	if members := b.layout.Entities; slot < len(members) && int(members[slot].Index()) == index {
		return members[slot], slot
	}
	return arche.Entity{}, 0
}

func (b *crowdBook) slotOf(e arche.Entity) (slot int, ok bool) {
	member, slot := b.memberAt(int(e.Index()))
	return slot, member == e && !e.IsZero()
}

// touch reports whether two entities are members that do.
func (b *crowdBook) touch(one, other arche.Entity) bool {
	i, ok := b.slotOf(one)
	j, alsoOK := b.slotOf(other)
	return ok && alsoOK && b.layout.Touch(i, j)
}

// merged lists a member's views in the order of B's index: those of its fellow members, and others.
func (b *crowdBook) merged(slot int, others []Contact, yield func(Contact) bool) bool {
	var room [dense.MostLinks]int
	members, fellows := b.layout.Entities, b.layout.AppendTouching(room[:0], slot, 0)
	slices.SortFunc(fellows, func(i, j int) int { return cmp.Compare(members[i].Index(), members[j].Index()) })
	for _, fellow := range fellows {
		for ; len(others) > 0 && others[0].B.Index() < members[fellow].Index(); others = others[1:] {
			if !yield(others[0]) {
				return false
			}
		}
		if !yield(b.view(slot, fellow)) {
			return false
		}
	}
	return !slices.ContainsFunc(others, func(c Contact) bool { return !yield(c) })
}

func (b *crowdBook) view(mine, theirs int) Contact {
	l, stop := b.layout, Response{Action: Stop}
	c := Contact{A: l.Entities[mine], B: l.Entities[theirs], ResponseA: stop, ResponseB: stop, Kind: Solid, ReporterA: true, ReporterB: true}
	center, radius, other, otherRadius := l.Discs[mine].Center(), l.Bulks[mine].Radius, l.Discs[theirs].Center(), l.Bulks[theirs].Radius
	m := shape.CollideSpheres(center.Sub(other), radius+otherRadius, model.TieBreak(c.A, c.B))
	c.Normal, c.Depth, c.Point = m.Normal, m.Depth, shape.Midway(center, radius, other, otherRadius, m.Normal)
	return c
}

func (b *crowdBook) clearShelf() {
	b.shelf, b.places = buffer.Scratch(b.shelf, b.total), buffer.Scratch(b.places, len(b.layout.Entities))
	clear(b.places)
	b.filled.Store(0)
}

// of returns all of an entity's views, given those in the ledger. A member's are shelved once, by
// whoever asks first, so that they stay valid until the next pass.
func (b *crowdBook) of(e arche.Entity, others []Contact) []Contact {
	slot, ok := b.slotOf(e)
	if !ok {
		return others
	}
	b.shelved.do((*crowdBook).clearShelf, b)
	place := &b.places[slot]
	if place.CompareAndSwap(0, shelving) {
		place.Store(b.shelve(slot, others))
	}
	for place.Load() == shelving {
		runtime.Gosched()
	}
	start, end := uint32(place.Load()>>32), uint32(place.Load())
	if start >= end {
		return nil
	}
	return b.shelf[start:end:end]
}

func (b *crowdBook) shelve(slot int, others []Contact) (place uint64) {
	var room [dense.MostLinks]int
	n := int64(len(b.layout.AppendTouching(room[:0], slot, 0)) + len(others))
	if n == 0 {
		return 1 << 32
	}
	start := b.filled.Add(n) - n
	views := b.shelf[start:start]
	b.merged(slot, others, func(c Contact) bool {
		views = append(views, c)
		return true
	})
	return uint64(start)<<32 | uint64(start+n)
}
