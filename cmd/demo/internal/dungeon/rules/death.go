package rules

import (
	"example.com/throng/arche"
	"example.com/throng/sim"
)

// Doomed tags an entity in its last tick. Any system may add it, and "remains" does the despawning,
// so all the systems in between still find the entity whole.
type Doomed struct{}

// Died is the event, sent once, of an entity's health reaching zero.
type Died struct {
	Entity arche.Entity
	Foe    bool // it kept a room locked
	Bounty int
}

// A Lifetime dooms its entity when it runs out.
type Lifetime struct{ Seconds float32 }

// Remains are what a doomed entity leaves behind: loot, bones, a blast.
type Remains struct{ Drops [4]Drop }

// A Drop is a prefab that is left with some chance, from 0 to 1.
type Drop struct {
	Prefab  arche.Entity
	Chance  float32
	Scatter float32 // the furthest that it falls from the spot, on each axis
}

// Defaults makes a drop certain.
func (d *Drop) Defaults() { d.Chance = 1 }

func setUpDeath(s *arche.Scope) arche.Job {
	arche.Exclude[Doomed](s)
	healths, foes := arche.Read[Health](s), arche.MaybeRead[Foe](s)
	deaths, later := arche.Emit[Died](s), arche.Defer(s)
	return func(c *arche.Chunk) {
		for i, health := range healths.In(c) {
			if health.Now > 0 {
				continue
			}
			died := Died{Entity: c.Entities()[i]}
			if foe := foes.In(c); foe != nil {
				died.Foe, died.Bounty = true, foe[i].Bounty
			}
			deaths.Send(c, died)
			later.Add(c, died.Entity, arche.With(Doomed{}))
		}
	}
}

func setUpLifetimes(s *arche.Scope) arche.Job {
	lifetimes, later := arche.Write[Lifetime](s), arche.Defer(s)
	return func(c *arche.Chunk) {
		for i, e := range c.Entities() {
			if !countDown(&lifetimes.In(c)[i].Seconds, c.Dt()) {
				later.Add(c, e, arche.With(Doomed{}))
			}
		}
	}
}

func setUpRemains(s *arche.Scope) arche.Job {
	arche.Require[Doomed](s)
	transforms, remains, later := arche.Read[sim.Transform](s), arche.MaybeRead[Remains](s), arche.Defer(s)
	return func(c *arche.Chunk) {
		for i, left := range remains.In(c) {
			at, dice := transforms.In(c)[i].Position, c.Rand(c.Entities()[i])
			for _, drop := range left.Drops {
				if dice.Float32() < drop.Chance {
					x, y := at.X+dice.Range(-drop.Scatter, drop.Scatter), at.Y+dice.Range(-drop.Scatter, drop.Scatter)
					later.Clone(c, drop.Prefab, arche.With(sim.At(x, y)))
				}
			}
		}
		for _, e := range c.Entities() {
			later.Despawn(c, e)
		}
	}
}
