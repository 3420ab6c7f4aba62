package collide_test

import (
	"testing"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

func TestEachResponseToAWallAndToTheBounds(t *testing.T) {
	for _, c := range []struct {
		action    collide.Action
		x, vx, vy float32
	}{
		{collide.Default, 0, 0, 30}, {collide.Stop, 0, 0, 30}, {collide.Bounce, 0, -30, 30},
		{collide.Reflect, 0, -60, 30}, {collide.Stick, 0, 0, 0}, {collide.EventOnly, 1, 60, 30},
	} {
		t.Run(c.action.String(), func(t *testing.T) {
			w, bounded := newWorld(t), newWorld(t)
			w.wall(5, -50, 20, 50)
			e := w.body(0, 0, rect(10, 10), moving(60, 30), onSolid(c.action, 0.5))
			*arche.Resource[collide.Bounds](bounded.World) = collide.Bounds{
				Box: geom.Box{Min: geom.XY(-50, -50), Max: geom.XY(5, 50)}, Response: collide.Response{Action: c.action, Restitution: 0.5},
			}
			for w, e := range map[*world]arche.Entity{w: e, bounded: bounded.body(0, 0, rect(10, 10), moving(60, 30))} {
				w.Step()
				w.expectAt(e, c.x, 0.5)
				w.expectVelocity(e, c.vx, c.vy)
			}
			w.expectEvents(1, 0, 0)
			bounded.expectContacts(0)
		})
	}
}

func TestBounceBetweenBodiesIsSharedByMass(t *testing.T) {
	w := newWorld(t)
	light := w.body(0, 0, rect(10, 10), moving(60, 0), onSolid(collide.Bounce, 1))
	heavy := w.body(10, 0, rect(10, 10), weighing(3), onSolid(collide.Bounce, 1))
	w.Step()
	w.expectVelocity(light, -30, 0)
	w.expectVelocity(heavy, 30, 0)
}

func TestStuckBodyStaysOnTheWall(t *testing.T) {
	w := newWorld(t)
	w.wall(5, -50, 20, 50)
	arrow := w.body(0, 0, rect(10, 2), moving(60, 0), falling(), onSolid(collide.Stick, 0))
	w.Step()
	at := w.position(arrow)
	w.steps(60)
	w.expectAt(arrow, 0, at.Y)
}

func TestResponseIsChosenByOpposingLayerAndKind(t *testing.T) {
	const rubber, pad, both = 1, 2, 3
	responses := collide.Responses{}.
		OnSolid(1<<rubber, collide.Response{Action: collide.Reflect}).
		OnTrigger(1<<pad|1<<both, collide.Response{Action: collide.Bounce, Restitution: 0.5})
	for _, c := range []struct {
		other collide.Collider
		vx    float32
	}{
		{collide.Collider{Solid: collide.All}, 0},
		{collide.Collider{Solid: collide.All, Layer: rubber}, -60},
		{collide.Collider{Trigger: collide.All, Layer: rubber}, 60},
		{collide.Collider{Trigger: collide.All, Layer: pad}, -30},
		{collide.Collider{Solid: collide.All, Trigger: collide.All, Layer: both}, 0},
	} {
		w := newWorld(t)
		c.other.Size = geom.XY(10, 10)
		w.fixed(10, 0, c.other)
		e := w.body(0, 0, rect(10, 10), moving(60, 0), arche.With(responses))
		w.Step()
		w.expectContacts(1)
		w.expectVelocity(e, c.vx, 0)
	}
}

func TestDespawnWaitsUntilGameplayHasSeenTheContact(t *testing.T) {
	w, seen := newWorld(t), false
	w.install(arche.System{Name: "damage", Setup: func(s *arche.Scope) arche.Job {
		enters := arche.Listen[collide.Enter](s)
		return func(*arche.Chunk) {
			for _, hit := range enters.Events() {
				seen = s.Alive(hit.A) && s.Alive(hit.B)
			}
		}
	}})
	ball := w.body(0, 0, rect(10, 10), moving(60, 0), onSolid(collide.Bounce, 1))
	brick := w.fixed(10, 0, rect(10, 10), onSolid(collide.Despawn, 0))
	w.Step()
	if !seen || w.Alive(brick) {
		t.Fatalf("seen alive: %v, alive after the tick: %v", seen, w.Alive(brick))
	}
	w.expectVelocity(ball, -60, 0)
	w.Step()
	w.expectEvents(0, 0, 1)
}

func TestBoundsDespawnWhatHasWhollyLeft(t *testing.T) {
	w := newWorld(t)
	*arche.Resource[collide.Bounds](w.World) = collide.Bounds{Box: geom.Box{Max: geom.XY(100, 100)}}
	leaving := collide.Responses{Bounds: collide.Response{Action: collide.Despawn}}
	bullet := w.fixed(95, 20, rect(4, 4), moving(240, 0), arche.With(leaving))
	hero := w.body(95, 50, rect(4, 4), moving(240, 0))
	off := w.body(200, 50, collide.Collider{Off: true}, arche.With(leaving))
	w.Step()
	if !w.Alive(bullet) {
		t.Fatal("despawned while partly inside")
	}
	w.Step()
	if w.Alive(bullet) || !w.Alive(off) {
		t.Fatalf("alive outside: %v, and with its collider off: %v", w.Alive(bullet), w.Alive(off))
	}
	w.expectAt(hero, 98, 50)
}

func TestPushCannotTakeABodyOutOfBounds(t *testing.T) {
	w := newWorld(t)
	arche.Resource[collide.Bounds](w.World).Box = geom.Box{Max: geom.XY(100, 100)}
	edge, inner := w.body(6, 50, rect(10, 10)), w.body(10, 50, rect(10, 10))
	w.Step()
	w.expectAt(edge, 5, 50)
	w.expectAt(inner, 15, 50)
}

func TestActionNamesReadBack(t *testing.T) {
	for want := collide.Default; want <= collide.EventOnly; want++ {
		var got collide.Action
		if err := got.UnmarshalText([]byte(want.String())); err != nil || got != want {
			t.Errorf("%v reads as %v, %v", want, got, err)
		}
	}
	if err := new(collide.Action).UnmarshalText([]byte("bounse")); err == nil {
		t.Error("a misspelt action was accepted")
	}
}

func TestFastBodyStopsAtItsEarliestHit(t *testing.T) {
	for _, c := range []collide.Collider{collide.Sphere(2), rect(4, 4)} {
		for _, thickness := range []float32{4, 0} {
			w := newWorld(t)
			w.wall(70, -10, 74, 10)
			first := w.wall(50, -10, 50+thickness, 10)
			e := w.body(0, 0, c, moving(6000, 0), fast())
			w.Step()
			w.expectAt(e, 48, 0)
			w.expectVelocity(e, 0, 0)
			w.expectContacts(1)
			if w.all()[0].B != first || w.all()[0].Normal != geom.XY(-1, 0) {
				t.Fatalf("%+v", w.all())
			}
			w.Add(e, moving(6000, 0)) // now it starts by touching
			w.Step()
			w.expectAt(e, 48, 0)
		}
	}
}

func TestBodyThatIsNotFastPassesThrough(t *testing.T) {
	w := newWorld(t)
	w.wall(50, -10, 54, 10)
	e := w.body(0, 0, collide.Sphere(2), moving(6000, 0))
	w.Step()
	w.expectAt(e, 100, 0)
}

func TestFastBodyMissesWhatOnlyItsPathsBoxCovers(t *testing.T) {
	w := newWorld(t)
	w.wall(80, 0, 90, 10)
	e := w.body(0, 0, collide.Sphere(2), moving(6000, 6000), fast())
	w.Step()
	w.expectAt(e, 100, 100)
	w.expectContacts(0)
}

func TestFastBodyReportsTriggersUpToItsHit(t *testing.T) {
	w := newWorld(t)
	zone := collide.Collider{Size: geom.XY(2, 20), Trigger: collide.All}
	crossed := w.fixed(20, 0, zone)
	w.fixed(80, 0, zone)
	w.wall(50, -10, 54, 10)
	e := w.body(0, 0, collide.Sphere(2), moving(6000, 0), fast())
	w.Step()
	w.expectContacts(2)
	if c := w.contacts.Of(e)[0]; c.B != crossed || c.Kind != collide.Trigger || !near(c.Point, geom.XY(19, 0)) {
		t.Fatalf("%+v", c)
	}
}

func TestFastBulletHitsOnlyTheFirstInLine(t *testing.T) {
	w := newWorld(t)
	w.body(60, 0, collide.Circle(3))
	first := w.body(30, 1, collide.Circle(3))
	spent := collide.Responses{}.OnTrigger(collide.All, collide.Response{Action: collide.Despawn})
	bullet := w.body(0, 0, collide.Collider{Size: geom.XY(1, 1), Trigger: collide.All}, moving(6000, 0), fast(), arche.With(spent))
	w.Step()
	w.expectContacts(1)
	if len(w.contacts.Of(first)) != 1 || w.Alive(bullet) {
		t.Fatalf("%+v", w.all())
	}
	w.expectAt(first, 30, 1)
}

func TestTwoFastBodiesMeetHalfway(t *testing.T) {
	w := newWorld(t)
	left, right := w.body(0, 0, collide.Sphere(2), moving(6000, 0), fast()), w.body(100, 0, collide.Sphere(2), moving(-6000, 0), fast())
	w.Step()
	w.expectAt(left, 48, 0)
	w.expectAt(right, 52, 0)
	w.expectContacts(1)
}

func TestFastBodyIsSweptByItsChildsColliderAndItsGroupsStep(t *testing.T) {
	w := newWorld(t)
	w.wall(50, -10, 54, 10)
	root := w.Spawn(arche.With(sim.At(0, 0)), moving(1500, 0), fast(), arche.With(arche.Group{Period: 4, Phase: 1}))
	w.attach(w.fixed(10, 0, rect(4, 4)), root)
	w.Step()
	w.expectAt(root, 38, 0)
}
