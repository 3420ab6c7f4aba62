package rules

import (
	"testing"

	"example.com/throng/arche"
	"example.com/throng/sim/geom"
)

func (r *rig) distance(e arche.Entity) float32 { return r.at(e).Sub(r.at(r.hero)).Len() }

func TestChaserFindsItsWayRoundAWall(t *testing.T) {
	r := newRig(t, hall())
	r.put(r.hero, geom.XY(170, 150))
	foe := r.creature(geom.XY(230, 150), foeLayer, arche.With(Brain{}))
	r.step(220)
	r.wantNear("distance", r.distance(foe), 0, 8)
}

func TestArcherKeepsItsDistanceAndShoots(t *testing.T) {
	for _, x := range []float32{120, 360} {
		r := newRig(t, hall())
		foe := r.creature(geom.XY(x, 40), foeLayer, arche.With(Brain{Keep: 100, Reach: 150}))
		r.arm(foe, r.pistol(0.5))
		r.step(240)
		r.wantNear("distance", r.distance(foe), 100, keepSlack+2)
		want(r, "aim", part[Intent](r, foe).Aim, r.at(r.hero))
		want(r, "it has shot", part[Hands](r, foe).Attacks > 1, true)
		want(r, "the hero's shots", r.tally.Shots, 0)
	}
}

func TestFoeHoldsItsFireOutOfReachOrSight(t *testing.T) {
	r := newRig(t, hall())
	r.put(r.hero, geom.XY(170, 150))
	for _, at := range []geom.Vec3{{X: 230, Y: 150}, {X: 30, Y: 150}} {
		r.arm(r.creature(at, foeLayer, arche.With(Brain{Reach: 100}), arche.With(Walker{})), r.pistol(0))
	}
	r.step(200)
	for _, foe := range all[Brain](r) {
		want(r, "attacks", part[Hands](r, foe).Attacks, 0)
	}
}

func TestTimidFoeFleesWhenBadlyHurtAndThenReturns(t *testing.T) {
	r := newRig(t, hall())
	foe := r.creature(geom.XY(180, 40), foeLayer, arche.With(Brain{Timid: 0.5}))
	r.step(1)
	part[Health](r, foe).Now = 60
	r.step(40)
	r.wantNear("distance when scratched", r.distance(foe), 40, 5)
	part[Health](r, foe).Now = 40
	r.step(100)
	r.wantNear("distance when badly hurt", r.distance(foe), 135, 8)
	r.step(300)
	r.wantNear("distance later", r.distance(foe), 0, 8)
}

func TestFoeStandsStillWhileAsleepOrAlone(t *testing.T) {
	r := newRig(t, hall())
	foe := r.creature(geom.XY(300, 40), foeLayer, arche.With(Brain{Asleep: 1}))
	r.step(59)
	want(r, "position asleep", r.at(foe), geom.XY(300, 40))
	r.step(3)
	want(r, "intent awake", part[Intent](r, foe).Move, geom.XY(-1, 0))
	r.Despawn(r.hero)
	r.step(1)
	want(r, "intent with no hero", part[Intent](r, foe).Move, geom.Vec3{})
}
