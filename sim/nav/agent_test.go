package nav_test

import (
	"image"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/nav"
	"example.com/throng/sim/tile"
)

// rubble returns a room strewn with walls and mud, but for two opposite corners.
func rubble(seed uint64, side int, walls float64) tile.Map {
	m, rng := room(side, side), rand.New(rand.NewPCG(seed, 3))
	for range int(walls * float64(side*side)) {
		m.Set(0, image.Pt(1+rng.IntN(side-2), 1+rng.IntN(side-2)), []tile.Cell{wall, water, mud}[rng.IntN(3)])
	}
	paint(&m, image.Rect(1, 1, 5, 5), floor)
	paint(&m, image.Rect(side-5, side-5, side-1, side-1), floor)
	return m
}

// There is no collision here, so nothing but its steering keeps the agent out of walls.
func TestALoneAgentCutsNoCornerAndStopsWhereASinglePathEnds(t *testing.T) {
	var finder nav.Finder
	arrived := 0
	for seed := range uint64(60) {
		radius := []float32{0, 5, 8, 13}[seed%4]
		m, goal := rubble(seed, 24, 0.6/float64(1+radius*radius/128)), center(20, 20).Add(geom.XY(3, -2))
		s := newScene(t, 1, m, goal)
		e := s.add(center(2, 2), radius)
		for s.state(e) == nav.Walking {
			before := s.at(e)
			s.Step()
			if step := s.at(e).Sub(before).Len(); s.intrusion(e) > 0.15 || step > speed/60+0.001 || s.Tick() > 2000 {
				t.Fatalf("seed %d, tick %d: a step of %v to %v, which is %v into a wall", seed, s.Tick(), step, s.at(e), s.intrusion(e))
			}
		}
		path, err := finder.Find(m, grid, center(2, 2), goal, radius)
		if err != nil {
			t.Fatal(err)
		}
		end := path.Waypoints[len(path.Waypoints)-1]
		if path.Reaches != (s.state(e) == nav.Arrived) || s.at(e).Sub(end).Len() > 0.25 {
			t.Errorf("seed %d: the agent is %v at %v, and the path is %+v", seed, s.state(e), s.at(e), path)
		}
		if path.Reaches {
			arrived++
		}
	}
	if arrived < 20 || arrived > 57 {
		t.Errorf("%d goals were reached, which is no fair mix", arrived)
	}
}

func TestAnAgentCrossesOpenGroundInNearlyAStraightLine(t *testing.T) {
	from, to := center(2, 2), center(77, 31)
	s := newScene(t, 1, room(80, 40), to)
	for e := s.add(from, 5); s.state(e) == nav.Walking && s.Tick() < 1000; {
		s.Step()
	}
	if straight := to.Sub(from).Len() / speed * 60; float32(s.Tick()) > 1.02*straight {
		t.Errorf("it took %d ticks, and a straight line takes %v", s.Tick(), straight)
	}
}

func TestEachSizeTakesTheCheapestDoorThatItFits(t *testing.T) {
	m := drawn(`
		###############
		#......#......#
		#.............#
		#......#......#
		#....:::::....#
		#....:::::....#
		#......#......#
		#.............#
		#.............#
		###############`)
	s := newScene(t, 1, m, center(12, 3))
	rows := map[arche.Entity][2]int{s.add(center(2, 3), 7): {2, 2}, s.add(center(2, 3), 12): {7, 8}}
	for range 300 {
		s.Step()
		for e, want := range rows {
			if cell := grid.CellAt(s.at(e)); cell.X == 7 && (cell.Y < want[0] || cell.Y > want[1]) {
				t.Fatalf("a radius of %v passes at %v", s.radius(e), cell)
			}
		}
	}
	s.settle(1, nav.Arrived)
}

func TestAMapMayBeMovedAndScaled(t *testing.T) {
	m := room(20, 20)
	paint(&m, image.Rect(10, 0, 11, 15), wall)
	pose := sim.At(-7, 3)
	pose.Scale = geom.XYZ(1.0/32, 1.0/32, 1) // in metres
	cells := m.Grid(pose)
	goal := cells.Box(image.Pt(15, 5)).Center()
	s := newScene(t, 1, m, goal, collide.Systems()...)
	*arche.Edit[sim.Transform](s.World, s.level) = pose
	for i := range 30 {
		e := s.add(cells.Box(image.Pt(2+i%5, 2+i/5)).Center(), 0.2)
		arche.Edit[nav.Agent](s.World, e).Speed = 4
	}
	s.settle(20, nav.Arrived)
	if spread := s.spread(goal); spread > 1.6 {
		t.Errorf("they rest within %v of their packed radius", spread)
	}
}

func TestAnAgentWithNoGoalStopsOnceAndIsThenLeftAlone(t *testing.T) {
	for name, drop := range map[string]func(*scene){
		"cleared":   func(s *scene) { s.send(s.units, arche.Entity{}) },
		"despawned": func(s *scene) { s.Despawn(s.goal) },
	} {
		s := newScene(t, 1, room(40, 10), center(35, 5))
		e := s.add(center(2, 5), 5)
		s.run(10)
		drop(s)
		s.Step()
		if v := get[sim.Velocity](s, e).Linear; v != (geom.Vec3{}) || s.state(e) != nav.Idle {
			t.Errorf("%s: it is %v with a velocity of %v", name, s.state(e), v)
		}
		arche.Edit[sim.Velocity](s.World, e).Linear.Y = 3
		s.run(5)
		if get[sim.Velocity](s, e).Linear.Y != 3 {
			t.Errorf("%s: its velocity was overwritten", name)
		}
		s.send(s.units, s.newGoal(center(2, 2)))
		s.settle(2, nav.Arrived)
	}
}

