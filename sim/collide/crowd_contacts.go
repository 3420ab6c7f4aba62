package collide

import (
	"cmp"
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

// crowdHistory keeps this tick's crowd, and the last one's for events.
type crowdHistory struct {
	contacts          *Contacts
	current, previous *crowdContacts
}

func newCrowdHistory(s *arche.Scope, contacts *Contacts) crowdHistory {
	history := crowdHistory{contacts, &crowdContacts{layout: &arche.WriteResource[crowdLayout](s).Layout}, &crowdContacts{layout: new(dense.Layout)}}
	history.invalidate()
	s.OnRestore(history.invalidate)
	return history
}

// invalidate tells the contacts that the layout has changed.
func (b crowdHistory) invalidate() { b.contacts.crowd.To = b.current.invalidate(b.contacts.count) }

// advance makes way for a new layout. If asked to keep the old one, it returns that one's contacts,
// which may be nil.
func (b crowdHistory) advance(keep bool) *crowdContacts {
	if !keep {
		return nil
	}
	*b.current.layout, *b.previous.layout = *b.previous.layout, *b.current.layout
	return b.previous.invalidate(0)
}

// release drops all spare memory.
func (b crowdHistory) release() {
	*b.current.layout = b.current.layout.Clone()
	*b.current, *b.previous = crowdContacts{layout: b.current.layout}, crowdContacts{layout: new(dense.Layout)}
	b.invalidate()
}

// crowdContacts works out the contacts of a layout's members when they are asked for. Parallel jobs
// may share it.
type crowdContacts struct {
	layout *dense.Layout
	total  int // at least as many views as there are, with those in the ledger

	indexed, cacheReady resettableOnce
	slots               []uint32 // by entity index; right only if the slot has that entity
	cache               viewCache
}

// A resettableOnce is a sync.Once that can be used again.
type resettableOnce struct {
	done atomic.Bool
	lock sync.Mutex
}

func (l *resettableOnce) do(work func(*crowdContacts), b *crowdContacts) {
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

// invalidate forgets all that was worked out. It returns b, or nil if there is no crowd.
func (b *crowdContacts) invalidate(contacts int) *crowdContacts {
	b.total = 2 * contacts
	b.indexed.done.Store(false)
	b.cacheReady.done.Store(false)
	if len(b.layout.Entities) == 0 {
		return nil
	}
	return b
}

func (b *crowdContacts) index() {
	for slot, e := range b.layout.Entities {
		if int(e.Index()) >= len(b.slots) {
			b.slots = buffer.Resized(b.slots, int(e.Index())+1)
		}
		if !e.IsZero() {
			b.slots[e.Index()] = uint32(slot)
		}
	}
}

// limit returns a number above every member's entity index. A nil crowd has no members.
func (b *crowdContacts) limit() int {
	if b == nil {
		return 0
	}
	b.indexed.do((*crowdContacts).index, b)
	return len(b.slots)
}

// memberAt returns the member that has an entity index, or the zero Entity.
func (b *crowdContacts) memberAt(index int) (e arche.Entity, slot int) {
	if index >= b.limit() {
		return arche.Entity{}, 0
	}
	slot = int(b.slots[index])
	if members := b.layout.Entities; slot < len(members) && int(members[slot].Index()) == index {
		return members[slot], slot
	}
	return arche.Entity{}, 0
}

func (b *crowdContacts) slotOf(e arche.Entity) (slot int, ok bool) {
	member, slot := b.memberAt(int(e.Index()))
	return slot, member == e && !e.IsZero()
}

// touch reports whether two entities are both members, and touch each other.
func (b *crowdContacts) touch(one, other arche.Entity) bool {
	i, ok := b.slotOf(one)
	j, alsoOK := b.slotOf(other)
	return ok && alsoOK && b.layout.Touch(i, j)
}

// merged lists a member's views in the order of B's index: those with other members, merged with
// others.
func (b *crowdContacts) merged(slot int, others []Contact, yield func(Contact) bool) bool {
	var room [dense.MostLinks]int
	return b.merge(slot, b.layout.AppendTouching(room[:0], slot, 0), others, yield)
}

// merge is merged for a member whose neighbours are known.
func (b *crowdContacts) merge(slot int, neighbours []int, others []Contact, yield func(Contact) bool) bool {
	members := b.layout.Entities
	slices.SortFunc(neighbours, func(i, j int) int { return cmp.Compare(members[i].Index(), members[j].Index()) })
	for _, neighbour := range neighbours {
		for ; len(others) > 0 && others[0].B.Index() < members[neighbour].Index(); others = others[1:] {
			if !yield(others[0]) {
				return false
			}
		}
		if !yield(b.view(slot, neighbour)) {
			return false
		}
	}
	return !slices.ContainsFunc(others, func(c Contact) bool { return !yield(c) })
}

func (b *crowdContacts) view(mine, theirs int) Contact {
	l, stop := b.layout, Response{Action: Stop}
	c := Contact{A: l.Entities[mine], B: l.Entities[theirs], ResponseA: stop, ResponseB: stop, Kind: Solid, ReporterA: true, ReporterB: true}
	center, radius, other, otherRadius := l.Discs[mine].Center(), l.Bulks[mine].Radius, l.Discs[theirs].Center(), l.Bulks[theirs].Radius
	m := shape.CollideSpheres(center.Sub(other), radius+otherRadius, model.TieBreak(c.A, c.B))
	c.Normal, c.Depth, c.Point = m.Normal, m.Depth, shape.Midway(center, radius, other, otherRadius, m.Normal)
	return c
}

func (b *crowdContacts) clearCache() { b.cache.reset(len(b.layout.Entities), b.total) }

// of returns all of an entity's views, given those in the ledger. They stay valid until the next pass.
func (b *crowdContacts) of(e arche.Entity, others []Contact) []Contact {
	slot, ok := b.slotOf(e)
	if !ok {
		return others
	}
	b.cacheReady.do((*crowdContacts).clearCache, b)
	if views, ok := b.cache.find(slot); ok {
		return views
	}
	var room [dense.MostLinks]int
	neighbours := b.layout.AppendTouching(room[:0], slot, 0)
	start, views := b.cache.reserve(len(neighbours) + len(others))
	b.merge(slot, neighbours, others, func(c Contact) bool {
		views = append(views, c)
		return true
	})
	b.cache.keep(slot, start, len(views))
	return views
}
