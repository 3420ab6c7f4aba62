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

// GravitySystem returns the system "gravity", which accelerates the bodies that are due.
func GravitySystem() arche.System {
	return arche.System{Name: "gravity", Set: physicsSet, Phase: arche.Physics, Priority: 100, Setup: setUpGravity}
}

func setUpGravity(s *arche.Scope) arche.Job {
	gravity := arche.ReadResource[Gravity](s)
	bodies, velocities := arche.Read[RigidBody](s), arche.Write[Velocity](s)
	arche.Due(s)
	return func(c *arche.Chunk) {
		if gravity.Acceleration == (geom.Vec3{}) {
			return
		}
		body := bodies.In(c)
		for i := range body {
			if body[i].Gravity { // only now is the chunk marked as changed
				accelerate(velocities.In(c)[i:], body[i:], gravity.Acceleration.Scale(c.Dt()))
				return
			}
		}
	}
}

func accelerate(velocities []Velocity, bodies []RigidBody, gain geom.Vec3) {
	velocities = velocities[:len(bodies)]
	for i := range bodies {
		if bodies[i].Gravity {
			velocities[i].Linear = velocities[i].Linear.Add(gain)
		}
	}
}
