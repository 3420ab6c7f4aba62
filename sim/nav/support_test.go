package nav_test

import (
	"image"
	"strings"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/nav"
	"example.com/throng/sim/tile"
)

const (
	cellSize = 16
	speed    = 120
)

// The tiles of the tests' maps.
const (
	floor tile.Cell = iota + 1
	wall
	mud
	water
)

var grid = tile.Grid{CellSize: geom.Vec2{X: cellSize, Y: cellSize}}

func center(x, y int) geom.Vec3 { return grid.Box(image.Pt(x, y)).Center() }

// room returns a map of floor with a wall round it.
func room(width, height int) tile.Map {
	m, err := tile.New(tile.Spec{
		CellSize: grid.CellSize, Layers: make([]tile.Layer, 1),
		Kinds: []tile.Kind{floor: {}, wall: tile.Solid(), mud: {Cost: 9}, water: {Cost: tile.Impassable}},
	})
	if err != nil {
		panic(err)
	}
	paint(&m, image.Rect(0, 0, width, height), wall)
	paint(&m, image.Rect(1, 1, width-1, height-1), floor)
	return m
}

func paint(m *tile.Map, area image.Rectangle, c tile.Cell) {
	cells := make([]tile.Cell, area.Dx()*area.Dy())
	for i := range cells {
		cells[i] = c
	}
	m.Write(0, area, cells)
}

// drawn returns a map from rows of '.' for floor, '#' for wall, ':' for mud and '~' for water.
func drawn(picture string) tile.Map {
	rows := strings.Fields(picture)
	m := room(len(rows[0]), len(rows))
	for y, row := range rows {
		for x, c := range row {
			m.Set(0, image.Pt(x, y), floor+tile.Cell(strings.IndexRune(".#:~", c)))
		}
	}
	return m
}

// A scene is a world with one map and one goal.
type scene struct {
	*arche.World
	t           testing.TB
	level, goal arche.Entity
	units       []arche.Entity
	warnings    []string
}

// newScene has navigation and motion, and any other systems that are given.
func newScene(t testing.TB, workers int, m tile.Map, goal geom.Vec3, systems ...arche.System) *scene {
	s := &scene{t: t}
	s.World = arche.NewWorld(arche.Config{Workers: workers, Warn: func(err error) { s.warnings = append(s.warnings, err.Error()) }})
	t.Cleanup(s.Close)
	if err := s.AddSystems(append(systems, nav.System(), sim.MotionSystem())...); err != nil {
		t.Fatal(err)
	}
	s.level = s.Spawn(arche.With(sim.At(0, 0)), arche.With(m))
	s.goal = s.Spawn(arche.With(sim.AtPoint(goal)), arche.With(nav.Goal{Map: s.level}))
	return s
}

// newCrowd is newScene with collision, for the tests that take too long for a short run.
func newCrowd(t testing.TB, m tile.Map, goal geom.Vec3) *scene {
	if testing.Short() {
		t.Skip("a crowd's behaviour takes many ticks")
	}
	return newScene(t, 1, m, goal, collide.Systems()...)
}

func (s *scene) add(at geom.Vec3, radius float32) arche.Entity {
	e := s.Spawn(arche.With(sim.AtPoint(at)), arche.With(sim.Velocity{}), arche.With(sim.RigidBody{Mass: 1}),
		arche.With(collide.Circle(radius)), arche.With(nav.Agent{Goal: s.goal, Speed: speed}))
	s.units = append(s.units, e)
	return e
}

// muster adds n units in rows as wide as an area, from its top down. Every fourth has the second radius.
func (s *scene) muster(n int, area image.Rectangle, radius, second float32) {
	pitch := radius + second + 1
	across := int(float32(area.Dx()*cellSize)/pitch) &^ 1
	for i := range n {
		x, y, r := i%across, i/across, radius
		if x%2 == 0 && y%2 == 0 {
			r = second
		}
		s.add(grid.Box(area.Min).Min.Add(geom.XY(float32(x)+0.7, float32(y)+0.7).Scale(pitch)), r)
	}
}

func get[T any](s *scene, e arche.Entity) *T {
	v, _ := arche.Get[T](s.World, e)
	return &v
}

func (s *scene) at(e arche.Entity) geom.Vec3    { return get[sim.Transform](s, e).Position }
func (s *scene) radius(e arche.Entity) float32  { return get[collide.Collider](s, e).Size.X / 2 }
func (s *scene) state(e arche.Entity) nav.State { return get[nav.Agent](s, e).State() }
func (s *scene) terrain() tile.Map              { return *get[tile.Map](s, s.level) }
func (s *scene) put(e arche.Entity, at geom.Vec3) {
	arche.Edit[sim.Transform](s.World, e).Position = at
}

func (s *scene) paint(area image.Rectangle, c tile.Cell) {
	paint(arche.Edit[tile.Map](s.World, s.level), area, c)
}

func (s *scene) count(state nav.State) (n int) {
	for _, e := range s.units {
		if s.state(e) == state {
			n++
		}
	}
	return n
}

func (s *scene) run(ticks int) {
	for range ticks {
		s.Step()
	}
}

// settle runs until no unit is walking, and fails unless that is in time and leaves all in the given state.
func (s *scene) settle(seconds int, want nav.State) {
	s.t.Helper()
	for range seconds {
		s.run(60)
		if s.count(nav.Walking) == 0 {
			break
		}
	}
	if n := s.count(want); n != len(s.units) {
		s.t.Fatalf("at tick %d, %d of %d units are %v and %d are walking", s.Tick(), n, len(s.units), want, s.count(nav.Walking))
	}
}

// spread returns how far the farthest unit is from a point, in radii of the disc that they would pack into.
func (s *scene) spread(around geom.Vec3) float32 {
	var far, area float32
	for _, e := range s.units {
		far, area = max(far, s.at(e).Sub(around).Len()), area+s.radius(e)*s.radius(e)
	}
	return far / geom.Sqrt(area/0.9)
}

// intrusion returns how far a unit reaches into any cell that cannot be walked.
func (s *scene) intrusion(e arche.Entity) (worst float32) {
	at, radius, m := s.at(e), s.radius(e), s.terrain()
	for i := range 25 {
		cell := grid.CellAt(at).Add(image.Pt(i%5-2, i/5-2))
		if c := m.At(0, cell); c == wall || c == water {
			box := grid.Box(cell)
			worst = max(worst, radius-at.Max(box.Min).Min(box.Max).Sub(at).Len())
		}
	}
	return worst
}

// expectStill fails if any unit sets off again or lies in a wall, or unless two seconds soon pass in which
// none moves by a quarter of a step. Until then collision is easing the overlaps, longer in a larger crowd.
func (s *scene) expectStill() {
	s.t.Helper()
	places, moved := make([]geom.Vec3, len(s.units)), float32(0)
	for range 15 {
		for i, e := range s.units {
			places[i] = s.at(e)
		}
		s.run(120)
		moved = 0
		for i, e := range s.units {
			if s.state(e) == nav.Walking || s.intrusion(e) > 1 {
				s.t.Fatalf("unit %d is %v at %v, and %v into a wall", i, s.state(e), s.at(e), s.intrusion(e))
			}
			moved = max(moved, s.at(e).Sub(places[i]).Len())
		}
		if moved < 0.5 {
			s.t.Logf("at %d s none has moved by more than %.2f in two", s.Tick()/60, moved)
			return
		}
	}
	s.t.Fatalf("after half a minute at rest, a unit still moves by %v in two seconds", moved)
}
