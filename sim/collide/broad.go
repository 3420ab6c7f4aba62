package collide

import (
	"sync/atomic"

	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/grid"
)

type broadPhase struct {
	moving, still  *feed
	rootBodies     arche.Reader[sim.RigidBody]
	rootVelocities arche.Reader[sim.Velocity]
	owners         []arche.Entity // the bodies of moving's children
	loners         []uint32       // in moving
	lonerCount     atomic.Int64
	anyFast        atomic.Bool
	stillPairs     []grid.Pair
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
	p.moving.stretched = buffer.Scratch(p.moving.stretched, n)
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
	p.loners = p.loners[:p.lonerCount.Load()]
	p.linkLoners()
}

func (p *pass) firstChild() int { return p.moving.sources[1].first }

// inspect finds the bodies of a chunk of moving colliders, stretches their boxes, and notes
// those at the world bounds.
func (p *pass) inspect(c *arche.Chunk, src *source, first int) {
	boxes, stretched := p.moving.boxes[first:][:c.Len()], p.moving.stretched[first:][:c.Len()]
	clear(stretched)
	if src == p.moving.sources[1] {
		for i, e := range c.Entities() {
			p.owners[first-p.firstChild()+i] = p.bodyOf(e)
		}
		p.stretchChildren(boxes, stretched, p.owners[first-p.firstChild():])
	} else if group := c.Group(); group.Due(p.tick) {
		p.stretchRoots(boxes, stretched, p.rootBodies.In(c), p.rootVelocities.In(c), p.dt*float32(group.Period))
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
func (p *pass) stretchRoots(boxes []geom.Box, stretched []bool, bodies []sim.RigidBody, velocities []sim.Velocity, step float32) {
	fast := false
	for i := range bodies {
		if b := &bodies[i]; b.Fast || b.Gravity {
			stretch(&boxes[i], velocities[i].Linear.Scale(step))
			stretched[i], fast = true, fast || b.Fast
		}
	}
	if fast {
		p.anyFast.Store(true)
	}
}

func (p *pass) stretchChildren(boxes []geom.Box, stretched []bool, owners []arche.Entity) {
	fast := false
	for i := range boxes {
		if motion := p.motionOf(owners[i]); motion != (geom.Vec3{}) {
			stretch(&boxes[i], motion)
			stretched[i], fast = true, true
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
