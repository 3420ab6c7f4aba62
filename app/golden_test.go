package app_test

import (
	"testing"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

// goldenHash is checked in every kind of build, and on arm64, by `make test`. It may change only
// with a deliberate change to what the simulation computes or stores.
const goldenHash = 0x23053fb5096cca3f

// goldenWorld has gravity, spin, paths, update groups, children, boxes, spheres and swept bodies.
func goldenWorld(t *testing.T, workers int) *arche.World {
	w := arche.NewWorld(arche.Config{Workers: workers, Seed: 1})
	t.Cleanup(w.Close)
	if err := w.AddSystems(app.Physics()...); err != nil {
		t.Fatal(err)
	}
	r := w.Rand()
	random := func(reach float32) geom.Vec3 {
		return geom.XYZ(r.Range(-reach, reach), r.Range(-reach, reach), r.Range(-reach, reach))
	}
	bounce := collide.Response{Action: collide.Bounce, Restitution: 0.8}
	*arche.Resource[collide.Bounds](w) = collide.Bounds{Box: geom.BoxAt(geom.Vec3{}, geom.XYZ(200, 200, 200)), Response: bounce}
	road := w.Spawn(arche.With(sim.Path{Waypoints: []geom.Vec3{random(90), random(90), random(90), random(90)}, Smooth: true, Closed: true}))
	for i := range 2500 {
		e := w.Spawn(
			arche.With(sim.AtPoint(random(100)).Turned(r.Range(-4, 4))), arche.With(sim.Velocity{Linear: random(60)}),
			arche.With(sim.Spin{Angular: random(3)}), arche.With(collide.Box(random(7).Abs())),
			arche.With(sim.RigidBody{Mass: geom.Exp(r.Range(-1, 1)), Gravity: i%7 == 0, Fast: i%50 == 0}))
		switch i % 10 {
		case 0, 1, 2:
			w.Add(e, arche.With(collide.Sphere(r.Range(1, 4))), arche.With(collide.Responses{}.OnSolid(collide.All, bounce)))
		case 3:
			w.Add(e, arche.With(w.Deal(4)))
		case 4:
			w.Add(e, arche.With(sim.Follower{Path: road, Speed: r.Range(10, 90), Distance: r.Range(0, 300), Loop: true}))
		case 5:
			moon := w.Spawn(arche.With(sim.AtPoint(random(6)).Scaled(-1, 1)), arche.With(sim.Spin{Angular: random(90)}), arche.With(collide.Sphere(1)))
			if err := sim.Attach(w, moon, e, sim.KeepLocal); err != nil {
				t.Fatal(err)
			}
		}
	}
	return w
}

func TestGoldenHashHoldsOnOneToSixteenWorkers(t *testing.T) {
	for workers := 1; workers <= 16; workers++ {
		if testing.Short() && workers%5 != 1 {
			continue
		}
		w, contacts := goldenWorld(t, workers), 0
		for range 40 {
			w.Step()
			contacts += arche.Resource[collide.Contacts](w).Len()
		}
		if hash := w.Hash(); hash != goldenHash || contacts < 5000 {
			t.Fatalf("on %d workers the hash is %#x after %d contacts, want %#x", workers, hash, contacts, uint64(goldenHash))
		}
	}
}
