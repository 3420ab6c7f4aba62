package rules

import (
	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// Intent is what a creature means to do this tick. Commands set a player's and a brain sets a
// foe's; from here on the rules treat both alike.
type Intent struct {
	Move         geom.Vec3 // no longer than 1
	Aim          geom.Vec3 // a point of the world
	Fire, Reload bool
}

const dashShield = 0.3 // seconds

type orders struct {
	players    arche.Writer[Player]
	intents    arche.Writer[Intent]
	hands      arche.Writer[Hands]
	healths    arche.Writer[Health]
	transforms arche.Reader[sim.Transform]
	family     sim.Family
	shoves     arche.Emitter[Shove]
	news       arche.Emitter[News]
}

func setUpOrders(s *arche.Scope) arche.Job {
	o := &orders{
		players: arche.Write[Player](s), intents: arche.Write[Intent](s), hands: arche.Write[Hands](s),
		healths: arche.Write[Health](s), transforms: arche.Read[sim.Transform](s), family: sim.NewFamily(s),
		shoves: arche.Emit[Shove](s), news: arche.Emit[News](s),
	}
	return o.run
}

func (o *orders) run(c *arche.Chunk) {
	for i := range c.Len() {
		p, intent := &o.players.In(c)[i], &o.intents.In(c)[i]
		countDown(&p.rest, c.Dt())
		intent.Fire, intent.Reload = false, false
		left := p.commands[:0]
		for _, cmd := range p.commands[:p.waiting] {
			if cmd.until >= c.Tick() && !o.obey(c, i, cmd) {
				left = append(left, cmd)
			}
		}
		p.waiting = len(left)
		clear(p.commands[p.waiting:])
	}
}

// obey carries out a command for row i, or reports that it must wait.
func (o *orders) obey(c *arche.Chunk, i int, cmd command) bool {
	intent, hands := &o.intents.In(c)[i], &o.hands.In(c)[i]
	switch cmd.verb {
	case move:
		intent.Move = cmd.vector
	case aim:
		intent.Aim = cmd.vector
	case switchTo, switchBy:
		o.switchWeapon(c.Entities()[i], hands, cmd)
	case reload:
		intent.Reload = true
	case dash:
		return o.dash(c, i)
	case fire:
		intent.Fire = hands.Cooldown <= c.Dt()
		return intent.Fire
	}
	return true
}

func (o *orders) switchWeapon(e arche.Entity, hands *Hands, cmd command) {
	slots := 0
	for range o.family.Children(e) {
		slots++
	}
	switch {
	case cmd.verb == switchBy && slots > 0:
		hands.Slot = (hands.Slot + cmd.slot + slots) % slots
	case cmd.verb == switchTo && cmd.slot < slots:
		hands.Slot = cmd.slot
	}
}

// dash is a shove that a player gives itself: the way that it walks, or else the way that it aims.
func (o *orders) dash(c *arche.Chunk, i int) bool {
	p, intent, health := &o.players.In(c)[i], o.intents.In(c)[i], &o.healths.In(c)[i]
	if p.rest > 0 {
		return false
	}
	way := intent.Move
	if way == (geom.Vec3{}) {
		way = intent.Aim.Sub(o.transforms.In(c)[i].Position)
	}
	p.rest, health.Shield = p.DashRest, max(health.Shield, dashShield)
	o.shoves.Send(c, Shove{c.Entities()[i], way.Unit().Scale(p.Dash)})
	o.news.Send(c, HeroDashed)
	return true
}
