package nav_test

import (
	"image"
	"math"
	"slices"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/nav"
)

func TestAGroupGathersRoundItsGoalWithoutOrbiting(t *testing.T) {
	for _, n := range []int{2, 3, 7, 40, 250} {
		goal := center(45, 20)
		s := newCrowd(t, room(70, 40), goal)
		s.muster(n, image.Rect(1, 8, 14, 39), 5, 9)
		bearings, turned := make([]float32, n), make([]float64, n)
		for ; s.count(nav.Walking) > 0 && s.Tick() < 30*60; s.run(5) {
			for i, e := range s.units {
				off := s.at(e).Sub(goal).Vec2()
				if s.Tick() > 0 && off.Len() > s.radius(e) {
					turned[i] += math.Remainder(float64(off.Angle()-bearings[i]), 2*math.Pi)
				}
				bearings[i] = off.Angle()
			}
		}
		most := max(slices.Max(turned), -slices.Min(turned)) / (2 * math.Pi)
		t.Logf("%d units: %d ticks, a spread of %.2f, and at most %.2f turns", n, s.Tick(), s.spread(goal), most)
		if s.count(nav.Arrived) != n || most > 0.75 || n > 7 && s.spread(goal) > 1.4 || s.spread(goal) > 2 {
			t.Errorf("%d of %d arrived, within %v of their packed radius, and one went %v times round", s.count(nav.Arrived), n, s.spread(goal), most)
		}
		s.expectStill()
	}
}

func TestAGroupQueuesUpInADeadEnd(t *testing.T) {
	m := room(50, 15)
	paint(&m, image.Rect(20, 0, 50, 6), wall)
	paint(&m, image.Rect(20, 9, 50, 15), wall)
	s := newCrowd(t, m, center(48, 7))
	s.muster(80, image.Rect(1, 1, 12, 14), 5, 9)
	s.settle(30, nav.Arrived)
	for _, e := range s.units {
		if s.at(e).X < 25*cellSize {
			t.Fatalf("a unit rests at %v, with room ahead", s.at(e))
		}
	}
	s.expectStill()
}

func TestAGroupWaitsAtAShutDoorAndGoesOnWhenItOpens(t *testing.T) {
	m := room(50, 24)
	paint(&m, image.Rect(25, 0, 26, 24), wall)
	s := newCrowd(t, m, center(40, 12))
	s.muster(80, image.Rect(1, 1, 12, 23), 5, 9)
	s.settle(30, nav.Stranded)
	if spread := s.spread(center(24, 12)); spread > 2 { // half a disc has √2
		t.Errorf("they wait within %v of their packed radius", spread)
	}
	s.expectStill()
	s.paint(image.Rect(25, 2, 26, 5), floor)
	s.settle(30, nav.Arrived)
}

func TestSmallUnitsGetPastLargeOnesThatAreStranded(t *testing.T) {
	m := room(50, 24)
	paint(&m, image.Rect(25, 0, 26, 24), wall)
	paint(&m, image.Rect(25, 12, 26, 13), floor)
	s := newCrowd(t, m, center(40, 12))
	s.muster(40, image.Rect(1, 1, 12, 23), 5, 12)
	for s.run(60); s.count(nav.Walking) > 0 && s.Tick() < 60*60; {
		s.run(60)
	}
	for _, e := range s.units {
		if small := s.radius(e) == 5; small != (s.state(e) == nav.Arrived) || s.state(e) == nav.Walking {
			t.Errorf("a unit of radius %v is %v at %v", s.radius(e), s.state(e), s.at(e))
		}
	}
}

// The large ones start in the mouth of the narrow door, and the small ones press on them from behind.
func TestALargeUnitDoesNotPlugANarrowDoor(t *testing.T) {
	for _, radius := range []float32{9, 10, 12, 15} {
		m := room(50, 30)
		paint(&m, image.Rect(25, 0, 26, 30), wall)
		paint(&m, image.Rect(25, 8, 26, 9), floor)
		paint(&m, image.Rect(25, 24, 26, 28), floor)
		s := newCrowd(t, m, center(40, 8))
		s.muster(400, image.Rect(8, 1, 24, 23), 5, 5)
		s.run(200)
		for i := range 3 {
			s.add(center(24-i, 8), radius)
		}
		s.settle(90, nav.Arrived)
		t.Logf("with a radius of %v, all were at rest after %d s", radius, s.Tick()/60)
	}
}

