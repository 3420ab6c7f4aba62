package bot

import (
	"iter"

	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/dungeon/rules"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

// senses are what the bot knows of the world on this tick.
type senses struct {
	at     geom.Vec3
	speed  float32
	health rules.Health
	mana   rules.Mana
	harms  []thing // that could wound the hero

	foes, loot, harmful *arche.Query

	places     arche.Finder[sim.Transform]
	velocities arche.Finder[sim.Velocity]
	colliders  arche.Finder[collide.Collider]
	walkers    arche.Finder[rules.Walker]
	healths    arche.Finder[rules.Health]
	manas      arche.Finder[rules.Mana]
	pickups    arche.Finder[rules.Pickup]
}

type thing struct {
	entity       arche.Entity
	at, velocity geom.Vec3
	radius       float32
}

func newSenses(s *arche.Scope) senses {
	return senses{
		foes: placed[rules.Foe](s), loot: placed[rules.Pickup](s), harmful: placed[rules.Harm](s), harms: make([]thing, 0, 128),
		places: arche.Lookup[sim.Transform](s), velocities: arche.Lookup[sim.Velocity](s), colliders: arche.Lookup[collide.Collider](s),
		walkers: arche.Lookup[rules.Walker](s), healths: arche.Lookup[rules.Health](s), manas: arche.Lookup[rules.Mana](s),
		pickups: arche.Lookup[rules.Pickup](s),
	}
}

func placed[T any](s *arche.Scope) *arche.Query {
	q := s.Query()
	arche.Require[T](q)
	arche.Require[sim.Transform](q)
	return q
}

func (s *senses) things(q *arche.Query) iter.Seq[thing] {
	return func(yield func(thing) bool) {
		for c := range q.Chunks {
			for _, e := range c.Entities() {
				if !yield(s.describe(e)) {
					return
				}
			}
		}
	}
}

func (s *senses) describe(e arche.Entity) thing {
	t := thing{entity: e, at: s.places.Get(e).Position}
	if v := s.velocities.Get(e); v != nil {
		t.velocity = v.Linear
	}
	if collider := s.colliders.Get(e); collider != nil {
		t.radius = collider.Size.X / 2
	}
	return t
}

// look takes in the hero and what threatens it, and reports whether there is a hero.
func (s *senses) look(hero arche.Entity) bool {
	if s.places.Get(hero) == nil {
		return false
	}
	s.at, s.speed, s.health, s.mana = s.places.Get(hero).Position, s.walkers.Get(hero).Speed, *s.healths.Get(hero), *s.manas.Get(hero)
	s.harms = s.harms[:0]
	for t := range s.things(s.harmful) {
		if s.colliders.Get(t.entity).Trigger.Has(s.colliders.Get(hero).Layer) {
			s.harms = append(s.harms, t)
		}
	}
	return true
}

func (s *senses) nearestFoe() (nearest thing, found bool) {
	for t := range s.things(s.foes) {
		if !found || t.at.Sub(s.at).Len() < nearest.at.Sub(s.at).Len() {
			nearest, found = t, true
		}
	}
	return nearest, found
}

func (s *senses) nearestLoot() (at geom.Vec3, found bool) {
	reach := float32(220)
	for t := range s.things(s.loot) {
		if distance := t.at.Sub(s.at).Len(); distance < reach && s.pickups.Get(t.entity).Wanted(s.health, s.mana) {
			at, found, reach = t.at, true, distance
		}
	}
	return at, found
}

// risk sums how narrowly each harm would miss, if the hero kept a velocity for a moment.
func (s *senses) risk(velocity geom.Vec3) (sum float32) {
	const soon, horizon, margin = 0.08, 0.35, 12 // seconds, seconds and units
	for _, harm := range s.harms {
		gap, closing := harm.at.Sub(s.at), harm.velocity.Sub(velocity)
		when := min(max(-gap.Dot(closing)/max(closing.Dot(closing), 1), soon), horizon)
		miss := gap.Add(closing.Scale(when)).Len() - harm.radius - girth
		sum += max(margin-miss, 0) / (margin / 3)
	}
	return sum
}
