package collide_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

func TestOverlapIsSharedByMass(t *testing.T) {
	w := newWorld(t)
	light, heavy := w.body(0, 0, rect(10, 10)), w.body(6, 0, rect(10, 10), weighing(3))
	w.Step()
	w.expectAt(light, -3, 0)
	w.expectAt(heavy, 7, 0)
}

func TestBodiesOnOnePointPartTheSameWayEveryRun(t *testing.T) {
	run := func(workers int) (a, b geom.Vec3) {
		w := newWorldOn(t, workers)
		first, second := w.body(3, 4, collide.Sphere(5)), w.body(3, 4, collide.Sphere(5))
		w.Step()
		return w.position(first), w.position(second)
	}
	a, b := run(1)
	if again, _ := run(3); again != a || geom.Abs(a.Sub(b).Len()-10) > 1e-4 || a.Z != 0 {
		t.Fatalf("they end at %v and %v, and the first at %v on another run", a, b, again)
	}
}

func TestBoxInsideAFixedOneTakesTheShortestWayOut(t *testing.T) {
	w := newWorld(t)
	room, box := w.wall(0, 0, 100, 100), w.body(15, 50, rect(10, 10))
	w.Step()
	w.expectAt(box, -5, 50)
	w.expectAt(room, 50, 50)
}

func TestFlatAxisIsNeverTheWayOut(t *testing.T) {
	for name, c := range map[string]collide.Collider{
		"rectangle": rect(10, 10), "thin box": collide.Box(geom.XYZ(10, 10, 0.1)), "circle": collide.Circle(5),
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.wall(0, 0, 100, 100)
			e := w.body(15, 50, c)
			w.Step()
			w.expectAt(e, -5, 50)
		})
	}
}

func TestPointIsPushedOutOfABox(t *testing.T) {
	w := newWorld(t)
	w.wall(0, 0, 100, 100)
	e := w.body(50, 97, rect(0, 0))
	w.Step()
	w.expectAt(e, 50, 100)
}

func TestOnlyBodiesMove(t *testing.T) {
	w := newWorld(t)
	noVelocity, noRigidBody := w.fixed(0, 0, rect(10, 10), weighing(1)), w.fixed(6, 0, rect(10, 10), moving(0, 0))
	w.Step()
	w.expectContacts(1)
	w.expectAt(noVelocity, 0, 0)
	w.expectAt(noRigidBody, 6, 0)
}

func TestBodyThatIsNotDueCannotBePushed(t *testing.T) {
	w := newWorld(t)
	slow, other := w.body(0, 0, rect(10, 10), arche.With(arche.Group{Period: 4, Phase: 2})), w.body(6, 0, rect(10, 10))
	w.Step()
	w.expectAt(slow, 0, 0)
	w.expectAt(other, 10, 0)
	w.Add(other, arche.With(sim.At(6, 0)))
	w.Step()
	w.expectAt(slow, -2, 0)
}

func TestPushesInOneDirectionDoNotAddUp(t *testing.T) {
	w := newWorld(t)
	w.wall(-20, 3, 0, 20)
	w.wall(0, 4, 20, 20)
	onWalls := w.body(0, 0, rect(10, 10))
	onBodies := w.body(100, 0, rect(30, 10))
	w.body(92, 6, rect(10, 10))
	w.body(108, 8, rect(10, 10))
	w.Step()
	w.expectAt(onWalls, 0, -2)
	w.expectAt(onBodies, 100, -2)
}

func TestStoppingLosesOnlyTheSpeedIntoTheContact(t *testing.T) {
	w := newWorld(t)
	w.wall(5, -100, 20, 100)
	slider, leaver := w.body(0, 0, rect(10, 10), moving(60, 30)), w.body(3, 50, rect(10, 10), moving(-60, 0))
	left, right := w.body(200, 0, rect(10, 10), moving(60, 0)), w.body(210, 0, rect(10, 10), moving(-30, 0), weighing(3))
	chaser, chased := w.body(300, 0, rect(10, 10), moving(60, 0)), w.body(310, 0, rect(10, 10), moving(40, 0))
	w.Step()
	w.expectVelocity(slider, 0, 30)
	w.expectVelocity(leaver, -60, 0)
	w.expectVelocity(left, 0, 0)
	w.expectVelocity(right, 0, 0)
	w.expectVelocity(chaser, 40, 0)
	w.expectVelocity(chased, 40, 0)
}