func (s *scene) newGoal(at geom.Vec3) arche.Entity {
	return s.Spawn(arche.With(sim.AtPoint(at)), arche.With(nav.Goal{Map: s.level}))
}

func (s *scene) send(units []arche.Entity, goal arche.Entity) {
	for _, e := range units {
		arche.Edit[nav.Agent](s.World, e).Goal = goal
	}
}

func TestGroupsWithGoalsOnOneSpotShareIt(t *testing.T) {
	goal := center(35, 15)
	s := newCrowd(t, room(50, 30), goal)
	s.muster(90, image.Rect(1, 1, 12, 29), 5, 9)
	s.send(s.units[:30], s.newGoal(goal))
	s.send(s.units[30:60], s.newGoal(goal.Add(geom.XY(3, 3))))
	s.settle(30, nav.Arrived)
	if spread := s.spread(goal); spread > 2 {
		t.Errorf("they rest within %v of their packed radius", spread)
	}
	s.expectStill()
}

func TestGroupsPassEachOtherInADoor(t *testing.T) {
	m := room(61, 20)
	paint(&m, image.Rect(30, 0, 31, 20), wall)
	paint(&m, image.Rect(30, 8, 31, 12), floor)
	s := newCrowd(t, m, center(50, 10))
	s.muster(60, image.Rect(1, 4, 12, 19), 5, 9)
	s.muster(60, image.Rect(49, 4, 60, 19), 5, 9)
	s.send(s.units[60:], s.newGoal(center(10, 10)))
	s.settle(60, nav.Arrived)
	for i, e := range s.units {
		if east := s.at(e).X > 31*cellSize; east != (i < 60) {
			t.Errorf("unit %d rests at %v", i, s.at(e))
		}
	}
}

func TestAGroupRestsAgainstABodyThatCoversItsGoal(t *testing.T) {
	for _, isGoal := range []bool{true, false} {
		goal := center(30, 15)
		s := newCrowd(t, room(45, 30), goal)
		tower := s.goal
		if !isGoal {
			tower = s.Spawn(arche.With(sim.AtPoint(goal)))
		}
		s.Add(tower, arche.With(collide.Circle(50)))
		s.muster(30, image.Rect(1, 10, 8, 29), 5, 9)
		s.settle(30, nav.Arrived)
		for _, e := range s.units {
			if far := s.at(e).Sub(goal).Len(); far > 130 {
				t.Errorf("a unit rests %v from the goal", far)
			}
		}
	}
}

func TestACrowdClosesUpWhenItsMiddleIsTakenAway(t *testing.T) {
	goal := center(25, 15)
	s := newCrowd(t, room(40, 30), goal)
	s.muster(120, image.Rect(1, 5, 14, 29), 6, 6)
	s.settle(20, nav.Arrived)
	middle := func(e arche.Entity) bool { return s.at(e).Sub(goal).Len() < 30 }
	s.units = slices.DeleteFunc(s.units, func(e arche.Entity) bool {
		if middle(e) {
			s.Despawn(e)
		}
		return !s.Alive(e)
	})
	gone := 120 - len(s.units)
	s.settle(10, nav.Arrived)
	if now := len(s.units) - len(slices.DeleteFunc(slices.Clone(s.units), middle)); gone < 15 || now < gone*2/3 {
		t.Errorf("%d were taken from the middle, and %d came in", gone, now)
	}
	s.expectStill()
}

func TestAHordeFollowsAHeroRoundWallsThatAreBuiltAsItGoes(t *testing.T) {
	for _, period := range []int{1, 4} {
		s := newCrowd(t, room(70, 40), center(20, 30))
		s.muster(200, image.Rect(1, 1, 16, 39), 5, 9)
		for _, e := range s.units {
			s.Add(e, arche.With(s.Deal(period)))
		}
		for tick := range 600 {
			s.put(s.goal, s.at(s.goal).Add(geom.XY(1, 0)))
			if tick >= 300 && tick%10 == 0 { // behind him, from the bottom up
				s.paint(image.Rect(0, 0, 1, 1).Add(image.Pt(36, 38-(tick-300)/10)), wall)
			}
			s.Step()
			if s.count(nav.Walking) < len(s.units) {
				t.Fatalf("at tick %d a unit rests, though its goal moves", tick)
			}
		}
		s.settle(40, nav.Arrived)
		if spread := s.spread(s.at(s.goal)); spread > 1.6 {
			t.Errorf("with a period of %d they rest within %v of their packed radius", period, spread)
		}
	}
}
