package rules

import (
	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/dungeon/level"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

// Health is what an entity loses to harm and poison. It dies at zero.
type Health struct {
	Now, Max float32
	Mercy    float32 // seconds of invulnerability after each wound
	Shield   float32 // seconds of invulnerability left
}

// Companions implements arche.Accompanied.
func (Health) Companions() []arche.Type { return []arche.Type{arche.TypeOf[Poison]()} }

// Harm wounds whatever touches its entity's collider, on the layers of that collider's Trigger.
type Harm struct {
	Damage float32
	Shove  float32 // the impulse
	Poison Poison
	Once   bool // only as the touch begins
}

// Hurt is the event of a wound.
type Hurt struct {
	Entity arche.Entity
	Damage float32
	Way    geom.Vec3 // that the blow went
}

type damage struct {
	level       *level.Map
	harms       arche.Finder[Harm]
	colliders   arche.Finder[collide.Collider]
	transforms  arche.Finder[sim.Transform]
	projectiles arche.Editor[Projectile]
	healths     arche.Editor[Health]
	poisons     arche.Editor[Poison]
	shoves      arche.Emitter[Shove]
	hurts       arche.Emitter[Hurt]
	later       arche.Commands
}

func setUpDamage(s *arche.Scope) arche.Job {
	d := &damage{
		level: arche.ReadResource[level.Map](s), harms: arche.Lookup[Harm](s), colliders: arche.Lookup[collide.Collider](s),
		transforms: arche.Lookup[sim.Transform](s), projectiles: arche.LookupMut[Projectile](s),
		healths: arche.LookupMut[Health](s), poisons: arche.LookupMut[Poison](s),
		shoves: arche.Emit[Shove](s), hurts: arche.Emit[Hurt](s), later: arche.Defer(s),
	}
	enters, stays, living := arche.Listen[collide.Enter](s), arche.Listen[collide.Stay](s), s.Query()
	healths := arche.Write[Health](living)
	return func(c *arche.Chunk) {
		for chunk := range living.Chunks {
			for i := range chunk.Len() {
				countDown(&healths.In(chunk)[i].Shield, c.Dt())
			}
		}
		for _, touch := range enters.Events() {
			d.touch(c, touch.A, touch.B, true)
			d.touch(c, touch.B, touch.A, true)
		}
		for _, touch := range stays.Events() {
			d.touch(c, touch.A, touch.B, false)
			d.touch(c, touch.B, touch.A, false)
		}
	}
}

func (d *damage) touch(c *arche.Chunk, attacker, victim arche.Entity, began bool) {
	harm := d.harms.Get(attacker)
	if harm == nil || harm.Once && !began || d.healths.Get(victim) == nil ||
		!d.colliders.Get(attacker).Trigger.Has(d.colliders.Get(victim).Layer) {
		return
	}
	from, to := d.transforms.Get(attacker), d.transforms.Get(victim)
	if !d.level.Sees(to.Position, from.Position.Lerp(to.Position, 0.2)) { // a blast doesn't reach through a wall
		return
	}
	if harm.Poison.Left > 0 {
		d.poisons.Edit(victim).worsen(harm.Poison)
	}
	health := d.healths.Edit(victim)
	if harm.Damage <= 0 || health.Shield > 0 {
		return
	}
	way := flat(to.Position.Sub(from.Position)).Unit()
	if projectile := d.projectiles.Edit(attacker); projectile != nil {
		if projectile.spent {
			return
		}
		projectile.spent, way = true, from.Rotation.Rotate(geom.XY(1, 0))
		d.later.Add(c, attacker, arche.With(Doomed{}))
	}
	health.Now, health.Shield = max(health.Now-harm.Damage, 0), health.Mercy
	d.hurts.Send(c, Hurt{victim, harm.Damage, way})
	if harm.Shove > 0 {
		d.shoves.Send(c, Shove{victim, way.Scale(harm.Shove)})
	}
}
