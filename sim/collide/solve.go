package collide

import (
	"example.com/throng/sim/geom"
	"example.com/throng/sim/grid"
)

// An outcome is what the contacts do to a body. Each body works out its own from the state before
// the pass, so bodies can be solved in any order.
type outcome struct {
	push     geom.Vec3
	velocity geom.Vec3
	braced   directions // the ways in which something unyielding holds it up
	stuck    bool
}

// directions is a set of the six directions along the axes.
type directions uint8

// toward returns the direction nearest to v.
func toward(v geom.Vec3) directions {
	axis := longest(v)
	if *on(&v, axis) < 0 {
		return 8 << axis
	}
	return 1 << axis
}

type scratch struct {
	pairs, doubtful [edgeBlock]grid.Pair
	walls           []wall
	sink            float32  // see warm
	_               [64]byte // keep neighbours off this cache line
}

// solveBody pushes a body first by its share of each contact with another that yields, and then
// wholly out of the walls, so that no crowd can press it through one.
func (p *pass) solveBody(b *body, s *scratch, stacking bool) (out outcome, supports bool) {
	out.velocity = b.velocity
	var shoves crush
	walls, company := s.walls[:0], false
	for i := b.first; i < b.end; i++ {
		c := &p.views[i]
		if !c.ResponseA.yields() {
			continue
		}
		other := &p.peers[i]
		yields := other.mass > 0 && c.ResponseB.yields()
		if yields && stacking && p.bodies[other.body].result.braced&toward(c.Normal) != 0 {
			walls = append(walls, p.stackedOn(i, &p.bodies[other.body]))
		}
		if company = company || yields; c.Kind == 0 {
			continue
		}
		if out.stuck = out.stuck || c.ResponseA.Action == Stick; yields {
			shoves.add(c.Normal.Scale(c.Depth * (other.mass / (b.mass + other.mass))))
			out.velocity = p.meetBody(b, i, other, out.velocity)
		} else {
			walls = append(walls, wall{Shape: p.sides[other.edge].Shape, way: way{c.Normal, c.Depth}, edge: i, velocity: other.velocity})
		}
	}
	if out.push = shoves.total(); len(walls) > 0 {
		p.leaveWalls(walls, &out)
	}
	if s.walls = walls; p.limited {
		p.keepInBounds(b, &out)
	}
	if out.stuck {
		out.velocity = geom.Vec3{}
	}
	return out, out.braced != 0 && company
}

// A crush combines the pushes on a body. Those in one direction don't add up.
type crush struct {
	most, least, sum geom.Vec3
	count            int
}

func (c *crush) add(push geom.Vec3) {
	if c.sum = c.sum.Add(push); c.count > 0 {
		c.most, c.least = c.most.Max(push), c.least.Min(push)
	} else {
		c.most, c.least = push, push
	}
	c.count++
}

func (c *crush) total() geom.Vec3 {
	if c.count <= 1 {
		return c.sum
	}
	most, least := c.most.Max(geom.Vec3{}), c.least.Min(geom.Vec3{})
	if c.count <= 8 {
		return most.Add(least)
	}
	// Deep in a heap the largest pushes cancel and nothing would move, so follow the majority.
	return c.sum.Min(most).Max(least)
}

// meetBody returns b's velocity after its contact with a body that yields.
func (p *pass) meetBody(b *body, edge uint32, other *peer, velocity geom.Vec3) geom.Vec3 {
	c := &p.views[edge]
	if c.ResponseA.Action != Bounce || c.ResponseB.Action == Stop || c.ResponseB.Action == Reflect {
		return respond(c.ResponseA, velocity, other.velocity, c.Normal)
	}
	// Trading with one partner a tick conserves momentum and energy. The others still overlap on
	// the next tick, and have their turn then.
	closing := b.velocity.Sub(other.velocity).Dot(c.Normal)
	if closing >= 0 || c.ResponseB.Action == Bounce && !p.partners(b, edge, other) {
		return velocity
	}
	share := other.mass / (b.mass + other.mass)
	return velocity.Sub(c.Normal.Scale(closing * share * (1 + c.ResponseA.Restitution)))
}

func (p *pass) partners(b *body, edge uint32, other *peer) bool {
	return b.partner == edge && (other.single || p.bodies[other.body].partner == other.edge)
}

// choosePartners gives each body the edge of the bouncing body that it closes on fastest.
func (p *pass) choosePartners(_, bucket int) {
	for b := range p.bodiesIn(bucket) {
		b.partner = b.first
		var fastest float32
		for i := b.first; i < b.end && b.end-b.first > 1; i++ {
			if c := &p.views[i]; c.Kind != 0 && c.ResponseA.Action == Bounce && c.ResponseB.Action == Bounce {
				other := &p.peers[i]
				if closing := b.velocity.Sub(other.velocity).Dot(c.Normal); closing < fastest && other.mass > 0 {
					b.partner, fastest = i, closing
				}
			}
		}
	}
}

// respond returns a velocity after meeting something whose own velocity it does not change.
func respond(r Response, velocity, theirs, normal geom.Vec3) geom.Vec3 {
	speed, theirSpeed := velocity.Dot(normal), theirs.Dot(normal)
	var gain float32
	switch r.Action {
	case Stop: // it may still follow something that draws away
		gain = min(theirSpeed, 0) - speed
	case Bounce:
		gain = max(0, theirSpeed-speed) * (1 + r.Restitution)
	case Reflect:
		gain = -2 * speed
	}
	if gain > 0 {
		return velocity.Add(normal.Scale(gain))
	}
	return velocity
}
