package sim_test

import (
	"math"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

func moving(x, y float32) arche.Value { return arche.With(sim.Velocity{Linear: geom.XY(x, y)}) }

func TestGravityPullsOnlyBodiesThatHaveItOn(t *testing.T) {
	w := newWorld(t)
	floating := spawnAt(w, 0, 0, moving(1, 0), arche.With(sim.RigidBody{}))
	falling := spawnAt(w, 0, 0, moving(1, 0), arche.With(sim.RigidBody{Gravity: true}))
	loose, fixed := spawnAt(w, 0, 0, moving(1, 0)), spawnAt(w, 0, 0, arche.With(sim.RigidBody{Gravity: true}))
	w.Step()
	wantAt(t, w, falling, 1, 980)
	wantAt(t, w, floating, 1, 0)
	wantAt(t, w, loose, 1, 0)
	wantAt(t, w, fixed, 0, 0)
}

func TestChildMovesAndSpinsInItsParentsSpace(t *testing.T) {
	w := newWorld(t)
	child := spawnAt(w, 0, 0, moving(3, 0), arche.With(sim.Spin{Angular: geom.XYZ(0, 0, math.Pi/2)}))
	attach(t, w, child, w.Spawn(arche.With(sim.At(0, 0).Turned(math.Pi/2).Scaled(2, 2))))
	w.Step()
	wantAt(t, w, child, 0, 6)
	wantFacing(t, w, child, -1, 0)
}

func TestSpinTurnsByItsLengthAtAnySpeed(t *testing.T) {
	w, r := newWorld(t), arche.NewRand(3)
	spins := map[arche.Entity]geom.Vec3{}
	for range 200 {
		spin := randomTransform(&r).Position.Unit().Scale(r.Range(0, 1.5))
		spins[w.Spawn(arche.With(sim.Transform{Scale: geom.XYZ(1, 1, 1)}), arche.With(sim.Spin{Angular: spin}))] = spin
	}
	for range 100 {
		w.Step()
	}
	for e, spin := range spins {
		v := geom.XYZ(1, 2, 0)
		wantNear(t, "the turned point", get[sim.Transform](w, e).Point(v), geom.TurnAbout(spin, 100*spin.Len()).Rotate(v))
	}
}

func TestGroupsMoveOnlyWhenDueByTheirWholePeriod(t *testing.T) {
	w := newWorld(t)
	arche.Resource[sim.Gravity](w).Acceleration = geom.XY(0, 1)
	group := arche.With(arche.Group{Period: 4, Phase: 2})
	body := spawnAt(w, 0, 0, moving(1, 0), arche.With(sim.RigidBody{Gravity: true}), group)
	walker := spawnAt(w, 0, 0, group, arche.With(sim.Follower{Path: line(w, 100), Speed: 2}))
	w.Step()
	wantAt(t, w, body, 0, 0)
	for range 4 {
		w.Step()
		wantAt(t, w, body, 4, 16)
		wantAt(t, w, walker, 8, 0)
	}
}

func TestOneNameStopsPhysicsAndLeavesTheHierarchy(t *testing.T) {
	w := newWorld(t)
	root := spawnAt(w, 0, 0, moving(1, 0), arche.With(sim.RigidBody{Gravity: true}))
	child := attach(t, w, spawnAt(w, 1, 0), root)
	if err := w.SetEnabled("physics", false); err != nil {
		t.Fatal(err)
	}
	arche.Edit[sim.Transform](w, root).Position.X = 50
	w.Step()
	wantAt(t, w, child, 51, 0)
}

func TestChildFallsLikeARoot(t *testing.T) {
	for _, parent := range []sim.Transform{sim.At(0, 0).Turned(math.Pi / 2), sim.At(0, 0).Scaled(2, 2), sim.At(0, 0).Turned(1).Scaled(-3, 0.5)} {
		w := newWorld(t)
		child := attach(t, w, spawnAt(w, 0, 0, moving(0, 0), arche.With(sim.RigidBody{Gravity: true})), w.Spawn(arche.With(parent)))
		w.Step()
		wantAt(t, w, child, 0, 980)
	}
}