func TestCrowdCannotPressABodyThroughAWall(t *testing.T) {
	w := newWorld(t)
	w.wall(5, -100, 7, 100)
	crate, pusher := w.body(0, 0, rect(10, 10)), w.body(-10, 0, rect(10, 10), weighing(100))
	for range 30 {
		w.Add(pusher, moving(240, 0))
		w.Step()
		w.expectAt(crate, 0, 0)
		w.expectAt(pusher, -10, 0)
	}
}

func (w *world) tiles(x0, y0 float32, across, down int) {
	for i := range across * down {
		x, y := x0+16*float32(i%across), y0+16*float32(i/across)
		w.wall(x, y, x+16, y+16)
	}
}

func TestBodySlidesOverTheJoinsOfAFloor(t *testing.T) {
	sweptFalling := arche.With(sim.RigidBody{Mass: 1, Gravity: true, Fast: true})
	for _, c := range []collide.Collider{rect(12, 12), rect(40, 12), collide.Circle(6)} {
		for _, rigid := range []arche.Value{falling(), sweptFalling} {
			for _, speed := range []float32{3, 60, -77.7, 400} {
				w := newWorld(t)
				w.tiles(-800, 0, 100, 2)
				e := w.body(1.9, -6, c, rigid, moving(speed, 0))
				for tick := range 100 {
					w.Step()
					if at := w.position(e); geom.Abs(at.X-1.9-speed*float32(tick+1)/60) > 0.02 || geom.Abs(at.Y+6) > 2e-3 {
						t.Fatalf("%+v at speed %v is at %v on tick %d", c, speed, at, w.Tick())
					}
					w.expectVelocity(e, speed, 0)
					for _, c := range w.all() {
						if c.Normal.Y > -0.99 {
							t.Fatalf("a join is reported as a wall: %+v", c)
						}
					}
				}
			}
		}
	}
}

func TestHardLandingOnAJoinGoesStraightUp(t *testing.T) {
	w := newWorld(t)
	w.tiles(-64, 0, 8, 1)
	e := w.body(1, -6, rect(12, 12), moving(0, 600))
	w.Step()
	w.expectAt(e, 1, -6)
}

func TestPlatformerRunsJumpsLandsSlidesAndRests(t *testing.T) {
	w := newWorld(t)
	w.tiles(0, 0, 22, 2)
	w.tiles(320, -320, 2, 20)
	hero := w.body(20, -12, rect(12, 24), falling())
	grounded := func() bool {
		for _, c := range w.contacts.Of(hero) {
			if c.Normal.Y < -0.5 {
				return true
			}
		}
		return false
	}
	run := func(jump float32) {
		v := arche.Edit[sim.Velocity](w.World, hero)
		v.Linear.X, v.Linear.Y = 120, v.Linear.Y-jump
		w.Step()
	}
	for tick := range 30 {
		run(0)
		if !grounded() {
			t.Fatal("not on the ground while running")
		}
		w.expectAt(hero, 22+2*float32(tick), -12)
	}
	// flight returns the ticks and the height of a jump.
	flight := func() (ticks int, top float32) {
		for run(400); !grounded(); ticks++ {
			top = min(top, w.position(hero).Y)
			run(0)
		}
		return ticks, top
	}
	freeTicks, freeTop := flight()
	if freeTicks < 45 || freeTop > -85 {
		t.Fatalf("a jump took %d ticks and reached %v", freeTicks, freeTop)
	}
	for range 120 {
		run(0)
	}
	w.expectAt(hero, 314, -12)
	if ticks, top := flight(); ticks != freeTicks || geom.Abs(top-freeTop) > 0.01 {
		t.Fatalf("against the wall a jump took %d ticks and reached %v, want %d and %v", ticks, top, freeTicks, freeTop)
	}
	run(0)
	rest := w.position(hero)
	for range 600 {
		w.Step()
		if w.position(hero) != rest || w.velocity(hero) != (geom.Vec3{}) || len(w.enters)+len(w.exits) > 0 {
			t.Fatalf("tick %d: at %v, having come to rest at %v", w.Tick(), w.position(hero), rest)
		}
	}
	w.expectAt(hero, 314, -12)
}

