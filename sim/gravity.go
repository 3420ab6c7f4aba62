package sim

import (
	"example.com/throng/arche"
	"example.com/throng/sim/geom"
)

// RigidBody makes an entity with a [Velocity] a body: one that can fall, and that collisions move.
type RigidBody struct {
	Mass    float32
	Gravity bool // whether it falls
	Fast    bool // whether collision sweeps it, so that it cannot pass through thin walls
}

// Defaults implements [arche.Defaulter].
func (b *RigidBody) Defaults() { *b = RigidBody{Mass: 1, Gravity: true} }

// Gravity is the resource that says how bodies fall. The default is (0, 980, 0).
type Gravity struct{ Acceleration geom.Vec3 }

// Defaults implements [arche.Defaulter].
func (g *Gravity) Defaults() { g.Acceleration = geom.XY(0, 980) }

// GravitySystem returns the system "gravity", which accelerates the bodies that are due. A child
// falls the same way as a root, however its parent is turned or scaled.
func GravitySystem() arche.System {
	return arche.System{Name: "gravity", Set: physicsSet, Phase: arche.Physics, Priority: 100, Setup: setUpGravity}
}

func setUpGravity(s *arche.Scope) arche.Job {
	gravity := arche.ReadResource[Gravity](s)
	bodies, velocities := arche.Read[RigidBody](s), arche.Write[Velocity](s)
	parents, frames := arche.MaybeRead[Parent](s), arche.Lookup[Transform](s)
	arche.Due(s)
	return func(c *arche.Chunk) {
		if gravity.Acceleration == (geom.Vec3{}) {
			return
		}
		body := bodies.In(c)
		if !anyFalls(body) {
			return // without marking the chunk as changed
		}
		deltaV := gravity.Acceleration.Scale(c.Dt())
		if parent := parents.In(c); parent != nil {
			accelerateChildren(velocities.In(c), body, parent, frames, deltaV)
		} else {
			accelerate(velocities.In(c), body, deltaV)
		}
	}
}

func accelerate(velocities []Velocity, bodies []RigidBody, deltaV geom.Vec3) {
	velocities = velocities[:len(bodies)]
	for i := range bodies {
		if bodies[i].Gravity {
			velocities[i].Linear = velocities[i].Linear.Add(deltaV)
		}
	}
}

func anyFalls(bodies []RigidBody) bool {
	for ; len(bodies) >= 8; bodies = bodies[8:] { // unrolled, since when no body falls the loop's overhead is most of the cost
		if b := bodies[:8]; b[0].Gravity || b[1].Gravity || b[2].Gravity || b[3].Gravity || b[4].Gravity || b[5].Gravity || b[6].Gravity || b[7].Gravity {
			return true
		}
	}
	for i := range bodies {
		if bodies[i].Gravity {
			return true
		}
	}
	return false
}

// accelerateChildren converts deltaV to each parent's space, which is where a child's velocity is.
func accelerateChildren(velocities []Velocity, bodies []RigidBody, parents []Parent, frames arche.Finder[Transform], deltaV geom.Vec3) {
	for i := range bodies {
		if !bodies[i].Gravity {
			continue
		}
		local := deltaV
		if frame := frames.Get(parents[i].entity); frame != nil {
			local = AtPoint(deltaV).relativeTo(Transform{Rotation: frame.Rotation, Scale: frame.Scale}).Position
		}
		velocities[i].Linear = velocities[i].Linear.Add(local)
	}
}
