package solve

import (
	"example.com/throng/sim/collide/internal/model"
	"example.com/throng/sim/collide/internal/shape"
	"example.com/throng/sim/geom"
)

// A body is one that is being solved.
type body struct {
	Outcome
	s              *Solver
	given          *model.Body
	lead           uint32
	scratch        *scratch
	stacking       bool // it may rest on the outcomes of its neighbours
	touchesMovable bool // it has a neighbour that yields to it
}

func (s *Solver) newBody(lead uint32, worker int) body {
	return body{s: s, given: &s.Bodies[lead], lead: lead, scratch: &s.workers[worker]}
}

// solve pushes a body first by its share of each contact with another that yields, and then wholly
// out of the walls, so that no crowd can press it through one.
func (b *body) solve() {
	s := b.s
	b.Push, b.Velocity = s.crowd.outcome(b.lead)
	b.scratch.walls = b.scratch.walls[:0]
	var pushes pushes
	for node := range s.Parts(b.lead) {
		if !s.crowd.settles(node) {
			b.meetNeighbours(node, &pushes)
		}
	}
	b.Push = b.Push.Add(pushes.total())
	if b.stacking {
		b.restOnSupports()
	}
	b.leaveWalls()
	if s.Bounds.Limited {
		b.keepInBounds()
	}
	if b.Stuck {
		b.Velocity = geom.Vec3{}
	}
	if b.braced != 0 {
		b.settle()
	}
}

// solveSinglePair is solve for the commonest case outside a crowd: a body of one part, clear of the bounds,
// whose one neighbour yields as it does. It reports false for any other, and then has changed nothing.
func (b *body) solveSinglePair() bool {
	s, node := b.s, b.lead
	part := &s.Colliders[node]
	edge, end := s.Edges(node)
	if end-edge != 1 || part.Next != model.None || s.crowd.exists.Load() {
		return false
	}
	c, theirs := &s.Contacts[edge], &s.Bodies[s.Neighbours[edge]]
	if !c.Mine.Yields() || c.Mine == model.Stick || !c.Theirs.Yields() || !theirs.Movable() {
		return false
	}
	var push geom.Vec3
	if c.Depth > 0 {
		push = push.Add(c.Normal.Scale(c.Depth * share(b.given, theirs)))
	}
	longest, moved := float32(maxStride*part.InnerRadius()), geom.Box{Min: part.Min.Add(push), Max: part.Max.Add(push)}
	if !(push.Dot(push) <= longest*longest) || s.Bounds.Limited && model.Reaches(&moved, &s.Bounds.Box) {
		return false
	}
	b.Push, b.Velocity = push, b.given.Velocity
	if c.Touching {
		b.meetBody(node, edge)
	}
	return true
}

// settle makes a push undo the motion exactly, on each axis where it does but for rounding. Otherwise
// a body at rest would creep in its last bits, and could never sleep.
func (b *body) settle() {
	wanted, made := b.given.Motion(), b.s.motion(b.lead)
	tolerance := float32(shape.Tolerance(&b.s.Colliders[b.lead].Box) * 0.25)
	settled := func(push, wanted, made float32) float32 {
		if geom.Abs(made+push) <= tolerance && geom.Abs(wanted) > 2*tolerance {
			return -made
		}
		return push
	}
	b.Push = geom.XYZ(settled(b.Push.X, wanted.X, made.X), settled(b.Push.Y, wanted.Y, made.Y), settled(b.Push.Z, wanted.Z, made.Z))
}

