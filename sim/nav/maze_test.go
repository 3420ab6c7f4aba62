package nav_test

import (
	"image"
	"math/rand/v2"
	"testing"

	"example.com/throng/internal/testenv"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/nav"
	"example.com/throng/sim/tile"
)

// A maze is a square of rooms between two halls. Wide doors join the rooms into a tree, and some other
// walls have a gap that only small units fit through. Two gates lead to the second hall.
type maze struct {
	m     tile.Map
	start image.Rectangle
	gates [2]image.Rectangle
	goal  geom.Vec3
}

func newMaze(seed uint64, rooms, hall int) maze {
	const pitch, wide = 14, 4
	rng, side := rand.New(rand.NewPCG(seed, 7)), rooms*pitch+1
	z := maze{m: room(2*hall+side+hall/2, side), start: image.Rect(1, 1, hall, side-1)}
	for i := range rooms + 1 {
		paint(&z.m, image.Rect(hall+i*pitch, 0, hall+i*pitch+1, side), wall)
		paint(&z.m, image.Rect(hall, i*pitch, hall+side, i*pitch+1), wall)
	}
	open := func(a, b image.Point, width int) image.Rectangle {
		corner, along := image.Pt(hall+max(a.X, b.X)*pitch, max(a.Y, b.Y)*pitch), 1+rng.IntN(pitch-width)
		door := image.Rect(0, along, 1, along+width)
		if a.X == b.X {
			door = image.Rect(along, 0, along+width, 1)
		}
		paint(&z.m, door.Add(corner), floor)
		return door.Add(corner)
	}
	seen := map[image.Point]bool{}
	var carve func(at image.Point)
	carve = func(at image.Point) {
		seen[at] = true
		for _, i := range rng.Perm(4) {
			next := at.Add([]image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}[i])
			switch {
			case !next.In(image.Rect(0, 0, rooms, rooms)):
			case !seen[next]:
				open(at, next, wide)
				carve(next)
			case rng.IntN(8) == 0:
				open(at, next, 1)
			}
		}
	}
	carve(image.Point{})
	open(image.Pt(-1, 0), image.Pt(0, 0), wide)
	for i, y := range []int{0, rooms - 1} {
		z.gates[i] = open(image.Pt(rooms-1, y), image.Pt(rooms, y), wide)
	}
	z.goal = center(hall+side+hall*3/4, side/2)
	return z
}

// busierGate returns the gate that has more units in it, and how many.
func (z *maze) busierGate(s *scene) (gate image.Rectangle, most int) {
	for _, g := range z.gates {
		n := 0
		for _, e := range s.units {
			if grid.CellAt(s.at(e)).In(g) {
				n++
			}
		}
		if n > most {
			gate, most = g, n
		}
	}
	return gate, most
}

func crossMaze(t *testing.T, z maze, units, seconds int, shut bool) {
	s := newCrowd(t, z.m, z.goal)
	s.muster(units, z.start, 5, 9)
	for shut {
		s.run(10)
		if s.Tick() > int64(60*seconds) {
			t.Fatal("no gate was ever busy")
		}
		if gate, n := z.busierGate(s); n >= 2 && s.count(nav.Arrived) > units/10 {
			s.paint(gate, wall) // on those who are in it
			shut = false
		}
	}
	s.settle(seconds, nav.Arrived)
	t.Logf("all were at rest after %d s, within %.2f of their packed radius", s.Tick()/60, s.spread(z.goal))
	if spread := s.spread(z.goal); spread > 1.5 {
		t.Errorf("the farthest is at %v of the packed radius", spread)
	}
	s.expectStill()
}

func TestUnitsOfTwoSizesCrossAMazeWhileADoorShuts(t *testing.T) {
	crossMaze(t, newMaze(1, 2, 24), 200, 90, true)
}

func TestFourThousandUnitsCrossAMaze(t *testing.T) {
	testenv.Long(t)
	t.Run("open", func(t *testing.T) { crossMaze(t, newMaze(2, 6, 60), 4000, 450, false) })
	t.Run("shut", func(t *testing.T) { crossMaze(t, newMaze(2, 6, 60), 4000, 450, true) })
}
