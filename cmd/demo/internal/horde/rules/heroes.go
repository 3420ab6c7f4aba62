package rules

import (
	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
	"example.com/throng/sim/nav"
)

// A Hero is the body of a player.
type Hero struct{ Player int }

// Player is what a seat keeps, through a hero's fall and a lost connection.
type Player struct {
	Present    bool
	Body       arche.Entity // zero while the hero is down
	At, Facing geom.Vec3
	Health     float32
	Biters     int // the foes that are at him

	// These count down to his return, his next volley and his next nova.
	Down, Reload, Charge float32

	Ranks  [Upgrades]int
	Chosen int              // the upgrades that he has taken
	Offer  [Offered]Upgrade // the choice for the next
}

// Standing reports whether the player has a hero on the field.
func (p *Player) Standing() bool { return !p.Body.IsZero() }

const (
	// HeroHealth is what a hero starts with.
	HeroHealth = 100
	// NovaCharge is the time from one nova to the next.
	NovaCharge = 7

	heroRadius  = 6
	heroMass    = 30 // crawlers, so that he can shove through them
	heroSpeed   = 105
	heroMending = 4 // health a second, while nothing bites him
	heroBitten  = 7 // health a second, for each crawler
	heroReturn  = 8
	heroRange   = 170
)

// setUpHeroes gives each player who is present a hero, and moves him.
func setUpHeroes(s *arche.Scope) arche.Job {
	w, in, night := s.World(), arche.ReadResource[input.State](s), arche.WriteResource[Night](s)
	return func(c *arche.Chunk) {
		for seat := range night.Players {
			p, controls := &night.Players[seat], in.Player(seat)
			if controls.Present() && !p.Present && p.Offer == [Offered]Upgrade{} {
				p.deal(w.Rand())
			}
			p.Present, p.Down = controls.Present(), max(p.Down-c.Dt(), 0)
			switch {
			case p.Standing() && (!p.Present || p.Health <= 0):
				w.Despawn(p.Body)
				arche.Send(w, Cue{Kind: HeroFell, At: p.At})
				p.Body, p.Down, p.Health, p.Biters = arche.Entity{}, heroReturn, 0, 0
			case p.Standing():
				way := controls.Direction("left", "right", "up", "down")
				arche.Edit[sim.Velocity](w, p.Body).Linear = way.Scale(grown(heroSpeed, 0.1, p.Ranks[Boots]))
				if way != (geom.Vec3{}) {
					p.Facing = way.Unit()
				}
			case p.Present && p.Down == 0 && night.Outcome != Lost:
				p.spawn(w, seat)
			}
		}
	}
}

func (p *Player) spawn(w *arche.World, seat int) {
	field := arche.Resource[Field](w)
	p.Facing = geom.Heading(float32(seat+1) * fullTurn / MaxPlayers).Vec3()
	p.At, p.Health = field.Home.Add(p.Facing.Scale(2.5*CellSize)), HeroHealth
	// He walks over what players have built, so nobody can be walled in.
	body := collide.Circle(heroRadius)
	body.Layer, body.Solid = heroLayer, 1<<terrainLayer|foes
	p.Body = w.Spawn(arche.With(Hero{Player: seat}), arche.With(sim.AtPoint(p.At)), arche.With(sim.Velocity{}),
		arche.With(sim.RigidBody{Mass: heroMass}), arche.With(body), arche.With(nav.Goal{Map: field.Map}))
}

// setUpFight has heroes shoot at the nearest foe, let off novas, and suffer bites.
func setUpFight(s *arche.Scope) arche.Job {
	arms, poses := newArms(s), arche.Lookup[sim.Transform](s)
	night, in := arche.WriteResource[Night](s), arche.ReadResource[input.State](s)
	return func(c *arche.Chunk) {
		for seat := range night.Players {
			p := &night.Players[seat]
			if !p.Standing() {
				continue
			}
			p.At = poses.Get(p.Body).Position
			p.Reload, p.Charge = max(p.Reload-c.Dt(), 0), max(p.Charge-c.Dt(), 0)
			p.suffer(arms, c.Dt())
			if p.Reload == 0 {
				p.shoot(c, arms)
			}
			if nova := in.Player(seat).Action("nova"); p.Charge == 0 && (nova.Pressed || nova.Held) {
				radius := grown(64, 0.2, p.Ranks[Flare])
				arms.blast(p.At, radius, grown(40, 0.6, p.Ranks[Flare]))
				arms.cues.Send(c, Cue{Kind: Nova, At: p.At, Radius: radius})
				p.Charge = NovaCharge
			}
		}
	}
}

func (p *Player) suffer(arms *arms, dt float32) {
	var bite float32
	p.Biters, bite = arms.biters(p.At, heroRadius+1)
	if p.Biters == 0 {
		p.Health = min(p.Health+float32(heroMending*dt), HeroHealth)
	}
	p.Health -= float32(bite * heroBitten * dt)
}

func (p *Player) shoot(c *arche.Chunk, arms *arms) {
	const fan = 0.13 // radians between the bolts of a volley
	targets := arms.nearest(p.At, heroRange, 1)
	if len(targets) == 0 {
		return
	}
	aim, bolts := targets[0].Point.Sub(p.At).Vec2().Unit(), 1+p.Ranks[Volley]
	if aim == (geom.Vec2{}) {
		aim = p.Facing.Vec2()
	}
	bolt := Shot{Harm: grown(11, 0.4, p.Ranks[Might]), Pierce: 2 + p.Ranks[Pierce], Left: heroRange}
	for i := range bolts {
		// The first flies true, and the others to each side in turn.
		side := float32((i + 1) / 2 * (i%2*2 - 1))
		arms.launch(c, p.At, aim.Turned(side*fan), bolt)
	}
	p.Reload = 1 / grown(3.5, 0.22, p.Ranks[Haste])
}
