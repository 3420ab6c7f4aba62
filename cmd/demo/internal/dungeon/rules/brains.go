package rules

import (
	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/dungeon/level"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// A Brain sets a foe's [Intent]. At its zero value it chases the hero.
type Brain struct {
	Keep   float32 // the distance that it likes to keep
	Reach  float32 // it attacks from within this
	Timid  float32 // below this share of its health, each wound makes it flee for a while
	Weave  float32 // how far it swerves from side to side, as a share of its speed
	Asleep float32 // seconds until it first acts

	fright float32 // seconds of flight left
	health float32 // as it was last tick
}

const (
	flightTime = 2.5 // seconds
	keepSlack  = 20  // how far from its liking a foe's distance may be
	girth      = 6   // the room that a foe needs on each side
	// A foe that could attack does so on one tick in this many, so that a pack doesn't fire as one.
	hesitation = 16
)

type brains struct {
	run   *Run
	level *level.Map
	field level.Field
	hero  *sim.Transform // nil once dead

	brains     arche.Writer[Brain]
	intents    arche.Writer[Intent]
	healths    arche.Reader[Health]
	transforms arche.Reader[sim.Transform]
}

func setUpBrains(s *arche.Scope) arche.Job {
	b := &brains{
		run: arche.ReadResource[Run](s), level: arche.ReadResource[level.Map](s),
		brains: arche.Write[Brain](s), intents: arche.Write[Intent](s),
		healths: arche.Read[Health](s), transforms: arche.Read[sim.Transform](s),
	}
	places := arche.Lookup[sim.Transform](s)
	s.Before(func() { // one search serves every foe
		b.hero = places.Get(b.run.Hero)
		if b.hero != nil {
			b.field.Lead(b.level, b.hero.Position)
		}
	})
	return b.think
}

func (b *brains) think(c *arche.Chunk) {
	brains, intents, healths, transforms := b.brains.In(c), b.intents.In(c), b.healths.In(c), b.transforms.In(c)
	for i, e := range c.Entities() {
		brain, at := &brains[i], transforms[i].Position
		if b.hero == nil {
			intents[i] = Intent{Aim: intents[i].Aim}
			continue
		}
		intents[i] = Intent{Aim: b.hero.Position}
		fleeing := brain.afraid(healths[i], c.Dt())
		if countDown(&brain.Asleep, c.Dt()) {
			continue
		}
		if fleeing {
			intents[i].Move = b.flee(at)
			intents[i].Aim = at.Add(intents[i].Move)
			continue
		}
		// Each foe swerves to its own beat.
		swerve := geom.Sin(float32((c.Tick()+int64(e.Index())*37)%126) / 20)
		distance, dice := b.hero.Position.Sub(at).Len(), c.Rand(e)
		intents[i].Move = b.approach(brain, at, swerve)
		intents[i].Fire = distance <= brain.Reach && dice.IntN(hesitation) == 0 && b.level.Sees(at, b.hero.Position)
	}
}

func (brain *Brain) afraid(health Health, dt float32) bool {
	if health.Now < brain.health && health.Now < health.Max*brain.Timid {
		brain.fright = flightTime
	}
	brain.health = health.Now
	return countDown(&brain.fright, dt)
}

func (b *brains) approach(brain *Brain, at geom.Vec3, swerve float32) geom.Vec3 {
	gap := b.hero.Position.Sub(at)
	ahead := gap.Unit()
	aside := geom.XY(-ahead.Y, ahead.X).Scale(swerve)
	switch {
	case gap.Len() > level.TileSize && !b.level.Fits(at, b.hero.Position.Sub(ahead.Scale(girth)), girth):
		return b.field.Toward(at)
	case brain.Keep == 0 || gap.Len() > brain.Keep+keepSlack:
		return ahead.Add(aside.Scale(brain.Weave)).Unit()
	case gap.Len() < brain.Keep-keepSlack:
		return b.flee(at)
	}
	return aside.Scale(0.6)
}

// flee runs straight from the hero while there is room, and then along the walls.
func (b *brains) flee(at geom.Vec3) geom.Vec3 {
	away := at.Sub(b.hero.Position).Unit()
	if b.level.Fits(at, at.Add(away.Scale(level.TileSize)), girth) {
		return away
	}
	return b.field.Away(at)
}
