package collide

import (
	"cmp"
	"slices"
	"sync/atomic"

	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
	"example.com/throng/internal/derived"
	"example.com/throng/sim/geom"
)

// Kind says whether a pair is solid, a trigger, or both.
type Kind uint8

// The kinds, which may be combined.
const (
	Solid Kind = 1 << iota
	Trigger
)

// Contact is two colliders that touch, as they were before being pushed apart. With a tile map there is
// one for each box of a cell that is touched, and Point is in that cell.
type Contact struct {
	A, B                 arche.Entity // the entities that have the colliders
	Normal               geom.Vec3    // the way out for A, of length 1
	Point                geom.Vec3    // for two boxes, the centre of their overlap
	Depth                float32      // how far apart they must move along Normal
	ResponseA, ResponseB Response
	Kind                 Kind
	ReporterA, ReporterB bool
}

// isPrimary reports whether c is the one of its pair's two views that All and the events report.
func (c *Contact) isPrimary() bool {
	return c.ReporterA && (!c.ReporterB || c.A.Index() < c.B.Index())
}

// Contacts is a resource that holds what the latest collision pass found.
type Contacts struct {
	ledger
	count  int
	doomed []arche.Entity
	crowd  derived.Pointer[crowdContacts] // has the contacts within a dense crowd, if there is one
}

// Len returns the number of contacts.
func (cs *Contacts) Len() int { return cs.count }

// All yields each contact once, with a reporter as A. It is itself an iterator, so that a loop over
// it never allocates: for c := range contacts.All.
func (cs *Contacts) All(yield func(Contact) bool) {
	contactSet{&cs.ledger, cs.crowd.To}.reported(nil, yield)
}

// Of returns e's contacts, each with e as A, in the order of B's index. It costs two loads for an
// entity that has none, and parallel jobs may call it. The slice must not be changed or kept.
func (cs *Contacts) Of(e arche.Entity) []Contact {
	if i := int(e.Index()); i < len(cs.first) && cs.first[i] != 0 || cs.crowd.To != nil {
		return cs.find(e)
	}
	return nil
}

func (cs *Contacts) find(e arche.Entity) []Contact { return cs.crowd.To.of(e, cs.of(e)) }

// A contactSet is all of one tick's contacts: those in the ledger, and those within the dense crowd,
// which is nil if there is none.
type contactSet struct {
	*ledger
	crowd *crowdContacts
}

// reported yields each contact once, in the order of A's index and then B's. If marks is not nil, it
// may skip the contacts within the crowd of any entity whose index is unmarked.
func (b contactSet) reported(marks []atomic.Bool, yield func(Contact) bool) {
	if b.crowd == nil {
		yieldReported(b.views, yield)
		return
	}
	for index := range max(b.crowd.limit(), len(b.first)) {
		var views []Contact
		if index < len(b.first) && b.first[index] != 0 {
			views = b.of(b.views[b.first[index]-1].A)
		}
		var member arche.Entity
		var slot int
		if marks == nil || index < len(marks) && marks[index].Load() {
			member, slot = b.crowd.memberAt(index)
		}
		if member.IsZero() {
			if !yieldReported(views, yield) {
				return
			}
		} else if !b.crowd.merged(slot, views, func(c Contact) bool { return !c.isPrimary() || yield(c) }) {
			return
		}
	}
}

func yieldReported(views []Contact, yield func(Contact) bool) bool {
	for i := range views {
		if c := &views[i]; c.isPrimary() && !yield(*c) {
			return false
		}
	}
	return true
}

// A ledger holds each contact twice, once from each side. Each copy is called a view, and belongs to
// its A. The names of the ledger and its fields are part of the save format.
type ledger struct {
	views []Contact // each entity's lie together
	first []uint32  // by entity index: one more than the place of its first view, or 0
}

// empty drops all views, and makes room for entities whose indexes are below limit.
func (l *ledger) empty(limit int) {
	if len(l.views) < len(l.first)/64 { // so few that clearing them one by one is quicker
		for i := range l.views {
			if index := int(l.views[i].A.Index()); index < len(l.first) {
				l.first[index] = 0
			}
		}
	} else {
		clear(l.first)
	}
	had := len(l.first)
	l.views, l.first = emptied(l.views), buffer.Scratch(emptied(l.first), limit)
	if limit > had {
		clear(l.first[had:])
	}
}

// emptied never returns nil, since a restore keeps the memory of an empty slice but not of a nil one.
func emptied[T any](s []T) []T {
	if s == nil {
		return []T{}
	}
	return s[:0]
}

func (l *ledger) of(e arche.Entity) []Contact {
	if int(e.Index()) >= len(l.first) || l.first[e.Index()] == 0 {
		return nil
	}
	views, n := l.views[l.first[e.Index()]-1:], 0
	for n < len(views) && views[n].A == e {
		n++
	}
	return views[:n:n]
}

// kindWith returns the kinds of the contacts with b in one entity's views, or 0.
func kindWith(views []Contact, b arche.Entity) (kind Kind) {
	i, _ := slices.BinarySearchFunc(views, b, func(c Contact, b arche.Entity) int { return cmp.Compare(c.B.Bits(), b.Bits()) })
	for ; i < len(views) && views[i].B == b; i++ {
		kind |= views[i].Kind
	}
	return kind
}
