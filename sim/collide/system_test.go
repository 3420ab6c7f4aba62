package collide_test

import (
	"math/rand/v2"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

// steering runs before collision, and makes the world depend on every kind of query and its order.
func steering(name string) arche.System {
	return arche.System{Name: name, Phase: arche.Input, Setup: func(s *arche.Scope) arche.Job {
		poses, velocities := arche.Read[sim.Transform](s), arche.Write[sim.Velocity](s)
		space, contacts := collide.NewSpace(s), arche.ReadResource[collide.Contacts](s)
		return func(c *arche.Chunk) {
			var hits [2]collide.Hit
			for i, e := range c.Entities() {
				at, v := poses.In(c)[i].Position, &velocities.In(c)[i].Linear
				space.InRadius(at, 2, collide.All, func(other arche.Entity) bool {
					v.X += float32(other.Index() % 3)
					return false
				})
				for _, hit := range space.Nearest(at, 5, 1<<1, hits[:]) {
					*v = v.Add(hit.Normal)
				}
				if hit, ok := space.Cast(collide.Ray{Origin: at, Direction: *v, Reach: 9, Ignore: e}, 1<<2); ok {
					*v = v.Add(hit.Normal)
				}
				v.Y -= float32(len(contacts.Of(e)))
			}
		}
	}}
}

// busyWorld uses every feature at once. It is drawn from whole numbers, which every processor
// turns into the same floats.
func busyWorld(t *testing.T, workers, n int) *world {
	w, r := newWorldOn(t, workers), rand.New(rand.NewPCG(5, 6))
	w.install(steering("steer"))
	number := func(below int) float32 { return float32(r.IntN(16*below)) / 16 }
	*arche.Resource[collide.Bounds](w.World) = collide.Bounds{Box: geom.Box{Max: geom.XY(400, 200)}}
	w.tiles(0, 184, 20, 1)
	var last arche.Entity
	for i := range n {
		c := collide.Collider{Size: geom.XY(1+number(4), 1+number(4)), Layer: uint8(i % 3), Solid: collide.All, Round: i%4 == 0, Silent: i%11 == 0}
		if i%7 == 0 {
			c.Trigger = 1 << 1
		}
		switch i % 10 {
		case 8:
			w.fixed(number(400), number(180), c)
		case 9:
			w.attach(w.fixed(number(3), number(3), c), last)
		default:
			last = w.body(number(400), number(180), c, moving(number(200)-100, number(200)-100), onSolid(collide.Action(i%64%7), 0.75),
				arche.With(sim.RigidBody{Mass: number(4), Gravity: i%2 == 0, Fast: i%13 == 0}))
			if i%17 == 0 {
				w.Add(last, arche.With(w.Deal(4)))
			}
		}
	}
	return w
}

func TestGoldenHashOfABusyWorldOnAnyWorkers(t *testing.T) {
	const golden = 0xa63e0c3bd355140f
	for _, workers := range []int{1, 2, 3, 16} {
		w := busyWorld(t, workers, 2500)
		w.steps(20)
		if w.Hash() != golden || w.contacts.Len() < 500 {
			t.Errorf("%d workers: hash %#x, with %d contacts", workers, w.Hash(), w.contacts.Len())
		}
	}
}

func (w *world) hashes(ticks int) (all [40]uint64) {
	for i := range ticks {
		w.Step()
		all[i] = w.Hash()
	}
	return all
}

func TestSnapshotAndSaveInMidContactGiveTheSameFuture(t *testing.T) {
	w := busyWorld(t, 2, 1000)
	w.steps(10)
	var snapshot arche.Snapshot
	if err := w.Snapshot(&snapshot); err != nil {
		t.Fatal(err)
	}
	save, err := w.Save("")
	if err != nil || len(w.stays) == 0 {
		t.Fatalf("%v, with %d lasting contacts", err, len(w.stays))
	}
	want := w.hashes(20)
	stays := len(w.stays)
	w.Restore(&snapshot)
	if w.hashes(20) != want || len(w.stays) != stays {
		t.Error("the run after a restore differs")
	}
	other := busyWorld(t, 3, 100)
	other.steps(3)
	if err := other.Load(save); err != nil {
		t.Fatal(err)
	}
	other.Step()
	if len(other.stays) == 0 {
		t.Error("no contact lasted across the load")
	}
	other.steps(19)
	if other.Hash() != want[19] {
		t.Error("the run after a load differs")
	}
}

func TestLivelyWorldsStayFiniteAndKeepBothViewsAlike(t *testing.T) {
	forSeeds(t, 8, func(t *testing.T, r *rand.Rand) {
		j := newJumble(newWorld(t), r, 300, true)
		for range 30 {
			j.meddle()
			j.Step()
			j.checkViews()
		}
		for _, e := range j.entities {
			if !j.position(e).Finite() || !j.velocity(e).Finite() || j.depth == 0 && j.position(e).Z != 0 {
				t.Fatalf("entity %v is at %v, moving at %v", e, j.position(e), j.velocity(e))
			}
		}
	})
}

func TestSteadyTicksAllocateNothing(t *testing.T) {
	if arche.Debug {
		t.Skip("the debug checks allocate")
	}
	w := busyWorld(t, 2, 1000)
	w.steps(100)
	if allocs := testing.AllocsPerRun(30, w.Step); allocs > 0 {
		t.Fatalf("%v allocations a tick", allocs)
	}
}
