package collide_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

func TestQueriesFindInertCollidersButNotThoseThatAreOff(t *testing.T) {
	w := newWorld(t)
	inert := w.fixed(0, 0, collide.Collider{Size: geom.XY(2, 2)})
	w.fixed(0, 0, collide.Collider{Size: geom.XY(2, 2), Off: true})
	w.asker()(func(space collide.Space) {
		if got := within(space, geom.XY(0, 3), 2, collide.All); !slices.Equal(got, []arche.Entity{inert}) {
			t.Error(got)
		}
	})
}

func TestHitsSayWhereTheSurfaceIs(t *testing.T) {
	w := newWorld(t)
	self, ball, wall := w.fixed(0, 0, rect(2, 2)), w.fixed(0, 20, collide.Circle(5)), w.wall(50, -10, 54, 10)
	w.asker()(func(space collide.Space) {
		atBall := collide.Hit{Entity: ball, Distance: 15, Point: geom.XY(0, 15), Normal: geom.XY(0, -1)}
		atWall := collide.Hit{Entity: wall, Distance: 50, Point: geom.XY(50, 0), Normal: geom.XY(-1, 0)}
		if got := space.Nearest(geom.Vec3{}, 99, collide.All, make([]collide.Hit, 5)); !slices.Equal(got, []collide.Hit{{Entity: self}, atBall, atWall}) {
			t.Errorf("nearest: %+v", got)
		}
		for ray, want := range map[collide.Ray]collide.Hit{
			{Direction: geom.XY(0, 9), Ignore: self}:            atBall,
			{Direction: geom.XY(1, 0), Ignore: self}:            atWall,
			{Direction: geom.XY(1, 0)}:                          {Entity: self},
			{Direction: geom.XY(1, 0), Ignore: self, Reach: 49}: {},
			{}: {},
		} {
			if got, ok := space.Cast(ray, collide.All); got != want || ok == want.Entity.IsZero() {
				t.Errorf("%+v: %+v", ray, got)
			}
		}
	})
}

func TestSystemSeesItsOwnMovesOnItsNextTurn(t *testing.T) {
	w := newWorld(t)
	w.fixed(0, 0, rect(1, 1))
	found := 0
	w.install(arche.System{Name: "hop", Setup: func(s *arche.Scope) arche.Job {
		poses, space := arche.Write[sim.Transform](s), collide.NewSpace(s)
		return func(c *arche.Chunk) {
			at := &poses.In(c)[0].Position
			found += len(within(space, *at, 1, collide.All))
			at.X += 10
		}
	}})
	w.steps(5)
	if found != 5 {
		t.Fatalf("found itself %d times in 5 ticks", found)
	}
}

func TestDueSpaceHoldsOnlyWhatIsDue(t *testing.T) {
	w := newWorld(t)
	always := w.fixed(0, 0, rect(1, 1))
	var byPhase [4]arche.Entity
	for phase := range byPhase {
		byPhase[phase] = w.fixed(0, 0, rect(1, 1), moving(0, 0), arche.With(arche.Group{Period: 4, Phase: uint8(phase)}))
	}
	w.install(arche.System{Name: "ask", Setup: func(s *arche.Scope) arche.Job {
		due, all := collide.NewDueSpace(s), collide.NewSpace(s)
		return func(c *arche.Chunk) {
			got := within(due, geom.Vec3{}, 1, collide.All)
			if !slices.Equal(got, []arche.Entity{always, byPhase[c.Tick()%4]}) || len(within(all, geom.Vec3{}, 1, collide.All)) != 5 {
				t.Errorf("tick %d: %v", c.Tick(), got)
			}
		}
	}})
	w.steps(9)
}

func TestSystemsThatRunSideBySideShareASpace(t *testing.T) {
	w := busyWorld(t, 4, 500)
	var found [3]int
	for i, name := range []string{"a", "b", "c"} {
		w.install(arche.System{Name: name, Setup: func(s *arche.Scope) arche.Job {
			space := collide.NewSpace(s)
			return func(*arche.Chunk) { found[i] += len(within(space, geom.XY(200, 100), 50, collide.All)) }
		}})
	}
	w.steps(10)
	if found[0] == 0 || found[1] != found[0] || found[2] != found[0] {
		t.Fatal(found)
	}
}

func TestNearestListsAnyNumberAndBreaksTiesByEntity(t *testing.T) {
	w, r := newWorld(t), rand.New(rand.NewPCG(1, 2))
	var all []placed
	for i := range 300 { // on a coarse lattice, where many are equally far
		c, pose := collide.Collider{Size: geom.XY(2, 2), Layer: uint8(i % 3)}, sim.At(float32(r.IntN(6)), float32(r.IntN(6)))
		e := w.Spawn(arche.With(pose), arche.With(c))
		if i%2 == 0 {
			w.Add(e, moving(0, 0))
		}
		all = append(all, placed{entity: e, shape: c.Shape(&pose)})
	}
	w.asker()(func(space collide.Space) {
		for _, k := range []int{0, 1, 15, 16, 17, 32, 100, 300, 320} {
			checkNearest(t, space, all, collide.All, geom.XY(2, 1), 1, k)
			checkNearest(t, space, all, collide.All, geom.XY(-7, 3), 99, k)
		}
	})
}

func TestQueriesLeaveOutWhatIsNotFinite(t *testing.T) {
	w, nan, inf := newWorld(t), float32(math.NaN()), float32(math.Inf(1))
	sound := w.fixed(0, 0, rect(1, 1))
	for _, bad := range []float32{nan, inf, -inf} {
		w.fixed(bad, 0, rect(1, 1))
		w.fixed(0, 0, rect(1, bad))
		w.fixed(0, 0, collide.Circle(bad))
	}
	w.asker()(func(space collide.Space) {
		if got := within(space, geom.XY(9, 9), inf, collide.All); !slices.Equal(got, []arche.Entity{sound}) {
			t.Errorf("in an endless radius: %v", got)
		}
		for _, q := range []struct{ x, reach float32 }{{nan, 1}, {inf, 1}, {0, nan}, {0, -1}} {
			at := geom.XY(q.x, 0)
			_, hit := space.Cast(collide.Ray{Origin: at, Direction: geom.XY(-1, 0), Reach: q.reach}, collide.All)
			if hit || len(within(space, at, q.reach, collide.All))+len(space.Nearest(at, q.reach, collide.All, make([]collide.Hit, 1))) > 0 {
				t.Errorf("something is found from %v within %v", at, q.reach)
			}
		}
	})
}

func TestRaysMeetFacesThatTheyRunAlongAndSmallCirclesFarAway(t *testing.T) {
	w := newWorld(t)
	wall, ball := w.wall(10, 0, 20, 10), w.fixed(30_000, 40_000, collide.Circle(0.5))
	w.asker()(func(space collide.Space) {
		for ray, want := range map[collide.Ray]collide.Hit{
			{Direction: geom.XY(1, 0)}:                           {Entity: wall, Distance: 10},
			{Origin: geom.XY(25, 10), Direction: geom.XY(-1, 0)}: {Entity: wall, Distance: 5},
			{Direction: geom.XY(3, 4)}:                           {Entity: ball, Distance: 49_999.5},
		} {
			if got, _ := space.Cast(ray, collide.All); got.Entity != want.Entity || geom.Abs(got.Distance-want.Distance) > 0.01 {
				t.Errorf("%+v: %+v", ray, got)
			}
		}
	})
}
