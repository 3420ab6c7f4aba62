package collide

import (
	"sync/atomic"

	"example.com/throng/arche"
	"example.com/throng/sim/collide/internal/model"
	"example.com/throng/sim/collide/internal/solve"
)

// Enter is the event for a pair's first tick of contact. Its Kind holds the kinds that began.
type Enter Contact

// Stay is the event for each further tick of contact. Its Kind holds the kinds that went on.
type Stay Contact

// Exit is the event for the tick after a pair's last contact, which it repeats. Its Kind holds the
// kinds that ended. Either entity may be dead by now.
type Exit Contact

// Crushed is the event for a body that is squeezed between two things that will not give way, such
// as a lift and a floor. It comes on each tick that this lasts. The body stays out of the one that
// stands still, or else out of the one that it is less deep in, and the other passes into it.
type Crushed struct {
	Entity arche.Entity // the body
	By     arche.Entity // the collider that passes into it
	Depth  float32      // how far that is into it
}

type eventSender struct {
	enters  arche.Emitter[Enter]
	stays   arche.Emitter[Stay]
	exits   arche.Emitter[Exit]
	crushes arche.Emitter[Crushed]
	changes *changeFinder
}

func newEventSender(s *arche.Scope) eventSender {
	return eventSender{arche.Emit[Enter](s), arche.Emit[Stay](s), arche.Emit[Exit](s), arche.Emit[Crushed](s), newChangeFinder(s)}
}

// heard reports whether any system listens to an event that needs last tick's contacts.
func (s eventSender) heard() bool { return s.enters.Heard() || s.stays.Heard() || s.exits.Heard() }

func (s eventSender) send(c *arche.Chunk, before, now contactSet) {
	if s.exits.Heard() {
		compare(before, now, s.changes.find(before.crowd, now.crowd), func(contact Contact, kept Kind) {
			contact.Kind &^= kept
			if contact.Kind != 0 {
				s.exits.Send(c, Exit(contact))
			}
		})
	}
	if s.enters.Heard() || s.stays.Heard() {
		var marks []atomic.Bool
		if !s.stays.Heard() {
			marks = s.changes.find(now.crowd, before.crowd)
		}
		compare(now, before, marks, func(contact Contact, had Kind) {
			kind := contact.Kind
			contact.Kind = kind &^ had
			if contact.Kind != 0 {
				s.enters.Send(c, Enter(contact))
			}
			contact.Kind = kind & had
			if contact.Kind != 0 {
				s.stays.Send(c, Stay(contact))
			}
		})
	}
}

func (s eventSender) sendCrushes(c *arche.Chunk, scene *model.Scene, outcomes []solve.Outcome) {
	if !s.crushes.Heard() {
		return
	}
	for _, node := range scene.Order {
		if out := &outcomes[node]; scene.Solves(node) && out.CrushDepth > 0 {
			s.crushes.Send(c, Crushed{scene.Bodies[node].Entity, scene.EntityOf(out.Crusher), out.CrushDepth})
		}
	}
}

// compare visits the contacts that one set reports, with the kind that each pair has in the other. A
// pair with a tile map may have many contacts, and the first of each kind stands for the rest.
func compare(one, other contactSet, marks []atomic.Bool, visit func(Contact, Kind)) {
	var e, last arche.Entity
	var theirs []Contact
	var seen Kind
	one.reported(marks, func(c Contact) bool {
		if c.A != e || c.B != last {
			last, seen = c.B, 0
		}
		c.Kind &^= seen
		seen |= c.Kind
		if c.Kind == 0 {
			return true
		}
		if c.A != e {
			e, theirs = c.A, other.of(c.A)
		}
		kind := kindWith(theirs, c.B)
		if kind == 0 && other.crowd != nil && other.crowd.touch(c.A, c.B) {
			kind = Solid
		}
		visit(c, kind)
		return true
	})
}
