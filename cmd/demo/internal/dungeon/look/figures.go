package look

import (
	"math"

	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/dungeon/rules"
	"example.com/throng/gpu"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

// A Figure animates a creature by what it is doing.
type Figure struct{ Idle, Walk arche.Name }

// Companions implements arche.Accompanied.
func (Figure) Companions() []arche.Type {
	return []arche.Type{arche.TypeOf[gpu.Animation](), arche.TypeOf[interp.History]()}
}

// A Grip says how a weapon is held.
type Grip struct {
	Reach  float32 // from its bearer's middle to its own
	Recoil float32 // how far it jumps back
	Sweep  float32 // radians to either side of the aim, between which a blade swings
}

func setUpFigures(s *arche.Scope) arche.Job {
	figures, intents, transforms := arche.Read[Figure](s), arche.Read[rules.Intent](s), arche.Read[sim.Transform](s)
	healths, poisons, brains := arche.Read[rules.Health](s), arche.Read[rules.Poison](s), arche.MaybeRead[rules.Brain](s)
	animations, sprites := arche.Write[gpu.Animation](s), arche.Write[gpu.Sprite](s)
	return func(c *arche.Chunk) {
		for i, figure := range figures.In(c) {
			intent, sprite, clip := intents.In(c)[i], &sprites.In(c)[i], figure.Idle
			if intent.Move != (geom.Vec3{}) {
				clip = figure.Walk
			}
			animations.In(c)[i].Switch(clip)
			sprite.FlipX = intent.Aim.X < transforms.In(c)[i].Position.X
			sprite.Tint = complexion(healths.In(c)[i], poisons.In(c)[i], c.Tick())
			if brain := brains.In(c); brain != nil && brain[i].Asleep > 0 {
				sprite.Tint = sprite.Tint.Lerp(gpu.RGBA(60, 20, 110, 90), min(brain[i].Asleep*2, 1))
			}
		}
	}
}

func complexion(health rules.Health, poison rules.Poison, tick int64) gpu.Color {
	switch {
	case health.Shield > 0 && health.Shield > health.Mercy-0.1:
		return gpu.RGB(255, 90, 90)
	case health.Shield > 0 && tick/4%2 == 0:
		return gpu.RGBA(255, 255, 255, 120)
	case poison.Left > 0:
		return gpu.RGB(205, 255, 170)
	}
	return gpu.Color{}
}

// setUpWielding turns the weapon in hand to the aim, and hides the others.
func setUpWielding(s *arche.Scope) arche.Job {
	arche.Serial(s) // a bearer's job edits its children
	hands, intents, transforms := arche.Read[rules.Hands](s), arche.Read[rules.Intent](s), arche.Read[sim.Transform](s)
	family, grips, weapons := sim.NewFamily(s), arche.Lookup[Grip](s), arche.Lookup[rules.Weapon](s)
	locals, sprites, orders := arche.LookupMut[sim.Local](s), arche.LookupMut[gpu.Sprite](s), arche.LookupMut[gpu.Order](s)
	return func(c *arche.Chunk) {
		for i, hand := range hands.In(c) {
			aim, slot := intents.In(c)[i].Aim.Sub(transforms.In(c)[i].Position), 0
			for child := range family.Children(c.Entities()[i]) {
				if grip, weapon, sprite := grips.Get(child), weapons.Get(child), sprites.Edit(child); grip != nil && weapon != nil && sprite != nil {
					*locals.Edit(child) = grip.pose(aim, hand, weapon)
					sprite.FlipY, sprite.Tint = aim.X < 0, gpu.Color{}
					if slot != hand.Slot {
						sprite.Tint = sprite.Tint.Fade(0)
					}
				}
				if order := orders.Edit(child); order != nil {
					order.Local = 0
					if -aim.Y > geom.Abs(aim.X) { // pointing north, it is behind its bearer
						order.Local = -1
					}
				}
				slot++
			}
		}
	}
}

func (g *Grip) pose(aim geom.Vec3, hands rules.Hands, weapon *rules.Weapon) sim.Local {
	const followThrough = 0.1 // seconds
	var fresh float32         // 1 at an attack, and soon 0
	if hands.Cooldown > 0 {
		fresh = min(max(1-(weapon.Cooldown-hands.Cooldown)/followThrough, 0), 1)
	}
	side := float32(hands.Attacks%2*2-1) * (1 - float32(2*fresh))
	angle := geom.Atan2(aim.Y, aim.X) + float32(g.Sweep*side)
	at := geom.XY(geom.Cos(angle), geom.Sin(angle)).Scale(g.Reach - float32(g.Recoil*fresh)).Add(geom.XY(0, 1))
	if weapon.Reloading > 0 {
		angle += float32(weapon.Reloading / weapon.ReloadTime * (4 * math.Pi)) // two twirls
	}
	return sim.Local(sim.AtPoint(at).Turned(angle))
}

// setUpProps raises and lowers gates, and draws what is lobbed at its height above the floor.
func setUpProps(s *arche.Scope) arche.Job {
	gates, lobbed := s.Query(), s.Query()
	arche.Require[rules.Gate](gates)
	arche.Require[rules.Projectile](lobbed)
	colliders, animations, orders := arche.Read[collide.Collider](gates), arche.Write[gpu.Animation](gates), arche.Write[gpu.Order](gates)
	transforms, anchors, sprites := arche.Read[sim.Transform](lobbed), arche.Write[gpu.Anchor](lobbed), arche.Read[gpu.Sprite](lobbed)
	shut, open := s.Name("gate#shut"), s.Name("gate#open")
	return func(*arche.Chunk) {
		for c := range gates.Chunks {
			for i, collider := range colliders.In(c) {
				clip, order := shut, gpu.Order{YSort: true}
				if collider.Off {
					clip, order = open, gpu.Order{Layer: wallLayer}
				}
				animations.In(c)[i].Switch(clip)
				orders.In(c)[i] = order
			}
		}
		for c := range lobbed.Chunks {
			for i, t := range transforms.In(c) {
				anchors.In(c)[i].Point.Y = -t.Position.Z / max(sprites.In(c)[i].Size.Y, 1)
			}
		}
	}
}
