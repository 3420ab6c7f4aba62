package rules

import (
	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// A Walker moves as its [Intent] says, unless it is being knocked back.
type Walker struct{ Speed float32 }

// Companions implements arche.Accompanied.
func (Walker) Companions() []arche.Type {
	return []arche.Type{arche.TypeOf[sim.Transform](), arche.TypeOf[sim.Velocity](), arche.TypeOf[Intent](), arche.TypeOf[Knockback]()}
}

// Knockback is a velocity that overrides a walker's intent while it lasts.
type Knockback struct {
	Velocity geom.Vec3
	Left     float32 // seconds
}

// A Shove is the event that knocks an entity back, by the impulse over its mass.
type Shove struct {
	Entity  arche.Entity
	Impulse geom.Vec3
}

const (
	knockbackTime = 0.12 // seconds
	grip          = 20   // the rate, per second, at which a walker reaches the velocity that it wants
)

func setUpKnockback(s *arche.Scope) arche.Job {
	shoves := arche.Listen[Shove](s)
	knockbacks, bodies := arche.LookupMut[Knockback](s), arche.Lookup[sim.RigidBody](s)
	return func(*arche.Chunk) {
		for _, shove := range shoves.Events() {
			if k, body := knockbacks.Edit(shove.Entity), bodies.Get(shove.Entity); k != nil && body != nil && body.Mass > 0 {
				*k = Knockback{shove.Impulse.Scale(1 / body.Mass), knockbackTime}
			}
		}
	}
}

func setUpWalking(s *arche.Scope) arche.Job {
	walkers, intents := arche.Read[Walker](s), arche.Read[Intent](s)
	knockbacks, velocities := arche.Write[Knockback](s), arche.Write[sim.Velocity](s)
	return func(c *arche.Chunk) {
		walk(walkers.In(c), intents.In(c), knockbacks.In(c), velocities.In(c), c.Dt())
	}
}

func walk(walkers []Walker, intents []Intent, knockbacks []Knockback, velocities []sim.Velocity, dt float32) {
	for i, walker := range walkers {
		v, wanted := &velocities[i].Linear, intents[i].Move.Scale(walker.Speed)
		switch {
		case countDown(&knockbacks[i].Left, dt):
			*v = knockbacks[i].Velocity
		case wanted.Sub(*v).Len() < 1:
			*v = wanted
		default:
			*v = v.Lerp(wanted, min(grip*dt, 1))
		}
	}
}
