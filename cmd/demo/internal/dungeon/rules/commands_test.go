package rules

import (
	"testing"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

func (r *rig) pistol(cooldown float32) Weapon {
	return Weapon{Cooldown: cooldown, Effects: [4]Effect{{Do: Fire, Prefab: r.shot(Projectile{Speed: 300, Range: 100}, false)}}}
}

func TestKeysMoveTheHeroNoFasterOnADiagonal(t *testing.T) {
	r := newRig(t, hall())
	r.latch().Set(input.KeyD, 1)
	r.latch().Set(input.KeyS, 1)
	r.step(20)
	v := part[sim.Velocity](r, r.hero).Linear
	r.wantNear("speed", v.Len(), 60, 0.01)
	want(r, "heads down and right", v.X > 0 && v.X == v.Y, true)
	r.latch().ReleaseAll()
	r.step(20)
	want(r, "velocity with no keys", part[sim.Velocity](r, r.hero).Linear, geom.Vec3{})
}

func TestMouseOrStickAimsWhicheverMovedLast(t *testing.T) {
	r := newRig(t, hall())
	r.latch().Frame.World = geom.Vec2{X: 7, Y: 9}
	r.step(1)
	want(r, "aim by mouse", part[Intent](r, r.hero).Aim, geom.XY(7, 9))
	r.latch().Set(input.PadRightStickDown, 1)
	r.step(1)
	r.latch().ReleaseAll()
	r.step(1)
	want(r, "aim after the stick is let go", part[Intent](r, r.hero).Aim, geom.XY(100, 120))
	r.latch().Frame.Pointer.X++
	r.step(1)
	want(r, "aim after the mouse moves", part[Intent](r, r.hero).Aim, geom.XY(7, 9))
}

func TestClickDuringTheCooldownWaitsButNotForEver(t *testing.T) {
	for wait, shots := range map[int]int{2: 1, 22: 2} {
		r := newRig(t, hall())
		r.arm(r.hero, r.pistol(0.5))
		r.tap(input.MouseLeft)
		r.step(wait)
		r.tap(input.MouseLeft)
		want(r, "shots during the cooldown", r.tally.Shots, 1)
		r.step(60)
		want(r, "shots in the end", r.tally.Shots, shots)
	}
}

func TestLettingGoFiresNoFurtherShot(t *testing.T) {
	r := newRig(t, hall())
	r.arm(r.hero, r.pistol(0.49))
	r.latch().Set(input.MouseLeft, 1)
	r.step(88)
	r.latch().ReleaseAll()
	r.step(30)
	want(r, "shots", r.tally.Shots, 3)
}

func TestClickOnTheUIDoesNotFire(t *testing.T) {
	r := newRig(t, hall())
	r.arm(r.hero, r.pistol(0.1))
	r.latch().Frame.OverUI = true
	r.tap(input.MouseLeft)
	want(r, "shots", r.tally.Shots, 0)
}

func TestSwitchingPicksAWeaponAndKeepsTheCooldown(t *testing.T) {
	r := newRig(t, hall())
	r.arm(r.hero, r.pistol(5))
	r.arm(r.hero, r.pistol(0))
	r.tap(input.MouseLeft)
	for _, step := range []struct {
		key  input.Button
		slot int
	}{{input.Key3, 0}, {input.Key2, 1}, {input.KeyQ, 0}} {
		r.tap(step.key)
		want(r, "slot after "+step.key.String(), part[Hands](r, r.hero).Slot, step.slot)
	}
	r.latch().Scroll(0, 1)
	r.tap(input.MouseLeft)
	want(r, "slot after the wheel", part[Hands](r, r.hero).Slot, 1)
	want(r, "shots", r.tally.Shots, 1)
}

func TestDashShieldsAndThenRests(t *testing.T) {
	r := newRig(t, hall())
	r.latch().Frame.World = geom.Vec2{X: 300, Y: 40}
	r.tap(input.KeySpace)
	want(r, "velocity", part[sim.Velocity](r, r.hero).Linear, geom.XY(300, 0))
	want(r, "shielded", part[Health](r, r.hero).Shield > 0, true)
	r.step(30)
	r.tap(input.KeySpace)
	want(r, "velocity while resting", part[sim.Velocity](r, r.hero).Linear, geom.Vec3{})
}

func TestKnockbackIsScaledByMassAndBrieflyOverridesIntent(t *testing.T) {
	r := newRig(t, hall())
	heavy := r.creature(geom.XY(100, 70), foeLayer, arche.With(sim.RigidBody{Mass: 4}))
	r.latch().Set(input.KeyD, 1)
	arche.Send(r.World, Shove{r.hero, geom.XY(-200, 0)}, Shove{heavy, geom.XY(-200, 0)}, Shove{Impulse: geom.XY(1, 0)})
	r.step(5)
	want(r, "the hero's velocity", part[sim.Velocity](r, r.hero).Linear, geom.XY(-200, 0))
	want(r, "the heavy one's", part[sim.Velocity](r, heavy).Linear, geom.XY(-50, 0))
	r.step(25)
	want(r, "the hero's afterwards", part[sim.Velocity](r, r.hero).Linear, geom.XY(60, 0))
}

func TestWallsStopWalkers(t *testing.T) {
	r := newRig(t, hall())
	r.latch().Set(input.KeyS, 1)
	r.step(200)
	r.wantNear("y", r.at(r.hero).Y, 155, 0.1)
}
