package collide

import (
	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
	"example.com/throng/sim"
	"example.com/throng/sim/collide/internal/model"
	"example.com/throng/sim/collide/internal/shape"
	"example.com/throng/sim/geom"
)

// minGroundCos is the cosine of the steepest slope that a body stands on: about 45°.
const minGroundCos = 0.7

// A carrier is the stage that moves falling bodies with what they stood on at the end of the last tick.
// It goes by that tick's contacts, and comes before the colliders are placed.
type carrier struct {
	scope    *arche.Scope
	store    *store
	contacts *Contacts
	shifted  *arche.Query // fixed colliders that may have been moved by hand

	down                   geom.Vec3
	claims                 []claim // by entity index
	carries, carriesBefore uint64  // calls of carryAll so far, and before this tick
}

// A claim keeps a body that stands on two things from being carried by both.
type claim struct {
	support arche.Entity
	carry   uint64
}

// A supportMotion is how a support has moved, and so how it moves its riders.
type supportMotion struct {
	sideways geom.Vec3
	sink     float32      // how far it has gone down
	source   arche.Entity // the body at the bottom of the stack, which nothing in it carries
}

func newCarrier(s *arche.Scope, store *store, contacts *Contacts) *carrier {
	q := s.Query()
	arche.Require[Collider](q)
	arche.Changed[sim.Transform](q)
	arche.Exclude[sim.RigidBody](q)
	arche.Exclude[Platform](q)
	return &carrier{scope: s, store: store, contacts: contacts, shifted: q}
}

// carry moves the riders of the given platforms, and of fixed colliders that were moved down by hand.
func (k *carrier) carry(platforms []arche.Entity, gravity geom.Vec3) {
	if !k.store.gravity || k.contacts.Len() == 0 {
		return
	}
	k.down, k.carriesBefore = gravity.Unit(), k.carries
	for _, e := range platforms {
		motion := k.store.platforms.Get(e).motion
		sink := motion.Dot(k.down)
		k.carryAll(e, supportMotion{motion.Sub(k.down.Scale(sink)), sink, k.store.bodyOf(e)})
	}
	if !k.mayHaveRiders() {
		return
	}
	for c := range k.shifted.Chunks {
		for _, e := range c.Entities() {
			if sink := k.sinkOf(e); sink > 0 {
				k.carryAll(e, supportMotion{sink: sink})
			}
		}
	}
}

// mayHaveRiders spares a game with many moving colliders and few contacts from asking about each collider.
func (k *carrier) mayHaveRiders() bool {
	shifted, views := 0, k.contacts.views
	for c := range k.shifted.Chunks {
		shifted += c.Len()
	}
	if shifted <= len(views) {
		return shifted > 0
	}
	for i := range views {
		if !k.riderOf(&views[i]).IsZero() {
			return true
		}
	}
	return false
}

// riderOf returns the falling body that stood on a contact's A, or the zero Entity.
func (k *carrier) riderOf(c *Contact) arche.Entity {
	if c.Kind&Solid == 0 || c.Normal.Dot(k.down) < minGroundCos || c.ResponseB.Action > Stick || !k.store.hasShape(c.B) {
		return arche.Entity{}
	}
	if body := k.store.bodyOf(c.B); !body.IsZero() && k.store.rigids.Get(body).Gravity {
		return body
	}
	return arche.Entity{}
}

// sinkOf returns how far a fixed collider has been moved down by hand, from under a rider. Nothing
// records where it was, but the rider's contact tells. One that drops quickly leaves its riders behind.
func (k *carrier) sinkOf(e arche.Entity) float32 {
	contacts := k.contacts.Of(e)
	for i := range contacts {
		c := &contacts[i]
		if k.riderOf(c).IsZero() {
			continue
		}
		var own model.Body
		k.store.readBody(&own, e)
		if own.Velocity.Dot(k.down) != 0 || !k.store.bodyOf(e).IsZero() {
			return 0
		}
		support, rider := k.store.shapeOf(e), k.store.shapeOf(c.B)
		was := surfaceOf(c, &support, &rider)
		gap := shape.Collide(&shape.Shape{Box: geom.Box{Min: was, Max: was}}, &support, model.TieBreak(c.B, e))
		if slope := -gap.Normal.Dot(k.down); slope >= minGroundCos && -gap.Depth <= rider.InnerRadius() {
			return -gap.Depth / slope
		}
	}
	return 0
}

// surfaceOf returns where A's surface was at a contact. It undoes [shape.ContactPoint].
func surfaceOf(c *Contact, a, b *shape.Shape) geom.Vec3 {
	buried := float32(min(c.Depth, a.Size().Dot(c.Normal.Abs())) * 0.5)
	if b.Round && !a.Round {
		buried = 0
	} else if a.Round && !b.Round {
		buried = c.Depth
	}
	return c.Point.Sub(c.Normal.Scale(buried))
}

func (k *carrier) carryAll(support arche.Entity, l supportMotion) {
	k.carries++
	serial, contacts := k.carries, k.contacts.Of(support)
	for i := range contacts {
		c := &contacts[i]
		body := k.riderOf(c)
		if body.IsZero() || body == l.source {
			continue
		}
		k.claims = buffer.Resized(k.claims, k.scope.IndexLimit())
		if had := k.claims[body.Index()]; had.carry > k.carriesBefore && (had.support != support || had.carry == serial) {
			continue
		}
		k.claims[body.Index()] = claim{support, serial}
		if passed, moved := k.carryOne(body, c, l); moved {
			k.carryAll(c.B, passed)
		}
	}
}

// carryOne moves a rider, and returns the motion for those on top of it. The way down is added to its
// velocity too, so that the later stages see it as part of its fall, and a ledge on the way stops it.
func (k *carrier) carryOne(body arche.Entity, c *Contact, l supportMotion) (passed supportMotion, moved bool) {
	rider := k.store.shapeOf(c.B)
	if !model.Walks(&rider.Box, l.sideways.Add(k.down.Scale(l.sink)), 1) {
		return l, false // the platform has jumped
	}
	var b model.Body
	k.store.readBody(&b, body)
	change, speed := effect{push: l.sideways}, b.Velocity.Dot(k.down)
	sink := l.sink + float32(2*shape.Tolerance(&rider.Box)) // or rounding might part them
	if short := sink - float32(speed*b.Step); short > 0 && l.sink > 0 && speed >= 0 && b.Movable() && c.ResponseB.Action <= Stop {
		change.push, l.sink = change.push.Add(k.down.Scale(short)), sink
		change.velocity, change.newVelocity = b.Velocity.Add(k.down.Scale(short/b.Step)), true
	}
	if change.push == (geom.Vec3{}) {
		return l, false
	}
	k.store.apply(body, &change)
	if k.store.platforms.Get(c.B) != nil { // its own riders get this motion now, and must not get it again
		own := k.store.platforms.Edit(c.B)
		own.position = own.position.Add(change.push)
	}
	return l, true
}