func TestAGoalMayBeCopiedOrOverwritten(t *testing.T) {
	s := newScene(t, 2, room(30, 10), center(25, 5))
	first, second := s.add(center(2, 5), 5), s.add(center(2, 5), 5)
	s.settle(5, nav.Arrived)
	s.send(s.units[1:], s.Spawn(arche.With(sim.AtPoint(center(3, 3))), arche.With(*get[nav.Goal](s, s.goal))))
	s.settle(5, nav.Arrived)
	if way, _ := get[nav.Goal](s, s.goal).Directions(center(24, 5), 5); way.Cost != cellSize || s.at(second).Sub(center(3, 3)).Len() > 0.1 {
		t.Errorf("the first goal's way is %+v, and the copy led to %v", way, s.at(second))
	}
	s.Add(s.goal, arche.With(sim.AtPoint(center(9, 8))), arche.With(nav.Goal{Map: s.level}))
	s.settle(5, nav.Arrived)
	if s.at(first).Sub(center(9, 8)).Len() > 0.1 {
		t.Errorf("the new goal led to %v", s.at(first))
	}
}

func TestAGoalWorksOnlyForAgentsAndWithinItsBudget(t *testing.T) {
	s := newScene(t, 1, room(100, 100), center(90, 90))
	arche.Resource[nav.Budget](s.World).Cells = 500
	hasField := func() bool {
		_, ok := get[nav.Goal](s, s.goal).Directions(center(2, 2), 5)
		return ok
	}
	s.run(50)
	if hasField() {
		t.Error("it has a field before any agent")
	}
	e, ticks := s.add(center(2, 2), 5), 0
	for ; !hasField() && ticks < 100; ticks++ {
		if s.at(e) != center(2, 2) || ticks > 0 && !get[nav.Goal](s, s.goal).Busy() {
			t.Fatalf("after %d ticks there is no field, and the agent is at %v", ticks, s.at(e))
		}
		s.Step()
	}
	if ticks < 15 || ticks > 30 {
		t.Errorf("10,000 cells took %d ticks at 500 each", ticks)
	}
	s.Despawn(e)
	s.units = nil
	s.run(6 * 60)
	if hasField() {
		t.Error("it keeps a field that nobody uses")
	}
}

func TestMistakesAreNamedAndTheAgentStands(t *testing.T) {
	nan := float32(math.NaN())
	goal := func(s *scene) *nav.Goal { return arche.Edit[nav.Goal](s.World, s.goal) }
	for want, spoil := range map[string]func(*scene){
		"its Map is not an entity with a tile.Map": func(s *scene) { goal(s).Map = s.goal },
		"it has no sim.Transform":                  func(s *scene) { s.Remove(s.goal, arche.TypeOf[sim.Transform]()) },
		"is not finite":                            func(s *scene) { s.put(s.goal, geom.XY(nan, 0)) },
		"set a smaller Area":                       func(s *scene) { goal(s).Area = image.Rect(0, 0, 5000, 5000) },
		"more than 32 cells wide":                  func(s *scene) { s.Add(s.units[0], arche.With(collide.Circle(300))) },
		"lacks a sim.Transform or a sim.Velocity":  func(s *scene) { s.Remove(s.units[0], arche.TypeOf[sim.Velocity]()) },
		"the cells are 0 by 0":                     func(s *scene) { arche.Edit[sim.Transform](s.World, s.level).Scale = geom.Vec3{} },
		"has no nav.Goal":                          func(s *scene) { s.send(s.units, s.level) },
	} {
		s := newScene(t, 1, room(40, 10), center(35, 5))
		e := s.add(center(2, 5), 5)
		s.run(5)
		spoil(s)
		at := s.at(e)
		s.run(5)
		if s.at(e) != at || len(s.warnings) != 1 || !strings.Contains(s.warnings[0], want) {
			t.Errorf("the agent went from %v to %v with the warnings %q, want one with %q", at, s.at(e), s.warnings, want)
		}
	}
}

func TestAgentsInOddPlacesDoNoHarm(t *testing.T) {
	s := newScene(t, 1, room(20, 10), center(15, 5))
	inWall, outside := s.add(center(5, 0), 5), s.add(center(-30, 5), 5)
	s.add(geom.XY(float32(math.NaN()), 0), 5)
	s.add(geom.XY(1e30, -1e30), 5)
	backward := s.add(center(2, 2), 5)
	arche.Edit[nav.Agent](s.World, backward).Speed = -50
	s.run(600)
	if s.state(inWall) != nav.Arrived || s.state(outside) != nav.Arrived || s.at(backward) != center(2, 2) {
		t.Errorf("from a wall it is %v, from outside %v, and with a negative speed at %v", s.state(inWall), s.state(outside), s.at(backward))
	}
}

func TestAHordeSetsOffOverAFewTicks(t *testing.T) {
	s := newScene(t, 2, room(40, 10), center(35, 5))
	for range 9000 {
		s.add(center(2, 5), 5)
	}
	for tick := 1; tick <= 3; tick++ {
		s.Step()
		moving := 0
		for _, e := range s.units {
			if s.at(e) != center(2, 5) {
				moving++
			}
		}
		if moving != 3000*tick {
			t.Errorf("after %d ticks %d are moving", tick, moving)
		}
	}
}
