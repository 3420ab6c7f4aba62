package solve

import (
	"sync/atomic"

	"example.com/throng/internal/buffer"
	"example.com/throng/sim/collide/internal/model"
	"example.com/throng/sim/collide/internal/shape"
	"example.com/throng/sim/collide/internal/task"
	"example.com/throng/sim/geom"
)

const (
	maxStackHeight = 256 // in bodies; those above it only take their share by mass
	maxSolves      = 8   // the most times that one body is solved in a tick, which ends the to and fro of a squeeze
)

// stacks carries support upwards. Sharing each push by mass would let a stack sink into itself, so a
// body that a wall holds up becomes a wall to those resting on it, round by round. This is shock
// propagation (Guendelman, Bridson and Fedkiw, "Nonconvex Rigid Bodies with Stacking", 2003).
type stacks struct {
	supporters, resting queue
	visits              []visits   // by node
	revisions           []revision // by place in resting
	round               uint32
}

type visits struct{ round, count uint32 }

type revision struct {
	Outcome
	supports bool
}

// footing says how a body is held up.
type footing struct {
	braced   directions // the ways in which something unyielding holds it
	grounded bool       // by a wall itself, and not through other bodies
	lift     float32    // how far that wall has moved the body that touches it
}

// directions is a set of the six directions along the axes.
type directions uint8

// toward returns the direction nearest to v.
func toward(v geom.Vec3) directions {
	axis := shape.Longest(v)
	if *shape.On(&v, axis) < 0 {
		return 8 << axis
	}
	return 1 << axis
}

// A queue collects lead nodes from parallel tasks. Its order is arbitrary, and nothing depends on it.
type queue struct {
	nodes []uint32
	count atomic.Int64
}

func (q *queue) reset(room int) {
	q.nodes = buffer.Scratch(q.nodes, room)
	q.count.Store(0)
}

func (q *queue) add(lead uint32) { q.nodes[q.count.Add(1)-1] = lead }

func (q *queue) len() int { return int(q.count.Load()) }

func (s *stacks) prepare(nodes int) {
	s.supporters.reset(nodes)
	s.resting.reset(nodes)
	s.visits = buffer.Scratch(s.visits, nodes)
}

func (s *Solver) carrySupport() {
	nodes := len(s.Entities)
	for s.round = 1; s.round <= maxStackHeight && s.supporters.len() > 0; s.round++ {
		s.resting.reset(nodes)
		s.loop.Run(s.supporters.len(), nodeBlock, (*Solver).findResting)
		s.supporters.reset(nodes)
		// Even a few take room for an eighth of the nodes, so that a count that leaps about seldom allocates.
		s.revisions = buffer.Scratch(s.revisions, max(s.resting.len(), nodes/8))
		s.loop.Run(s.resting.len(), nodeBlock, (*Solver).revise)
		s.loop.Run(s.resting.len(), 4*nodeBlock, (*Solver).commit) // apart, since a revision reads its neighbours' outcomes
	}
}

// supports reports whether other bodies may rest on this one.
func (b *body) supports() bool { return b.braced != 0 && b.touchesMovable }

// findResting queues the bodies that rest on some supporters.
func (s *Solver) findResting(block task.Block) {
	for _, lead := range s.supporters.nodes[block.From:block.To] {
		for node := range s.Parts(lead) {
			for edge, end := s.Edges(node); edge < end; edge++ {
				c := &s.Contacts[edge]
				if !c.Theirs.Yields() || s.outcomes[lead].braced&toward(shape.Opposite(c.Normal)) == 0 {
					continue
				}
				other := s.Colliders[s.Neighbours[edge]].Lead
				v := &s.visits[other]
				if s.Bodies[other].Movable() && v.count < maxSolves && atomic.SwapUint32(&v.round, s.round) != s.round {
					s.resting.add(other)
				}
			}
		}
	}
}

func (s *Solver) revise(block task.Block) {
	for i := block.From; i < block.To; i++ {
		b := s.newBody(s.resting.nodes[i], block.Worker)
		b.stacking = true
		b.solve()
		s.revisions[i] = revision{b.Outcome, b.supports()}
	}
}

func (s *Solver) commit(block task.Block) {
	for i := block.From; i < block.To; i++ {
		lead, r := s.resting.nodes[i], &s.revisions[i]
		if r.supports && r.Outcome != s.outcomes[lead] {
			s.supporters.add(lead)
		}
		s.outcomes[lead] = r.Outcome
		s.visits[lead].count++
	}
}

// support returns the outcome of the body at the far end of an edge, if this one rests on it.
func (b *body) support(edge uint32) *Outcome {
	s := b.s
	c, other := &s.Contacts[edge], s.Neighbours[edge]
	if !b.stacking || !c.Mine.Yields() || !c.Theirs.Yields() || !s.Bodies[other].Movable() {
		return nil
	}
	if below := &s.outcomes[s.Colliders[other].Lead]; below.braced&toward(c.Normal) != 0 {
		return below
	}
	return nil
}

// bouncesOffSupport reports whether a falling body takes one that is held up for a floor, rather
// than trade speed with it. Otherwise the two would pass gravity's pull to and fro for ever.
func (b *body) bouncesOffSupport(edge uint32) bool {
	if !b.stacking || !b.given.Falls {
		return false
	}
	c, below := &b.s.Contacts[edge], b.support(edge)
	if below == nil || c.Mine == model.Stop {
		return false
	}
	const settling = 4 // ticks' worth of gravity
	return c.Theirs == model.Stop || below.Velocity.Sub(b.given.Velocity).Dot(c.Normal) <= settling*b.pull(c.Normal)
}

// restOnSupports pushes the body out of those that are held up, where their own pushes have left them.
func (b *body) restOnSupports() {
	s := b.s
	for node := range s.Parts(b.lead) {
		for edge, end := s.Edges(node); edge < end; edge++ {
			if below := b.support(edge); below != nil && !s.crowd.handles(node, edge) {
				b.restOn(node, edge, below)
			}
		}
	}
}

func (b *body) restOn(node, edge uint32, below *Outcome) {
	c, part := &b.s.Contacts[edge], &b.s.Colliders[node]
	tolerance := shape.Tolerance(&part.Box)
	// A hair of overlap is left, so that rounding cannot part a resting stack.
	depth := c.Depth + below.Push.Sub(b.Push).Dot(c.Normal) - float32(tolerance*0.5)
	if depth < -tolerance {
		return
	}
	// Old overlaps must not add up along a stack, or its far end would be thrown. So a body gets no
	// further than the foot of the stack was lifted, or than it needs to get off that foot. One that
	// falls may rise by half its height, or a pile would never work itself free.
	farthest := below.lift
	if below.grounded {
		farthest += max(0, c.Depth)
	}
	if b.pull(c.Normal) > 0 {
		farthest = max(farthest, part.InnerRadius())
	}
	depth = max(0, min(depth, farthest-b.advance(c.Normal)))
	b.Push = b.Push.Add(c.Normal.Scale(depth))
	b.braced |= toward(c.Normal)
	b.lift = max(b.lift, below.lift)
	if c.Mine == model.Stop || b.bouncesOffSupport(edge) {
		sunk := c.Depth + below.Push.Dot(c.Normal)
		b.respond(b.response(node, edge), below.Velocity, shape.Manifold{Normal: c.Normal, Depth: sunk})
	}
}