// meetNeighbours responds to the bodies that one part touches, and lists its walls.
func (b *body) meetNeighbours(node uint32, pushes *pushes) {
	s := b.s
	for edge, end := s.Edges(node); edge < end; edge++ {
		c, other := &s.Contacts[edge], s.Neighbours[edge]
		if !c.Mine.Yields() || s.crowd.handles(node, edge) {
			continue
		}
		b.Stuck = b.Stuck || c.Touching && c.Mine == model.Stick
		theirs := &s.Bodies[other]
		if !theirs.Movable() || !c.Theirs.Yields() {
			b.addWall(node, edge)
			continue
		}
		b.touchesMovable = true
		depth := c.Depth + s.crowd.shift(other).Sub(s.crowd.shift(node)).Dot(c.Normal)
		if depth > 0 {
			pushes.add(c.Normal.Scale(depth * share(b.given, theirs)))
		}
		if c.Touching && !b.bouncesOffSupport(edge) {
			b.meetBody(node, edge)
		}
	}
}

// share returns how much of a push between two bodies the first takes.
func share(a, b *model.Body) float32 { return b.Mass / (a.Mass + b.Mass) }

// response returns what one part does about one of its edges.
func (b *body) response(node, edge uint32) model.Response {
	s := b.s
	return s.Response(node, s.Contacts[edge].Kind, s.Colliders[s.Neighbours[edge]].Layer)
}

// innerRadius returns that of the thinnest part that has one, or 0.
func (b *body) innerRadius() (least float32) {
	for node := range b.s.Parts(b.lead) {
		if r := b.s.Colliders[node].InnerRadius(); least == 0 || r > 0 && r < least {
			least = r
		}
	}
	return least
}

// pushes combines the pushes on a body. Those in one direction don't add up.
type pushes struct {
	most, least, sum geom.Vec3
	count            int
}

// heapContacts is the most that a body has outside a heap.
const heapContacts = 8

func (p *pushes) add(push geom.Vec3) {
	if p.count == 0 {
		p.most, p.least = push, push
	} else {
		p.most, p.least = p.most.Max(push), p.least.Min(push)
	}
	p.sum = p.sum.Add(push)
	p.count++
}

func (p *pushes) total() geom.Vec3 {
	if p.count <= 1 {
		return p.sum
	}
	most, least := p.most.Max(geom.Vec3{}), p.least.Min(geom.Vec3{})
	if p.count <= heapContacts {
		return most.Add(least)
	}
	// Deep in a heap the largest pushes cancel and nothing would move, so follow the majority.
	return p.sum.Min(most).Max(least)
}

// keepInBounds treats the world bounds as walls around each part.
func (b *body) keepInBounds() {
	s, limits := b.s, &b.s.Bounds.Box
	for node := range s.Parts(b.lead) {
		moved := s.Colliders[node].Moved(b.Push)
		if !model.Reaches(&moved.Box, limits) {
			continue
		}
		r := s.ResponseToBounds(node, s.Bounds.Response)
		if r.Action == model.Despawn || r.Action == model.EventOnly {
			continue
		}
		low, high := limits.Min.Sub(moved.Min), moved.Max.Sub(limits.Max)
		for axis := range 3 {
			m := shape.Manifold{Normal: shape.Along(axis, 1), Depth: *shape.On(&low, axis)}
			if over := *shape.On(&high, axis); over > m.Depth {
				m = shape.Manifold{Normal: shape.Along(axis, -1), Depth: over}
			}
			if m.Depth >= 0 {
				b.Stuck = b.Stuck || r.Action == model.Stick
				b.pushOut(m, r, geom.Vec3{})
				b.noteCrushAgainst(m.Normal)
			}
		}
	}
}

// pushOut takes the body out of something unyielding, which has the given velocity.
func (b *body) pushOut(m shape.Manifold, r model.Response, theirs geom.Vec3) {
	b.Push = b.Push.Add(m.Normal.Scale(max(0, m.Depth)))
	b.respond(r, theirs, m)
	b.braced |= toward(m.Normal)
	b.grounded = true
	b.lift = max(b.lift, b.advance(m.Normal))
}

// advance returns how far the body gets in a direction over the whole tick.
func (b *body) advance(direction geom.Vec3) float32 {
	return b.s.motion(b.lead).Add(b.Push).Dot(direction)
}
