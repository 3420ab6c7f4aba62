package solve

import (
	"example.com/throng/sim/collide/internal/model"
	"example.com/throng/sim/collide/internal/shape"
	"example.com/throng/sim/collide/internal/task"
	"example.com/throng/sim/geom"
)

// meetBody changes the velocity for a contact with a body that yields.
func (b *body) meetBody(node, edge uint32) {
	s := b.s
	c, theirs, r := &s.Contacts[edge], &s.Bodies[s.Neighbours[edge]], b.response(node, edge)
	if c.Mine != model.Bounce || c.Theirs == model.Stop || c.Theirs == model.Reflect {
		b.Velocity = respond(r, b.Velocity, theirs.Velocity, c.Normal)
		return
	}
	// Trading with one partner a tick conserves momentum and energy. The others still overlap on
	// the next tick, and have their turn then.
	closing := b.given.Velocity.Sub(theirs.Velocity).Dot(c.Normal)
	if closing < 0 && (c.Theirs != model.Bounce || s.arePartners(node, s.Neighbours[edge])) {
		b.Velocity = b.Velocity.Sub(c.Normal.Scale(closing * share(b.given, theirs) * (1 + r.Restitution)))
	}
}

// A partnership is the contact across which a body bounces on this tick: its own node, and the other.
type partnership struct{ mine, theirs uint32 }

func (s *Solver) arePartners(a, b uint32) bool {
	return s.partners[s.Colliders[a].Lead] == partnership{a, b} && s.partners[s.Colliders[b].Lead] == partnership{b, a}
}

// choosePartners gives each body the bouncing body that it closes on fastest.
func (s *Solver) choosePartners(nodes task.Block) {
	for lead := uint32(nodes.From); lead < uint32(nodes.To); lead++ {
		if !s.Solves(lead) {
			continue
		}
		s.partners[lead] = partnership{model.None, model.None}
		if first, end := s.Edges(lead); end-first == 1 && s.Colliders[lead].Next == model.None {
			s.partners[lead] = partnership{lead, s.Neighbours[first]} // with no need to look at it
			continue
		}
		var fastest float32
		for node := range s.Parts(lead) {
			for edge, end := s.Edges(node); edge < end && s.Colliders[node].Custom; edge++ {
				c, theirs := &s.Contacts[edge], &s.Bodies[s.Neighbours[edge]]
				if !c.Touching || c.Mine != model.Bounce || c.Theirs != model.Bounce || !theirs.Movable() {
					continue
				}
				if closing := s.Bodies[lead].Velocity.Sub(theirs.Velocity).Dot(c.Normal); closing < fastest {
					s.partners[lead], fastest = partnership{node, s.Neighbours[edge]}, closing
				}
			}
		}
	}
}

// respond returns a velocity after meeting something whose own velocity it does not change.
func respond(r model.Response, velocity, theirs, normal geom.Vec3) geom.Vec3 {
	speed, theirSpeed := velocity.Dot(normal), theirs.Dot(normal)
	var gain float32
	switch r.Action {
	case model.Stop:
		return stop(velocity, theirs, normal)
	case model.Bounce:
		gain = max(0, theirSpeed-speed) * (1 + r.Restitution)
	case model.Reflect:
		gain = -2 * speed
	}
	if gain > 0 {
		return velocity.Add(normal.Scale(gain))
	}
	return velocity
}

// stop takes away the speed into a contact, but for what follows something that draws away.
func stop(velocity, theirs, normal geom.Vec3) geom.Vec3 {
	gain := -shape.Positive(-theirs.Dot(normal)) - velocity.Dot(normal)
	return velocity.Add(normal.Scale(shape.Positive(gain)))
}

// respond changes the velocity on being pushed out of something unyielding.
func (b *body) respond(r model.Response, theirs geom.Vec3, m shape.Manifold) {
	pull := b.pull(m.Normal)
	switch {
	case pull != 0 && r.Action == model.Bounce:
		b.rebound(r.Restitution, theirs, m, pull)
	case pull != 0 && r.Action == model.Reflect:
		b.rebound(1, geom.Vec3{}, m, pull)
	default:
		b.Velocity = respond(r, b.Velocity, theirs, m.Normal)
	}
}

// pull returns the speed into a surface that gravity has added on this tick.
func (b *body) pull(normal geom.Vec3) float32 {
	if !b.given.Falls {
		return 0
	}
	return float32(-b.s.Gravity.Dot(normal) * b.given.Step)
}

// rebound is a bounce under gravity that keeps the energy exact. Motion is semi-implicit Euler, in
// which the stored velocity is that of half a step ago (it is the leapfrog method). And the body is
// lifted back to the surface, so it must give up the speed that it gained below that.
func (b *body) rebound(restitution float32, theirs geom.Vec3, m shape.Manifold, pull float32) {
	approach := theirs.Sub(b.Velocity).Dot(m.Normal)
	if approach <= 0 {
		return
	}
	step, half := b.given.Step, float32(pull*0.5)
	sunk := min(max(0, m.Depth+b.s.Sweeps.Rewind(b.lead).Dot(m.Normal))/step, approach)
	now := approach + half
	away := float32(restitution * geom.Sqrt(max(0, float32(now*now)-float32(2*pull*sunk))))
	if away <= pull { // it would be back within two ticks, so it has come to rest
		b.Velocity = stop(b.Velocity, theirs, m.Normal)
		return
	}
	b.Velocity = b.Velocity.Add(m.Normal.Scale(approach + max(0, away+half)))
}
