package rules

import (
	"math"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

const fullTurn = 2 * math.Pi

// arms is what a system needs to find foes and harm them. It is not for a parallel job.
type arms struct {
	space collide.Space
	horde arche.Editor[Foe]
	night *Night
	field *Field
	later arche.Commands
	cues  arche.Emitter[Cue]
	hits  [8]collide.Hit
}

func newArms(s *arche.Scope) *arms {
	return &arms{
		space: collide.NewSpace(s), horde: arche.LookupMut[Foe](s), night: arche.ReadResource[Night](s),
		field: arche.ReadResource[Field](s), later: arche.Defer(s), cues: arche.Emit[Cue](s),
	}
}

// nearest returns up to n foes, which are good until the next call.
func (a *arms) nearest(at geom.Vec3, reach float32, n int) []collide.Hit {
	return a.space.Nearest(at, reach, a.field.foesWithin(at, reach), a.hits[:n])
}

// hurt reports whether the foe was still alive to be hurt.
func (a *arms) hurt(e arche.Entity, harm float32) bool {
	foe := a.horde.Edit(e)
	if foe.Health <= 0 {
		return false
	}
	foe.Health -= harm / a.night.toughness()
	foe.HitAt = int32(a.night.Ticks)
	return true
}

func (a *arms) blast(at geom.Vec3, radius, harm float32) {
	a.space.InRadius(at, radius, a.field.foesWithin(at, radius), func(e arche.Entity) bool {
		a.hurt(e, harm)
		return true
	})
}

// biters counts the foes within reach of a point, and adds up their bites.
func (a *arms) biters(at geom.Vec3, reach float32) (n int, bite float32) {
	a.space.InRadius(at, reach, a.field.foesWithin(at, reach), func(e arche.Entity) bool {
		n, bite = n+1, bite+breeds[a.horde.Get(e).Breed].bite
		return true
	})
	return n, bite
}

// A Shot is a bolt, which harms what it passes through, or a shell, which bursts where it lands. Both fly
// over walls.
type Shot struct {
	Harm   float32
	Left   float32      // of its flight
	Pierce int          // how many more foes a bolt can hit
	Last   arche.Entity // that it hit
	Burst  float32      // the radius of a shell's blast; 0 for a bolt
}

const (
	boltSpeed  = 420 // 7 a tick, so that it skips no foe
	boltRadius = 3
	shellSpeed = 170
)

func (s *Shot) speed() float32 {
	if s.Burst > 0 {
		return shellSpeed
	}
	return boltSpeed
}

func (a *arms) launch(c *arche.Chunk, from geom.Vec3, way geom.Vec2, shot Shot) {
	a.later.Spawn(c, arche.With(shot), arche.With(sim.AtPoint(from).Turned(way.Angle())),
		arche.With(sim.Velocity{Linear: way.Scale(shot.speed()).Vec3()}))
	cue := Cue{Kind: BoltFired, At: from}
	if shot.Burst > 0 {
		cue.Kind = ShellFired
	}
	a.cues.Send(c, cue)
}

func setUpShots(s *arche.Scope) arche.Job {
	arche.Serial(s)
	arms, shots, poses := newArms(s), arche.Write[Shot](s), arche.Read[sim.Transform](s)
	return func(c *arche.Chunk) {
		for i, e := range c.Entities() {
			shot, at := &shots.In(c)[i], poses.In(c)[i].Position
			shot.Left -= float32(shot.speed() * c.Dt())
			switch {
			case shot.Burst == 0:
				shot.strike(arms, at)
			case shot.Left <= 0:
				arms.blast(at, shot.Burst, shot.Harm)
				arms.cues.Send(c, Cue{Kind: ShellBurst, At: at, Radius: shot.Burst})
			}
			if shot.Left <= 0 {
				arms.later.Despawn(c, e)
			}
		}
	}
}

// strike has a bolt hit one foe that it touches.
func (s *Shot) strike(arms *arms, at geom.Vec3) {
	for _, hit := range arms.nearest(at, boltRadius, 2) {
		if hit.Entity != s.Last && arms.hurt(hit.Entity, s.Harm) {
			s.Last = hit.Entity
			s.Pierce--
			break
		}
	}
	if s.Pierce == 0 {
		s.Left = 0
	}
}
