package collide

import (
	"math"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// inputs are all that the pipeline reads of a collider with no parent. They are compared by their
// bits, since even the sign of a zero can show in a contact, and so in the hash.
type inputs struct {
	entity    arche.Entity
	transform sim.Transform
	velocity  geom.Vec3
	rigid     sim.RigidBody
	hasRigid  bool
	collider  Collider
	responses int32 // 1 + the place of its Responses among the sleeper's, or 0
}

func (z *sleeper) readInputs(e arche.Entity) inputs {
	s := z.store
	in := inputs{entity: e, transform: *s.transforms.Get(e), collider: *s.colliders.Get(e)}
	if v := s.velocities.Get(e); v != nil {
		in.velocity = v.Linear
	}
	if rigid := s.rigids.Get(e); rigid != nil {
		in.rigid, in.hasRigid = *rigid, true
	}
	if own := s.responses.Get(e); own != nil {
		if z.copied[own] == 0 {
			z.responses = append(z.responses, *own)
			z.copied[own] = int32(len(z.responses))
		}
		in.responses = z.copied[own]
	}
	return in
}

// sameMotion compares what may change without a chunk's colliders being edited.
func (in *inputs) sameMotion(c *rootChunk, i int) bool {
	if in.hasRigid != (c.rigids != nil) || !sameTransform(&in.transform, &c.transforms[i]) || bitDiff3(in.velocity, c.velocities[i].Linear) != 0 {
		return false
	}
	return !in.hasRigid || in.rigid == c.rigids[i]
}

func (z *sleeper) sameResponses(in *inputs) bool {
	now := z.store.responses.Get(in.entity)
	if now == nil || in.responses == 0 {
		return now == nil && in.responses == 0
	}
	was := &z.responses[in.responses-1]
	same := func(a, b Response) bool { return a.Action == b.Action && bitDiff(a.Restitution, b.Restitution) == 0 }
	for layer := range was.Solid {
		if !same(was.Solid[layer], now.Solid[layer]) || !same(was.Trigger[layer], now.Trigger[layer]) {
			return false
		}
	}
	return same(was.Bounds, now.Bounds)
}

// sameWall reports whether a still collider was recorded, and is as it was.
func (z *sleeper) sameWall(e arche.Entity) bool {
	if int(e.Index()) >= len(z.places) || z.places[e.Index()] >= 0 {
		return false
	}
	in := &z.walls[-1-z.places[e.Index()]]
	return in.entity == e && sameTransform(&in.transform, z.store.transforms.Get(e)) &&
		sameCollider(&in.collider, z.store.colliders.Get(e)) && z.sameResponses(in)
}

func sameCollider(a, b *Collider) bool {
	return *a == *b && bitDiff3(a.Size, b.Size)|bitDiff3(a.Offset, b.Offset) == 0
}

func sameTransform(a, b *sim.Transform) bool {
	p, q := &a.Rotation, &b.Rotation
	return bitDiff3(a.Position, b.Position)|bitDiff3(a.Scale, b.Scale)|bitDiff(p.X, q.X)|bitDiff(p.Y, q.Y)|bitDiff(p.Z, q.Z)|bitDiff(p.W, q.W) == 0
}

// bitDiff returns the bits in which two numbers differ.
func bitDiff(a, b float32) uint32 { return math.Float32bits(a) ^ math.Float32bits(b) }

func bitDiff3(a, b geom.Vec3) uint32 {
	return bitDiff(a.X, b.X) | bitDiff(a.Y, b.Y) | bitDiff(a.Z, b.Z)
}