func TestStackStaysAStack(t *testing.T) {
	for _, height := range []int{5, 30} {
		for _, floor := range []float32{0, 777.7} {
			w := newWorld(t)
			w.tiles(-32, floor, 4, 1)
			var stack []arche.Entity
			for i := range height {
				rigid := sim.RigidBody{Mass: float32(1 + i*i), Gravity: true}
				stack = append(stack, w.body(float32(i%2), floor-60-11*float32(i), rect(10, 10), arche.With(rigid)))
			}
			w.steps(120)
			for range 300 {
				w.Step()
				w.expectEvents(0, height+1, 0)
				for i, e := range stack {
					if at := w.position(e); at.X != float32(i%2) || geom.Abs(at.Y-(floor-5-10*float32(i))) > 0.02 {
						t.Fatalf("tick %d: box %d of %d is at %v", w.Tick(), i, height, at)
					}
					w.expectVelocity(e, 0, 0)
				}
			}
		}
	}
}

func TestThousandBodiesOnOnePointSpreadOut(t *testing.T) {
	n := 1000
	if testing.Short() {
		n = 100
	}
	w := newWorld(t)
	var heap []arche.Entity
	for i := range n {
		heap = append(heap, w.body(0, 0, []collide.Collider{rect(2, 2), collide.Circle(1)}[i%2]))
	}
	w.steps(100)
	var far float32
	for _, e := range heap {
		if !w.position(e).Finite() || w.position(e).Z != 0 || w.velocity(e) != (geom.Vec3{}) {
			t.Fatalf("a body is at %v, moving at %v", w.position(e), w.velocity(e))
		}
		far = max(far, w.position(e).Len())
	}
	// Packed without overlap they would reach about √n, and each would touch a few others.
	if packed := float32(math.Sqrt(float64(n))); far < 0.7*packed || far > 3*packed || w.contacts.Len() > 5*n {
		t.Fatalf("they reach %v from the point, with %d contacts", far, w.contacts.Len())
	}
}

func TestBouncingConservesEnergyInADenseSwarm(t *testing.T) {
	w, r := newWorld(t), rand.New(rand.NewPCG(1, 2))
	*arche.Resource[collide.Bounds](w.World) = collide.Bounds{Box: geom.Box{Max: geom.XY(40, 40)}, Response: collide.Response{Action: collide.Reflect}}
	var swarm []arche.Entity
	for i := range 600 {
		c := []collide.Collider{rect(1, 1), collide.Circle(0.5)}[i%2]
		swarm = append(swarm, w.body(40*r.Float32(), 40*r.Float32(), c, moving(9*r.Float32(), 9*r.Float32()), weighing(float32(1+i%3)), onSolid(collide.Bounce, 1)))
	}
	energy := func() (sum float32) {
		for i, e := range swarm {
			sum += float32(1+i%3) * w.velocity(e).Dot(w.velocity(e))
		}
		return sum
	}
	before := energy()
	w.steps(300)
	if geom.Abs(energy()/before-1) > 1e-3 || w.contacts.Len() < 20 {
		t.Fatalf("energy went from %v to %v, with %d contacts", before, energy(), w.contacts.Len())
	}
}

func TestCollidersOfOneBodyMoveItTogetherAndNeverPair(t *testing.T) {
	w := newWorld(t)
	w.wall(20, -50, 40, 50)
	root := w.Spawn(arche.With(sim.At(0, 0)), moving(60, 0), weighing(1))
	joint := w.Spawn(arche.With(sim.At(10, 0)))
	hull, nose := w.fixed(5, 0, rect(20, 10)), w.fixed(6, 0, rect(10, 10))
	w.attach(hull, root)
	w.attach(joint, root)
	w.attach(nose, joint)
	w.Step()
	w.expectContacts(1)
	w.expectAt(root, -1, 0)
	w.expectAt(hull, 4, 0)
	w.expectAt(nose, 15, 0)
	w.expectVelocity(root, 0, 0)
}

func TestBodyThatIsAChildIsPushedInItsParentsSpace(t *testing.T) {
	w := newWorld(t)
	w.wall(-50, 20, 50, 40)
	parent := w.Spawn(arche.With(sim.At(0, 0).Turned(math.Pi/2).Scaled(2, 2)))
	child := w.body(8, 0, rect(5, 5), moving(60, 0))
	w.attach(child, parent)
	w.steps(2)
	w.expectAt(child, 0, 15)
	w.expectVelocity(child, 0, 0)
	if local, _ := arche.Get[sim.Local](w.World, child); !near(local.Position, geom.XY(7.5, 0)) {
		t.Fatalf("its local position is %v", local.Position)
	}
}
