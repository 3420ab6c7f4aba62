package rules

import (
	"slices"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

func TestBlockedEffectStopsTheChainAndCostsNothing(t *testing.T) {
	ammo, mana, fire, swing := Effect{Do: SpendAmmo, Amount: 1}, Effect{Do: SpendMana, Amount: 10}, Effect{Do: Fire}, Effect{Do: Swing}
	for name, c := range map[string]struct {
		chain      []Effect
		have, left purse
		done       []Deed
	}{
		"paid in full":         {[]Effect{ammo, mana, fire, swing}, purse{1, 10}, purse{}, []Deed{Fire, Swing}},
		"no ammo":              {[]Effect{ammo, mana, fire}, purse{0, 10}, purse{0, 10}, nil},
		"ammo but no mana":     {[]Effect{ammo, mana, fire}, purse{1, 9}, purse{1, 9}, nil},
		"blocked half way":     {[]Effect{ammo, swing, mana, fire}, purse{1, 9}, purse{0, 9}, []Deed{Swing}},
		"short the third time": {[]Effect{ammo, ammo, ammo, fire}, purse{2, 0}, purse{2, 0}, nil},
		"ended":                {[]Effect{swing, {}, fire}, purse{}, purse{}, []Deed{Swing}},
	} {
		var done []Deed
		left, attacked := runChain(c.chain, c.have, func(e Effect) { done = append(done, e.Do) })
		if left != c.left || !slices.Equal(done, c.done) || attacked != (done != nil) {
			t.Errorf("%s: did %v and left %v, want %v and %v", name, done, left, c.done, c.left)
		}
	}
}

func (r *rig) costing(cost Effect) Weapon {
	w := r.pistol(0.1)
	w.Effects[0], w.Effects[1] = cost, w.Effects[0]
	return w
}

func TestGunReloadsWhenEmptyOrAsked(t *testing.T) {
	r := newRig(t, hall())
	weapon := r.costing(Effect{Do: SpendAmmo, Amount: 1})
	weapon.Ammo, weapon.Magazine, weapon.ReloadTime = 3, 3, 1
	gun := r.arm(r.hero, weapon)
	r.tap(input.KeyR)
	want(r, "reloading when full", part[Weapon](r, gun).Reloading, 0)
	r.latch().Set(input.MouseLeft, 1)
	r.step(60)
	r.latch().ReleaseAll()
	want(r, "shots from one magazine", r.tally.Shots, 3)
	r.step(20)
	want(r, "ammo after reloading", part[Weapon](r, gun).Ammo, 3)
	r.tap(input.MouseLeft)
	want(r, "ammo after a shot", part[Weapon](r, gun).Ammo, 2)
	r.tap(input.KeyR)
	r.step(62)
	want(r, "ammo after asking", part[Weapon](r, gun).Ammo, 3)
}

func TestSpellSpendsManaWhichComesBack(t *testing.T) {
	r := newRig(t, hall())
	r.arm(r.hero, r.costing(Effect{Do: SpendMana, Amount: 30}))
	r.tap(input.MouseLeft)
	r.step(10)
	r.tap(input.MouseLeft)
	want(r, "casts", r.tally.Shots, 1)
	want(r, "mana", part[Mana](r, r.hero).Now, 20)
	want(r, "cooldown after a blocked cast", part[Hands](r, r.hero).Cooldown, 0)
	part[Mana](r, r.hero).Regain = 60
	r.step(30)
	r.wantNear("mana after half a second", part[Mana](r, r.hero).Now, 50, 0.01)
	r.step(60)
	want(r, "mana at most", part[Mana](r, r.hero).Now, 100)
}

func TestBladeWoundsAllInReachOnce(t *testing.T) {
	r := newRig(t, hall())
	slash := r.prefab(arche.With(Harm{Damage: 10, Once: true}), arche.With(Lifetime{0.2}), harmful(20))
	r.arm(r.hero, Weapon{Effects: [4]Effect{{Do: Swing, Prefab: slash}}})
	ahead, beside, behind := r.creature(geom.XY(117, 40), foeLayer), r.creature(geom.XY(108, 50), foeLayer), r.creature(geom.XY(85, 40), foeLayer)
	r.shootAt(geom.XY(200, 40))
	r.step(20)
	want(r, "health ahead, beside and behind", [3]float32{r.health(ahead), r.health(beside), r.health(behind)}, [3]float32{90, 90, 100})
	want(r, "slashes left", len(all[Lifetime](r)), 0)
}

func TestVolleyFansOutEvenly(t *testing.T) {
	r := newRig(t, hall())
	weapon := r.pistol(1)
	weapon.Effects[0].Amount, weapon.Effects[0].Spread = 3, 0.5
	r.arm(r.hero, weapon)
	r.shootAt(geom.XY(200, 40))
	shots := all[Projectile](r)
	want(r, "projectiles", len(shots), 3)
	for i, shot := range shots {
		v := part[sim.Velocity](r, shot).Linear
		r.wantNear("angle", geom.Atan2(v.Y, v.X), float32(i-1)/2, 0.001)
	}
}

// flight fires a projectile, and returns how far right and how high it got.
func (r *rig) flight(p Projectile, lobbed bool, target geom.Vec3) (x, height float32) {
	mark := r.prefab(arche.With(Pickup{}))
	shot := r.shot(p, lobbed)
	r.Add(shot, arche.With(Remains{[4]Drop{{Prefab: mark, Chance: 1}}}))
	r.arm(r.hero, Weapon{Effects: [4]Effect{{Do: Fire, Prefab: shot}}})
	r.shootAt(target)
	for flying := all[Projectile](r)[0]; r.Alive(flying) && r.Tick() < 600; r.step(1) {
		height = max(height, -r.at(flying).Z)
	}
	return r.at(all[Pickup](r)[0]).X, height
}

func TestProjectileEndsAtItsRange(t *testing.T) {
	r := newRig(t, hall())
	x, height := r.flight(Projectile{Speed: 120, Range: 100}, false, geom.XY(110, 40))
	r.wantNear("end", x, 100+muzzle+100, 2.1)
	want(r, "height", height, 0)
}

func TestLobArcsOverHeadsAndLandsOnItsTarget(t *testing.T) {
	r := newRig(t, hall())
	under := r.creature(geom.XY(160, 40), foeLayer)
	x, height := r.flight(Projectile{Speed: 120, Range: 300}, true, geom.XY(225, 40))
	r.wantNear("end", x, 225, 3)
	r.wantNear("height", height, 62.5, 3)
	want(r, "health beneath it", r.health(under), 100)
}

func TestProjectilesNeverPassThroughWalls(t *testing.T) {
	for _, speed := range []float32{100, 900, 30_000} {
		for _, from := range []float32{100, 187} { // the second is against the wall, at 192
			for _, lobbed := range []bool{false, true} {
				r := newRig(t, hall())
				r.put(r.hero, geom.XY(from, 136))
				beyond := r.creature(geom.XY(213, 136), foeLayer)
				if x, _ := r.flight(Projectile{Speed: speed, Range: 1000}, lobbed, geom.XY(300, 136)); x < 189 || x > 192 || r.health(beyond) < 100 {
					t.Errorf("at %v from %v (lobbed: %v) it ended at %v, and left %v health beyond", speed, from, lobbed, x, r.health(beyond))
				}
			}
		}
	}
}
