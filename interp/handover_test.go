package interp

import (
	"testing"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

func (r rig) child(x float32, parent arche.Entity) arche.Entity {
	e := r.Spawn(arche.With(sim.At(x, 0)))
	r.must(sim.Attach(r.World, e, parent, sim.KeepLocal))
	return e
}

// during runs change in the gameplay of one tick.
func (r rig) during(tick int64, change func()) {
	r.must(r.AddSystems(arche.System{Name: "change", Phase: arche.Gameplay, Setup: func(s *arche.Scope) arche.Job {
		s.World()
		return func(c *arche.Chunk) {
			if c.Tick() == tick {
				change()
			}
		}
	}}))
}

// wantPath checks e's drawn x four times a tick, against a function of the drawn time in ticks.
func (r rig) wantPath(e arche.Entity, delay int, until int64, x func(time float32) float32) {
	r.Helper()
	for r.Tick() < until {
		r.Step()
		for _, f := range []float32{0, 0.25, 0.5, 0.75} {
			r.wantDrawn(e, f, delay, x(float32(r.Tick()-int64(delay))+f))
		}
	}
}

func TestAnArrowThatSticksInAShipThatHasJustMovedIsNotJolted(t *testing.T) {
	for delay := 1; delay <= 3; delay++ {
		for _, between := range []bool{false, true} {
			for _, history := range []bool{false, true} {
				r := newRig(t)
				ship := r.spawn(0)
				mast, arrow := r.child(20, ship), r.Spawn(arche.With(sim.At(220, 0)))
				feather := r.child(-5, arrow)
				if history {
					r.Add(arrow, arche.With(History{}))
				}
				stick := func() {
					arche.Edit[sim.Transform](r.World, ship).Position.X += 100
					r.must(sim.Attach(r.World, arrow, mast, sim.KeepWorld))
				}
				r.stepTo(5)
				if between {
					stick()
				} else {
					r.during(6, stick)
				}
				for tick := int64(6); tick < 12; tick++ {
					r.wantPath(arrow, delay, tick, func(float32) float32 { return 220 })
					r.wantDrawn(feather, 0.5, delay, 215)
				}
			}
		}
	}
}

func TestAnEntityIsDrawnOnItsTruePathAcrossAChangeOfParent(t *testing.T) {
	speed := func(perTick float32) arche.Value { return arche.With(sim.Velocity{Linear: geom.XY(60*perTick, 0)}) }
	for delay := 1; delay <= 3; delay++ {
		for _, thrown := range []bool{false, true} {
			r := newRig(t)
			ship, crate := r.spawn(500, speed(-4)), r.spawn(0, speed(10))
			if !thrown {
				crate = r.child(0, crate)
			}
			r.during(6, func() {
				r.Remove(crate, arche.TypeOf[sim.Velocity]())
				r.must(sim.Attach(r.World, crate, ship, sim.KeepWorld))
			})
			r.stepTo(4)
			r.wantPath(crate, delay, 12, func(time float32) float32 { return 10*min(time, 6) - 4*max(time-6, 0) })
		}
	}
}

func TestANewcomerJoinsASlowGroupWithoutAJump(t *testing.T) {
	r := newRig(t)
	ship := r.spawn(0, arche.With(sim.Velocity{Linear: geom.XY(60, 0)}), arche.With(arche.Group{Period: 8, Phase: 3}))
	arrow := r.Spawn(arche.With(sim.At(220, 0)))
	r.stepTo(29)
	r.must(sim.Attach(r.World, arrow, ship, sim.KeepWorld))
	last := float32(220)
	for r.Tick() < 70 {
		r.Step()
		x := r.pose(arrow, 0, 1).Position.X
		if x < last || x > last+1.01 {
			t.Fatalf("tick %d: drawn at %v after %v, on a ship that goes 1 a tick", r.Tick(), x, last)
		}
		last = x
	}
	r.wantDrawn(ship, 0, 1, last-get[sim.Local](r, arrow).Position.X)
}

func TestATeleportTakesANewcomerAlong(t *testing.T) {
	r := newRig(t)
	ship, arrow := r.spawn(0), r.Spawn(arche.With(sim.At(20, 0)))
	r.during(3, func() {
		r.must(sim.Attach(r.World, arrow, ship, sim.KeepWorld))
		arche.Edit[sim.Transform](r.World, ship).Position.X = 1000
		arche.Send(r.World, sim.Teleport{Entity: ship})
	})
	r.stepTo(3)
	r.wantDrawn(arrow, 0, 1, 1020)
}

func TestAFamilyFromAPoolIsDrawnAtItsNewPlace(t *testing.T) {
	r := newRig(t)
	ship := r.spawn(0)
	mast := r.child(20, ship)
	r.stepTo(3)
	sim.DisableTree(r.World, ship)
	r.stepTo(6)
	arche.Edit[sim.Transform](r.World, ship).Position.X = 1000
	sim.EnableTree(r.World, ship)
	r.stepTo(7)
	r.wantDrawn(mast, 0, 1, 1020)
}
