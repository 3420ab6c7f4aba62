package collide_test

import (
	"math/rand/v2"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/internal/memtest"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

// A yard is stacks, bouncing balls and loose crates that come to rest, and someone who meddles.
type yard struct {
	*world
	probe    *collide.Probe
	r        *rand.Rand
	things   []arche.Entity
	snapshot arche.Snapshot
	save     *arche.Save
}

const yardStacks = 80

func newYard(t *testing.T, workers int, seed uint64, sleepless bool) *yard {
	w, probe := probedWorld(t, workers, sleepless)
	y := &yard{world: w, probe: probe, r: rand.New(rand.NewPCG(seed, 3))}
	arche.Resource[collide.Bounds](w.World).Box = geom.Box{Min: geom.XY(-100, -200), Max: geom.XY(20*yardStacks, 5)}
	for i := range yardStacks {
		x := 20 * float32(i)
		if i%4 > 0 { // the others stand on the bounds
			y.things = append(y.things, w.wall(x-10, 5, x+30, 15))
		}
		for level := range 1 + i%3 {
			y.things = append(y.things, w.body(x, -10*float32(level), rect(10, 10), falling()))
		}
		if i%5 == 0 {
			y.things = append(y.things, w.body(x, -10*float32(1+i%3), collide.Circle(5), falling(), bouncing(collide.Bounce, 0.3)))
		}
		y.things = append(y.things, w.body(x, -100, collide.Circle(4)))
	}
	return y
}

// meddle makes one of the changes that a sleeping body must notice.
func (y *yard) meddle() {
	r, e := y.r, y.things[y.r.IntN(len(y.things))]
	at := y.position(e)
	if !y.Alive(e) {
		return
	}
	changes := []func(){
		func() { y.Despawn(e) },
		func() { y.Add(e, arche.With(arche.Disabled{})) },
		func() { y.Add(e, moving(float32(r.IntN(3))*30, 0)) },
		func() { y.Remove(e, arche.TypeOf[sim.Velocity]()) },
		func() { y.Remove(e, arche.TypeOf[sim.RigidBody]()) },
		func() { y.Add(e, weighing(5)) },
		func() { y.Add(e, arche.With(arche.Group{Period: 2})) },
		func() { y.Add(e, onSolid(collide.Action(r.IntN(7)), r.Float32())) },
		func() { arche.Edit[sim.Transform](y.World, e).Position.X += 0.5 },
		func() { arche.Edit[sim.Transform](y.World, e).Scale.Y = 1.2 },
		func() { y.collider(e).Trigger = collide.All },
		func() { y.collider(e).Round = true },
		func() { y.collider(e).Silent = !y.collider(e).Silent },
		func() { y.collider(e).Off = true },
		func() { y.attach(y.fixed(12, 0, rect(14, 4)), e) },
		func() { y.attach(y.Spawn(arche.With(sim.At(1, 1))), e) },
		func() { y.wall(at.X+4, at.Y-2, at.X+8, at.Y+2) },
		func() { y.body(at.X, at.Y-40, collide.Circle(3), falling()) },
		func() { y.body(at.X-60, at.Y-60, collide.Circle(0.5), moving(6000, 6000), fast()) },
		func() { y.body(at.X-7, at.Y, collide.Circle(20), weighing(50)) },
	}
	changes[r.IntN(len(changes))]()
}

// upheave makes one of the changes that concern every body.
func (y *yard) upheave(which int) {
	var err error
	switch which {
	case 0:
		err = y.Snapshot(&y.snapshot)
	case 1:
		y.save, err = y.Save("")
	case 2:
		y.Restore(&y.snapshot)
	case 3:
		err = y.Load(y.save)
	case 4:
		arche.Resource[collide.Bounds](y.World).Box.Max.Y--
	case 5:
		for range 320 { // enough to be thinned
			y.body(-50, -150, collide.Circle(1))
		}
	}
	if err != nil {
		y.t.Fatal(err)
	}
}

func TestSleepChangesNoResult(t *testing.T) {
	for seed := range uint64(sized(4, 30)) {
		sleepy, awake, slept := newYard(t, 3, seed, false), newYard(t, 1, seed, true), 0
		for tick := 1; tick < 280; tick++ {
			for _, y := range []*yard{sleepy, awake} {
				if tick%40 == 0 {
					y.upheave(tick/40 - 1)
				} else if y.r.IntN(4) == 0 {
					y.meddle()
				}
				y.Step()
			}
			if sleepy.Hash() != awake.Hash() {
				d, _ := sleepy.Diff(awake.World)
				t.Fatalf("seed %d, tick %d: %v", seed, tick, d)
			}
			if awake.probe.Asleep() > 0 {
				t.Fatal("the reference sleeps")
			}
			if sleepy.probe.Asleep() > yardStacks {
				slept++
			}
		}
		if slept < 120 {
			t.Errorf("seed %d: many bodies slept on only %d ticks", seed, slept)
		}
	}
}

func TestBodiesAtRestSleepAndOnlyTheTouchedWake(t *testing.T) {
	y := newYard(t, 2, 1, false)
	y.steps(60)
	all, contacts := y.probe.Asleep(), y.contacts.Len()
	if all < 3*yardStacks || y.probe.Edges() > 0 || contacts < yardStacks {
		t.Fatalf("%d sleep, with %d contacts, and %d edges are left", all, contacts, y.probe.Edges())
	}
	y.steps(300)
	memtest.None(t, func() { y.steps(300) })
	y.upheave(0)
	y.body(40, -29, rect(10, 10), falling()) // onto a stack of three
	y.Step()
	if woken := all - y.probe.Asleep(); woken != 3 {
		t.Fatalf("%d woke", woken)
	}
	y.upheave(2)
	y.Step()
	y.expectContacts(contacts)
	if woken := all - y.probe.Asleep(); woken != 3 {
		t.Fatalf("%d are awake after a restore", woken)
	}
}
