package rules

import (
	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// An Ember is gold that lies where a foe fell, until a hero comes near or it goes out.
type Ember struct{ Gold int }

const (
	emberLife  = 25
	emberSpeed = 260 // toward a hero, who can't outrun it
	emberGrasp = 10
)

func dropEmber(c *arche.Chunk, later arche.Commands, at geom.Vec3, gold int) {
	later.Spawn(c, arche.With(Ember{Gold: gold}), arche.With(sim.AtPoint(at)), arche.With(sim.Velocity{}),
		arche.With(sim.Lifetime{Seconds: emberLife}))
}

func setUpEmbers(s *arche.Scope) arche.Job {
	arche.Serial(s)
	embers, poses, velocities := arche.Read[Ember](s), arche.Read[sim.Transform](s), arche.Write[sim.Velocity](s)
	night, later, cues := arche.WriteResource[Night](s), arche.Defer(s), arche.Emit[Cue](s)
	return func(c *arche.Chunk) {
		for i, pose := range poses.In(c) {
			way, drawn := night.pull(pose.Position)
			velocities.In(c)[i].Linear = way.Unit().Scale(emberSpeed)
			if drawn && way.Len() < emberGrasp {
				night.Gold += embers.In(c)[i].Gold
				later.Despawn(c, c.Entities()[i])
				cues.Send(c, Cue{Kind: EmberTaken, At: pose.Position})
			}
		}
	}
}

// pull returns the way from a point to the first hero who draws embers from there.
func (n *Night) pull(from geom.Vec3) (way geom.Vec3, drawn bool) {
	for i := range n.Players {
		p := &n.Players[i]
		if way := p.At.Sub(from); p.Standing() && way.Len() < grown(56, 0.3, p.Ranks[Boots]) {
			return way, true
		}
	}
	return geom.Vec3{}, false
}
