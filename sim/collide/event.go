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

type announcer struct {
	enters  arche.Emitter[Enter]
	stays   arche.Emitter[Stay]
	exits   arche.Emitter[Exit]
	crushes arche.Emitter[Crushed]
	changes *changeFinder
}

func newAnnouncer(s *arche.Scope) announcer {
	return announcer{arche.Emit[Enter](s), arche.Emit[Stay](s), arche.Emit[Exit](s), arche.Emit[Crushed](s), newChangeFinder(s)}
}

// heard reports whether any system listens to an event that needs last tick's contacts.
func (a announcer) heard() bool { return a.enters.Heard() || a.stays.Heard() || a.exits.Heard() }

func (a announcer) announce(c *arche.Chunk, before, now book) {
	if a.exits.Heard() {
		compare(before, now, a.changes.find(before.crowd, now.crowd), func(contact Contact, kept Kind) {
			if contact.Kind &^= kept; contact.Kind != 0 {
				a.exits.Send(c, Exit(contact))
			}
		})
	}
	if a.enters.Heard() || a.stays.Heard() {
		var marks []atomic.Bool
		if !a.stays.Heard() {
			marks = a.changes.find(now.crowd, before.crowd)
		}
		compare(now, before, marks, func(contact Contact, had Kind) {
			kind := contact.Kind
			if contact.Kind = kind &^ had; contact.Kind != 0 {
				a.enters.Send(c, Enter(contact))
			}
			if contact.Kind = kind & had; contact.Kind != 0 {
				a.stays.Send(c, Stay(contact))
			}
		})
	}
}

func (a announcer) announceCrushes(c *arche.Chunk, scene *model.Scene, outcomes []solve.Outcome) {
	if !a.crushes.Heard() {
		return
	}
	for _, node := range scene.Order {
		if out := &outcomes[node]; scene.Solves(node) && out.CrushDepth > 0 {
			a.crushes.Send(c, Crushed{scene.Bodies[node].Entity, scene.EntityOf(out.Crusher), out.CrushDepth})
		}
	}
}

// compare visits the contacts that one book reports, with the kind that each pair has in the other. A pair
// with a tile map may have many contacts, and the first of each kind stands for the rest.
func compare(one, other book, marks []atomic.Bool, visit func(Contact, Kind)) {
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
