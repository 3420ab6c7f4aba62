package collide

import (
	"iter"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// A side is what the later stages need to know of an edge's collider, in one cache line.
type side struct {
	Shape
	entity         arche.Entity
	solid, trigger Mask
	link           uint32
	responses      *Responses
	body           uint32
	layer          uint8
	silent         bool
	swept          bool
}

// A body is a copy of an entity's motion, in world space. A collider that has no body gets one
// that cannot move.
type body struct {
	entity        arche.Entity
	first, end    uint32 // its edges
	velocity      geom.Vec3
	mass          float32 // 0 if it cannot be pushed this tick
	result        outcome
	partner       uint32 // the edge across which it bounces this tick
	round, solves uint32

	// For fast bodies:
	motion       geom.Vec3
	rewind       geom.Vec3
	struck       arche.Entity
	struckNormal geom.Vec3
}

// A peer is a copy of what an edge most often needs from its other side, which is far off in memory.
type peer struct {
	edge, body uint32
	velocity   geom.Vec3
	mass       float32
	single     bool // its body has no other edge
}

func (p *pass) facing(a *side) *side { return &p.sides[p.places[a.link^1]] }

// meetPeers is made of short loops, so that the cache misses of many edges overlap.
func (p *pass) meetPeers(from, to int) {
	sides, peers := p.sides[from:to], p.peers[from:to]
	for i := range sides {
		peers[i].edge = uint32(from + i)
		if link := sides[i].link; link != alone {
			peers[i].edge = p.places[link^1]
		}
	}
	for i := range peers {
		peers[i].body = p.sides[peers[i].edge].body
	}
	for i := range peers {
		it, b := &peers[i], &p.bodies[peers[i].body]
		it.velocity, it.mass, it.single = b.velocity, b.mass, b.end-b.first == 1
	}
}

func (p *pass) bodiesIn(bucket int) iter.Seq[*body] {
	return func(yield func(*body) bool) {
		for i, end := p.starts[bucket], p.starts[bucket+1]; i < end && yield(&p.bodies[i]); {
			i = p.bodies[i].end
		}
	}
}

func (p *pass) gatherBucket(worker, bucket int) {
	p.sortBucket(bucket)
	var b *body
	for i, end := p.starts[bucket], p.starts[bucket+1]; i < end; i++ {
		if (i-p.starts[bucket])%warmBatch == 0 {
			p.workers[worker].sink += p.warm(p.edges[i:min(end, i+warmBatch)])
		}
		e, s := &p.edges[i], &p.sides[i]
		if b == nil || b.entity != e.body {
			b = &p.bodies[i]
			p.gatherBody(b, e.body, i)
		}
		if b.end = i + 1; i > b.first && p.edges[i-1].self == e.self {
			*s = p.sides[i-1]
		} else {
			p.gatherSide(s, e.self, b)
		}
		if s.link = e.link; e.link != alone {
			p.places[e.link] = i
		}
	}
}

const warmBatch = 64

// warm draws some edges' components into the cache. Its loops are so short that many misses overlap,
// where the work that follows would wait for each in turn. The sum only keeps the loads alive.
func (p *pass) warm(edges []edge) (sum float32) {
	for i := range edges {
		t := p.transforms.Get(edges[i].self)
		sum += t.Position.X + t.Scale.Z
	}
	for i := range edges {
		c := p.colliders.Get(edges[i].self)
		sum += c.Size.X + float32(c.Layer)
	}
	for i := range edges {
		if v, rigid := p.velocities.Get(edges[i].body), p.rigids.Get(edges[i].body); v != nil && rigid != nil {
			sum += v.Linear.X + rigid.Mass
		}
	}
	return sum
}

func (p *pass) gatherSide(s *side, e arche.Entity, b *body) {
	c := p.colliders.Get(e)
	s.Shape, s.entity, s.responses, s.body = c.Shape(p.transforms.Get(e)), e, p.responses.Get(e), b.first
	s.solid, s.trigger, s.layer, s.silent = c.Solid, c.Trigger, c.Layer, c.Silent
	s.swept = b.motion != geom.Vec3{}
}

func (p *pass) gatherBody(b *body, e arche.Entity, first uint32) {
	*b = body{entity: e, first: first}
	velocity := p.velocities.Get(e)
	if velocity == nil {
		return
	}
	b.velocity = p.toWorld(e, velocity.Linear)
	if rigid := p.rigids.Get(e); rigid != nil && p.stepOf(e) > 0 {
		if b.mass = 1; rigid.Mass > 0 {
			b.mass = min(rigid.Mass, huge/2)
		}
		if rigid.Fast {
			b.motion = p.motionOf(e)
		}
	}
}

// stepOf returns the time by which e has moved this tick, which is 0 if it is not due.
func (p *pass) stepOf(e arche.Entity) float32 {
	group := p.groups.Get(e)
	switch {
	case group == nil:
		return p.dt
	case group.Due(p.tick):
		return p.dt * float32(group.Period)
	}
	return 0
}

// motionOf returns how far e has moved this tick if it is a fast body, and otherwise zero.
func (p *pass) motionOf(e arche.Entity) geom.Vec3 {
	if rigid := p.rigids.Get(e); rigid != nil && rigid.Fast && p.isBody(e) {
		return p.toWorld(e, p.velocities.Get(e).Linear).Scale(p.stepOf(e))
	}
	return geom.Vec3{}
}

// frameOf returns the transform of e's parent, or nil. Use only its rotation and scale, since
// another task may be moving it.
func (p *pass) frameOf(e arche.Entity) *sim.Transform {
	if parent := p.family.Parent(e); !parent.IsZero() {
		return p.transforms.Get(parent)
	}
	return nil
}

// toWorld turns a vector from the space of e's parent to the world's.
func (p *pass) toWorld(e arche.Entity, v geom.Vec3) geom.Vec3 {
	if frame := p.frameOf(e); frame != nil {
		return frame.Rotation.Rotate(frame.Scale.Mul(v))
	}
	return v
}

// toLocal undoes toWorld, but for an axis on which the frame has no size.
func toLocal(frame *sim.Transform, v geom.Vec3) geom.Vec3 {
	v = frame.Rotation.Inverse().Rotate(v)
	for axis := range 3 {
		if scale := *on(&frame.Scale, axis); scale != 0 {
			*on(&v, axis) /= scale
		}
	}
	return v
}
