package rules

import (
	"testing"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

func (r *rig) health(e arche.Entity) float32 { return part[Health](r, e).Now }

func (r *rig) hazard(at geom.Vec3, size float32, harm Harm) {
	r.Spawn(arche.With(sim.AtPoint(at)), arche.With(harm), harmful(size))
}

func TestHitCostsHealthAndShoves(t *testing.T) {
	r := newRig(t, hall())
	foe := r.creature(geom.XY(110, 40), foeLayer)
	r.hazard(geom.XY(105, 40), 10, Harm{Damage: 30, Shove: 120, Once: true})
	r.step(3)
	want(r, "the foe's health", r.health(foe), 70)
	want(r, "the hero's, on another layer", r.health(r.hero), 100)
	want(r, "velocity", part[sim.Velocity](r, foe).Linear, geom.XY(120, 0))
	if len(r.hurts) != 1 || r.hurts[0] != (Hurt{foe, 30, geom.XY(1, 0)}) {
		t.Errorf("events: %v", r.hurts)
	}
}

func TestWoundGivesAMomentsInvulnerability(t *testing.T) {
	r := newRig(t, hall())
	foe := r.creature(geom.XY(200, 40), foeLayer, arche.With(Health{Now: 100, Max: 100, Mercy: 0.5}))
	r.hazard(r.at(foe), 10, Harm{Damage: 10})
	r.hazard(r.at(foe), 10, Harm{Damage: 10})
	r.step(29)
	want(r, "health within the moment", r.health(foe), 90)
	r.step(4)
	want(r, "health after it", r.health(foe), 80)
}

func TestBulletWoundsOnlyOneAndPassesTheInvulnerable(t *testing.T) {
	r := newRig(t, hall())
	r.arm(r.hero, r.pistol(1))
	shielded := r.creature(geom.XY(130, 40), foeLayer, arche.With(Health{Now: 100, Max: 100, Shield: 9}))
	left, right := r.creature(geom.XY(170, 37), foeLayer), r.creature(geom.XY(170, 43), foeLayer)
	r.shootAt(geom.XY(300, 40))
	r.step(14)
	want(r, "the shielded one's health", r.health(shielded), 100)
	want(r, "the pair's", r.health(left)+r.health(right), 190)
	want(r, "bullets left", len(all[Projectile](r)), 0)
}

func TestBlastDoesNotReachThroughAWall(t *testing.T) {
	r := newRig(t, hall())
	near, beyond := r.creature(geom.XY(155, 136), foeLayer), r.creature(geom.XY(214, 136), foeLayer)
	r.hazard(geom.XY(185, 136), 80, Harm{Damage: 10, Once: true})
	r.step(2)
	want(r, "health on each side", [2]float32{r.health(near), r.health(beyond)}, [2]float32{90, 100})
}

func TestPoisonDrainsByTimeDespiteInvulnerability(t *testing.T) {
	r := newRig(t, hall())
	foe := r.creature(geom.XY(200, 40), foeLayer, arche.With(Health{Now: 100, Max: 100, Shield: 9}))
	for range 2 { // doses don't add up
		r.hazard(r.at(foe), 10, Harm{Poison: Poison{Rate: 60, Left: 0.51}, Once: true})
	}
	r.step(1)
	r.wantNear("health in the tick of the hit, for poison runs after damage", r.health(foe), 99, 0.001)
	r.step(90)
	r.wantNear("health in the end", r.health(foe), 100-60*0.51, 0.001)
	want(r, "poison in the end", *part[Poison](r, foe), Poison{})
}

func TestPoisonClampsAtZero(t *testing.T) {
	healths := []Health{{Now: 1}}
	drain([]Poison{{Rate: 100, Left: 5}}, healths, 1)
	if healths[0].Now != 0 {
		t.Errorf("health is %v", healths[0].Now)
	}
}

func TestOneDiedEventHoweverManyThingsKill(t *testing.T) {
	r := newRig(t, hall())
	foe := r.creature(geom.XY(200, 40), foeLayer, arche.With(Foe{25}), arche.With(Poison{Rate: 1e6, Left: 9}))
	r.hazard(r.at(foe), 10, Harm{Damage: 500})
	r.hazard(r.at(foe), 10, Harm{Damage: 500})
	if err := r.SetEnabled("remains", false); err != nil { // so that the body lies there
		t.Fatal(err)
	}
	r.step(5)
	want(r, "health", r.health(foe), 0)
	if len(r.died) != 1 || r.died[0] != (Died{foe, true, 25}) {
		t.Errorf("events: %v", r.died)
	}
}

func TestScoreTellsFoesFromPropsAndTheHero(t *testing.T) {
	r := newRig(t, hall())
	for _, e := range []arche.Entity{r.creature(geom.XY(200, 40), foeLayer, arche.With(Foe{25})), r.creature(geom.XY(300, 40), foeLayer), r.hero} {
		part[Health](r, e).Now = 0
	}
	r.step(3)
	want(r, "tally", *r.tally, Tally{Kills: 1, Deaths: 1, Deepest: 1, Best: 25})
}

func TestTheDeadLeaveTheirDropsAndTakeTheirWeapons(t *testing.T) {
	r := newRig(t, hall())
	coin := r.prefab(arche.With(Pickup{Points: 1}))
	for range 200 {
		drops := Remains{[4]Drop{{Prefab: coin, Chance: 0.25, Scatter: 4}}}
		r.arm(r.creature(geom.XY(300, 60), foeLayer, arche.With(Health{}), arche.With(drops)), Weapon{})
	}
	r.step(1)
	want(r, "weapons left", len(all[Weapon](r)), 0)
	r.wantNear("coins", float32(len(all[Pickup](r))), 50, 20)
	for _, e := range all[Pickup](r) {
		r.wantNear("x", r.at(e).X, 300, 4)
	}
}

func TestPickupComesOnlyWhenNearAndWanted(t *testing.T) {
	r := newRig(t, hall())
	drop := func(x float32, p Pickup) arche.Entity { return r.Spawn(arche.With(sim.At(x, 40)), arche.With(p)) }
	heart, far := drop(120, Pickup{Health: 30}), drop(200, Pickup{Points: 1})
	drop(125, Pickup{Mana: 20, Points: 5})
	r.step(30)
	want(r, "mana", part[Mana](r, r.hero).Now, 70)
	want(r, "points", r.run.Points, 5)
	want(r, "the unwanted and the far", [2]float32{r.at(heart).X, r.at(far).X}, [2]float32{120, 200})
	part[Health](r, r.hero).Now = 90
	r.step(30)
	want(r, "health", r.health(r.hero), 100)
	want(r, "the heart is left", r.Alive(heart), false)
}
