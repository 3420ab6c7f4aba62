package rules

import (
	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// Hands hold one of a creature's children, which are its weapons.
type Hands struct {
	Slot     int     // which child
	Cooldown float32 // seconds until the next attack; it is the bearer's, so switching doesn't cut it short
	Attacks  int     // made so far
}

// A Weapon is a cooldown and a chain of effects.
type Weapon struct {
	Cooldown float32 // seconds
	Effects  [4]Effect

	Ammo, Magazine float32 // a weapon with a magazine reloads when it is empty
	ReloadTime     float32 // seconds
	Reloading      float32 // seconds left
}

// Mana pays for spells, and comes back with time.
type Mana struct {
	Now, Max float32
	Regain   float32 // a second
}

// muzzle is how far ahead of its bearer an attack starts: too near to be beyond a wall.
const muzzle = 5

type weapons struct {
	hands      arche.Writer[Hands]
	manas      arche.Writer[Mana]
	intents    arche.Reader[Intent]
	transforms arche.Reader[sim.Transform]
	players    arche.Reader[Player]

	family      sim.Family
	weapons     arche.Editor[Weapon]
	projectiles arche.Finder[Projectile]
	bodies      arche.Finder[sim.RigidBody]
	gravity     *sim.Gravity
	later       arche.Commands
	news        arche.Emitter[News]
}

func setUpWeapons(s *arche.Scope) arche.Job {
	arche.Serial(s) // a bearer's job edits its children
	ws := &weapons{
		hands: arche.Write[Hands](s), manas: arche.MaybeWrite[Mana](s), intents: arche.Read[Intent](s),
		transforms: arche.Read[sim.Transform](s), players: arche.MaybeRead[Player](s),
		family: sim.NewFamily(s), weapons: arche.LookupMut[Weapon](s),
		projectiles: arche.Lookup[Projectile](s), bodies: arche.Lookup[sim.RigidBody](s),
		gravity: arche.ReadResource[sim.Gravity](s), later: arche.Defer(s), news: arche.Emit[News](s),
	}
	return ws.run
}

func (ws *weapons) run(c *arche.Chunk) {
	for i, e := range c.Entities() {
		hands, intent, mana := &ws.hands.In(c)[i], ws.intents.In(c)[i], &Mana{}
		if manas := ws.manas.In(c); manas != nil {
			mana = &manas[i]
		}
		mana.Now = min(mana.Now+float32(mana.Regain*c.Dt()), mana.Max)
		countDown(&hands.Cooldown, c.Dt())
		slot := 0
		for child := range ws.family.Children(e) {
			if weapon := ws.weapons.Edit(child); weapon != nil {
				held := slot == hands.Slot
				if held && intent.Fire && hands.Cooldown == 0 {
					ws.use(c, i, weapon, mana)
				}
				if weapon.reload(held && intent.Reload, c.Dt()) {
					ws.report(c, HeroReloads)
				}
			}
			slot++
		}
	}
}

// reload goes on with a reload, put away or not, and reports whether it began one.
func (w *Weapon) reload(asked bool, dt float32) (began bool) {
	if countDown(&w.Reloading, dt) {
		if w.Reloading == 0 {
			w.Ammo = w.Magazine
		}
		return false
	}
	began = w.Ammo < w.Magazine && (asked || w.Ammo < 1)
	if began {
		w.Ammo, w.Reloading = 0, max(w.ReloadTime, dt)
	}
	return began
}

func (ws *weapons) use(c *arche.Chunk, i int, weapon *Weapon, mana *Mana) {
	left, attacked := runChain(weapon.Effects[:], purse{weapon.Ammo, mana.Now}, func(effect Effect) { ws.attack(c, i, effect) })
	if attacked {
		hands := &ws.hands.In(c)[i]
		weapon.Ammo, mana.Now, hands.Cooldown = left.ammo, left.mana, weapon.Cooldown
		hands.Attacks++
		ws.report(c, HeroFired)
	}
}

func (ws *weapons) report(c *arche.Chunk, news News) {
	if ws.players.In(c) != nil {
		ws.news.Send(c, news)
	}
}

func (ws *weapons) attack(c *arche.Chunk, i int, effect Effect) {
	from := ws.transforms.In(c)[i].Position
	gap := ws.intents.In(c)[i].Aim.Sub(from)
	angle, count, dice := geom.Atan2(gap.Y, gap.X), max(int(min(effect.Amount, 64)), 1), c.Rand(c.Entities()[i])
	projectile := ws.projectiles.Get(effect.Prefab)
	if effect.Do == Swing || projectile == nil {
		ws.later.Clone(c, effect.Prefab, arche.With(ahead(from, angle)))
		return
	}
	var gravity float32
	if body := ws.bodies.Get(effect.Prefab); body != nil && body.Gravity {
		gravity = ws.gravity.Acceleration.Z
	}
	for n := range count {
		stray := float32(2*n-count+1) / 2
		if count == 1 {
			stray = dice.Range(-1, 1)
		}
		start := ahead(from, angle+float32(stray*effect.Spread))
		velocity := projectile.launch(start.Rotation.Rotate(geom.XY(1, 0)), gap.Len()-muzzle, gravity)
		ws.later.Clone(c, effect.Prefab, arche.With(start), arche.With(sim.Velocity{Linear: velocity}))
	}
}

// ahead returns the muzzle of a bearer at from.
func ahead(from geom.Vec3, angle float32) sim.Transform {
	return sim.AtPoint(from.Add(geom.XY(geom.Cos(angle), geom.Sin(angle)).Scale(muzzle))).Turned(angle)
}
