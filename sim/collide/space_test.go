package collide_test

import (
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
	if w.steps(5); found != 5 {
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
	if w.steps(10); found[0] == 0 || found[1] != found[0] || found[2] != found[0] {
		t.Fatal(found)
	}
}
