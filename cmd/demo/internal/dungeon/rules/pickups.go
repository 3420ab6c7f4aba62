package rules

import (
	"example.com/throng/arche"
	"example.com/throng/sim"
)

// A Pickup flies to the hero from nearby, if the hero has a use for it.
type Pickup struct {
	Health, Mana float32
	Points       int
}

// Companions implements arche.Accompanied.
func (Pickup) Companions() []arche.Type {
	return []arche.Type{arche.TypeOf[sim.Transform](), arche.TypeOf[sim.Velocity]()}
}

// Wanted reports whether p would do a hero any good.
func (p Pickup) Wanted(health Health, mana Mana) bool {
	return p.Points > 0 || p.Health > 0 && health.Now < health.Max || p.Mana > 0 && mana.Now < mana.Max
}

const (
	grabRange = 7
	pullRange = 36
	pullSpeed = 150
)

func setUpPickups(s *arche.Scope) arche.Job {
	arche.Serial(s) // they all give to one hero
	pickups, transforms, velocities := arche.Read[Pickup](s), arche.Read[sim.Transform](s), arche.Write[sim.Velocity](s)
	places, healths, manas := arche.Lookup[sim.Transform](s), arche.LookupMut[Health](s), arche.LookupMut[Mana](s)
	run, later := arche.WriteResource[Run](s), arche.Defer(s)
	return func(c *arche.Chunk) {
		clear(velocities.In(c))
		hero, health, mana := places.Get(run.Hero), healths.Edit(run.Hero), manas.Edit(run.Hero)
		if hero == nil || health == nil || mana == nil || health.Now == 0 {
			return
		}
		for i, p := range pickups.In(c) {
			switch gap := hero.Position.Sub(transforms.In(c)[i].Position); {
			case gap.Len() > pullRange || !p.Wanted(*health, *mana):
			case gap.Len() > grabRange:
				velocities.In(c)[i].Linear = gap.Unit().Scale(pullSpeed)
			default:
				health.Now, mana.Now = min(health.Now+p.Health, health.Max), min(mana.Now+p.Mana, mana.Max)
				run.Points += p.Points
				later.Add(c, c.Entities()[i], arche.With(Doomed{}))
			}
		}
	}
}
