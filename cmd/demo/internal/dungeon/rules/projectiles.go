package rules

import (
	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

// A Projectile flies until it has covered its range, lands, or meets something solid. If its rigid
// body falls, it is lobbed: it rises against Z, over the heads of creatures but not over walls.
type Projectile struct {
	Speed float32 // along the floor
	Range float32 // that it has left

	spent bool // it has wounded something, and will wound nothing else
}

// Companions implements arche.Accompanied.
func (Projectile) Companions() []arche.Type {
	return []arche.Type{arche.TypeOf[sim.Transform](), arche.TypeOf[sim.Velocity]()}
}

// launch returns the velocity with which p leaves along way, and under gravity comes down at the
// given distance or at the end of its range.
func (p Projectile) launch(way geom.Vec3, distance, gravity float32) geom.Vec3 {
	const shortestLob = 16
	v := way.Scale(p.Speed)
	v.Z = -gravity * min(max(distance, shortestLob), p.Range) / p.Speed / 2
	return v
}

func setUpProjectiles(s *arche.Scope) arche.Job {
	projectiles, transforms := arche.Write[Projectile](s), arche.Read[sim.Transform](s)
	contacts, later := arche.ReadResource[collide.Contacts](s), arche.Defer(s)
	return func(c *arche.Chunk) {
		for i, e := range c.Entities() {
			p := &projectiles.In(c)[i]
			p.Range -= float32(p.Speed * c.Dt())
			if landed := transforms.In(c)[i].Position.Z > 0; p.Range <= 0 || landed || anySolid(contacts.Of(e)) {
				later.Add(c, e, arche.With(Doomed{}))
			}
		}
	}
}

func anySolid(contacts []collide.Contact) bool {
	for i := range contacts {
		if contacts[i].Kind&collide.Solid != 0 {
			return true
		}
	}
	return false
}
