package nav_test

import (
	"image"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/throng/sim/geom"
	"example.com/throng/sim/nav"
	"example.com/throng/sim/tile"
)

func TestAPathAndAFieldAgreeOnTheCost(t *testing.T) {
	var finder nav.Finder
	for seed := range uint64(20) {
		m, radius := rubble(seed, 30, 0.2), []float32{5, 12}[seed%2]
		s := newScene(t, 1, m, center(26, 26))
		s.add(center(2, 2), radius)
		s.Step()
		way, ok := get[nav.Goal](s, s.goal).Directions(center(2, 2), radius)
		path, err := finder.Find(m, grid, center(2, 2), center(26, 26), radius)
		if !ok || err != nil || way.Cost != path.Cost || way.Reaches != path.Reaches {
			t.Errorf("seed %d: the field gives %+v, %v, and the finder %+v, %v", seed, way, ok, path, err)
		}
		for i, to := range path.Waypoints[1:] {
			if !nav.LineOfSight(m, grid, path.Waypoints[i], to, radius-0.1) {
				t.Errorf("seed %d: leg %d of %v is blocked", seed, i, path.Waypoints)
			}
		}
	}
}

func TestAFinderNamesWhatItCannotDo(t *testing.T) {
	m, nowhere := room(9, 9), geom.XY(float32(math.Inf(1)), 0)
	for _, c := range []struct {
		m      tile.Map
		area   image.Rectangle
		to     geom.Vec3
		radius float32
		want   string
	}{
		{m: m, to: nowhere, want: "must be finite"},
		{m: m, radius: -1, want: "the radius 0 or more"},
		{m: m, radius: 1e9, want: "more than 32 cells wide"},
		{want: "has no cells"},
		{m: m, area: image.Rect(0, 0, 9000, 9000), want: "set a smaller Area"},
		{m: m, area: image.Rect(0, 0, math.MaxInt32, 1), want: "beyond tile.Reach"},
	} {
		finder := nav.Finder{Area: c.area}
		if _, err := finder.Find(c.m, grid, center(2, 2), c.to, c.radius); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want an error with %q", err, c.want)
		}
	}
}

// deepest returns how far a square reaches into any wall on its way along a line, or less than 0 if it
// keeps clear. It tries many points.
func deepest(m tile.Map, from, to geom.Vec3, half float32) float32 {
	const steps = 400
	worst := float32(-1)
	for i := range steps + 1 {
		at := from.Lerp(to, float32(i)/steps)
		for j := range 9 {
			cell := grid.CellAt(at).Add(image.Pt(j%3-1, j/3-1))
			if c := m.At(0, cell); c == wall || c == water {
				off := grid.Box(cell).Center().Sub(at).Abs()
				worst = max(worst, half+cellSize/2-max(off.X, off.Y))
			}
		}
	}
	return worst
}

func TestLineOfSightEqualsTryingEveryPoint(t *testing.T) {
	m, rng, seen := rubble(1, 90, 0.1), rand.New(rand.NewPCG(1, 1)), map[bool]int{}
	for i := range 600 {
		from := geom.XY(rng.Float32(), rng.Float32()).Scale(100 * cellSize).Sub(geom.XY(80, 80))
		to, radius := from.Add(geom.XY(rng.Float32()-0.5, rng.Float32()-0.5).Scale(240)), []float32{0, 4, 13}[i%3]
		depth, got := deepest(m, from, to, radius), nav.LineOfSight(m, grid, from, to, radius)
		if geom.Abs(depth) > 0.3 && got != (depth < 0) { // the points are up to 0.3 apart on each axis
			t.Errorf("from %v to %v at a radius of %v: got %v, with a depth of %v", from, to, radius, got, depth)
		}
		seen[got]++
	}
	if seen[true] < 150 || seen[false] < 150 {
		t.Errorf("%v is no fair mix", seen)
	}
}

func TestNothingSeesBetweenWallsThatMeetAtACornerOrToNowhere(t *testing.T) {
	m := drawn(".# #.")
	for _, to := range []geom.Vec3{center(1, 1), geom.XY(-1e20, 0), geom.XY(float32(math.NaN()), 0)} {
		if nav.LineOfSight(m, grid, center(0, 0), to, 0) {
			t.Errorf("%v is in sight", to)
		}
	}
}
