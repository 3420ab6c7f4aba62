package collide

import (
	"sync/atomic"

	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/grid"
)

// An edge is one side of a pair of boxes that overlap.
type edge struct {
	body, self arche.Entity // body is self for a collider that has none
	other      uint32       // the other collider's entity index
	link       uint32       // twice the pair's number, plus one for its second side
}

// alone is the link of an edge with no other side. It brings in a collider that is at the world
// bounds, though it may touch nothing else.
const alone = ^uint32(0)

const edgeBlock = 1024

type broadPhase struct {
	moving, still  *feed
	rootBodies     arche.Reader[sim.RigidBody]
	rootVelocities arche.Reader[sim.Velocity]
	owners         []arche.Entity // the bodies of moving's children
	loners         []uint32       // in moving
	lonerCount     atomic.Int64
	anyFast        atomic.Bool
	stillPairs     []grid.Pair

	edges   []edge
	pending struct { // the pairs that linkBlock is turning into edges
		pairs []grid.Pair
		a, b  *feed
		first int
	}
}

func (p *pass) setUpBroadPhase() {
	p.moving, p.still = newFeeds(p.scope, new([2]roster), (*Collider).pairFilter)
	p.moving.placed = p.inspect
	roots := p.moving.sources[0].Query
	p.rootBodies, p.rootVelocities = arche.MaybeRead[sim.RigidBody](roots), arche.Read[sim.Velocity](roots)
}

func (p *pass) findEdges() {
	if p.moving.skipAbsent == p.limited { // the bounds apply to inert colliders too
		p.moving.skipAbsent = !p.limited
		p.moving.forget()
	}
	n := p.moving.survey()
	p.owners, p.loners = buffer.Scratch(p.owners, n-p.firstChild()), buffer.Scratch(p.loners, n)
	p.lonerCount.Store(0)
	p.anyFast.Store(false)
	p.moving.update()
	if p.still.survey(); p.still.update() {
		p.stillPairs = append(p.stillPairs[:0], p.still.grid.Pairs()...)
	}
	p.warnOfRejects(p.moving)
	p.warnOfRejects(p.still)

	p.edges = p.edges[:0]
	p.link(p.moving.grid.Pairs(), p.moving, p.moving)
	p.link(p.moving.grid.PairsWith(&p.still.grid), p.moving, p.still)
	p.link(p.stillPairs, p.still, p.still)
	p.pending.first = len(p.edges)
	p.growEdges(int(p.lonerCount.Load()))
	p.fork(buffer.Pieces(len(p.edges)-p.pending.first, edgeBlock), (*pass).linkLoners)
}

func (p *pass) firstChild() int { return p.moving.sources[1].first }

// inspect finds the bodies of a chunk of moving colliders, stretches their boxes, and notes
// those at the world bounds.
func (p *pass) inspect(c *arche.Chunk, src *source, first int) {
	boxes, children := p.moving.boxes[first:][:c.Len()], src == p.moving.sources[1]
	if children {
		for i, e := range c.Entities() {
			p.owners[first-p.firstChild()+i] = p.bodyOf(e)
		}
		p.stretchChildren(boxes, p.owners[first-p.firstChild():])
	} else if group := c.Group(); group.Due(p.tick) {
		p.stretchRoots(boxes, p.rootBodies.In(c), p.rootVelocities.In(c), p.dt*float32(group.Period))
	}
	if p.limited {
		var list [arche.ChunkRows]uint32
		if n := int64(p.outside(list[:], boxes, src.colliders.In(c), uint32(first))); n > 0 {
			copy(p.loners[p.lonerCount.Add(n)-n:], list[:n])
		}
	}
}

// stretchRoots stretches the boxes of fast bodies over their motion. So it does for falling ones: a
// landing pushes a body back along its way, into whatever follows close behind.
func (p *pass) stretchRoots(boxes []geom.Box, bodies []sim.RigidBody, velocities []sim.Velocity, step float32) {
	fast := false
	for i := range bodies {
		if b := &bodies[i]; b.Fast || b.Gravity {
			stretch(&boxes[i], velocities[i].Linear.Scale(step))
			fast = fast || b.Fast
		}
	}
	if fast {
		p.anyFast.Store(true)
	}
}

func (p *pass) stretchChildren(boxes []geom.Box, owners []arche.Entity) {
	fast := false
	for i := range boxes {
		if motion := p.motionOf(owners[i]); motion != (geom.Vec3{}) {
			stretch(&boxes[i], motion)
			fast = true
		}
	}
	if fast {
		p.anyFast.Store(true)
	}
}

func stretch(b *geom.Box, motion geom.Vec3) {
	b.Min, b.Max = b.Min.Min(b.Min.Sub(motion)), b.Max.Max(b.Max.Sub(motion))
}

// outside lists the boxes that reach the limits, numbering them from first, and returns how many.
func (p *pass) outside(list []uint32, boxes []geom.Box, colliders []Collider, first uint32) (n int) {
	for _, i := range list[:reaching(list, boxes, &p.limits)] {
		if b := &boxes[i]; !colliders[i].Off && b.Min.Finite() && b.Max.Finite() {
			list[n] = first + i
			n++
		}
	}
	return n
}

// bodyOf returns the nearest body at or above e, or e itself if there is none.
func (p *pass) bodyOf(e arche.Entity) arche.Entity {
	for at := e; !at.IsZero(); at = p.family.Parent(at) {
		if p.isBody(at) {
			return at
		}
	}
	return e
}

func (p *pass) isBody(e arche.Entity) bool {
	return p.rigids.Get(e) != nil && p.velocities.Get(e) != nil && p.transforms.Get(e) != nil
}

func (p *pass) owner(r *feed, id uint32) arche.Entity {
	if child := int(id) - p.firstChild(); child >= 0 && r == p.moving {
		return p.owners[child]
	}
	return r.entities[id]
}

func (p *pass) growEdges(by int) {
	n, had := len(p.edges), p.edges
	if p.edges = buffer.Scratch(had, n+by); n+by > cap(had) {
		copy(p.edges, had)
	}
}

func (p *pass) link(pairs []grid.Pair, a, b *feed) {
	p.pending.pairs, p.pending.a, p.pending.b, p.pending.first = pairs, a, b, len(p.edges)
	p.growEdges(2 * len(pairs))
	p.fork(buffer.Pieces(len(pairs), edgeBlock), (*pass).linkBlock)
}

func (p *pass) linkBlock(_, block int) {
	ra, rb := p.pending.a, p.pending.b
	from, to := buffer.Piece(block, len(p.pending.pairs), edgeBlock)
	link := uint32(p.pending.first + 2*from)
	for _, pair := range p.pending.pairs[from:to] {
		a, b := ra.entities[pair.A], rb.entities[pair.B]
		edges := (*[2]edge)(p.edges[link:])
		edges[0] = edge{p.owner(ra, pair.A), a, b.Index(), link}
		edges[1] = edge{p.owner(rb, pair.B), b, a.Index(), link + 1}
		if edges[0].body == edges[1].body {
			edges[0].link, edges[1].link = alone, alone
		}
		link += 2
	}
}

func (p *pass) linkLoners(_, block int) {
	edges := p.edges[p.pending.first:]
	from, to := buffer.Piece(block, len(edges), edgeBlock)
	for i := from; i < to; i++ {
		id := p.loners[i]
		edges[i] = edge{p.owner(p.moving, id), p.moving.entities[id], alone, alone}
	}
}
