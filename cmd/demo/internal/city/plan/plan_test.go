package plan

import (
	"testing"

	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

func TestACityHasAboutTheBlocksAskedForInSixteens(t *testing.T) {
	for _, want := range []int{32, 100, 1000, 5000, 50_000} {
		if got := New(want, 1).Blocks(); got%16 != 0 || abs(got-want) > want/8 {
			t.Errorf("asked for %d blocks, got %d", want, got)
		}
	}
}

func TestLinesRunOverExactlyTheBlocksThatHaveTheirTrack(t *testing.T) {
	for _, blocks := range []int{0, 100, 240, 1000} {
		p, crossed := New(blocks, 1), map[[2]int]int{}
		for line := range p.Lines() {
			path, stations := sim.Path{Waypoints: p.Line(line).Waypoints(), Closed: true}, false
			path.Build()
			for distance := float32(5); distance < path.Length(); distance += 10 {
				at, _ := path.At(distance)
				b := p.Block(Cell(at))
				crossed[[2]int{b.Column, b.Row}], stations = line, stations || b.Track.Station
			}
			if !stations {
				t.Errorf("line %d of %+v has no station", line, p)
			}
		}
		if !p.Block(Cell(p.CentralStation())).Track.Station {
			t.Errorf("%+v has no station at %v", p, p.CentralStation())
		}
		for i := range p.Blocks() {
			b := p.Block(i%p.Columns, i/p.Columns)
			if line, ok := crossed[[2]int{b.Column, b.Row}]; ok != b.Track.Present() || line != b.Track.Line {
				t.Fatalf("%+v: block %d, %d has track %+v; crossed: %v, by line %d", p, b.Column, b.Row, b.Track, ok, line)
			}
		}
	}
}

func TestCrossingStreetsAreNeverGreenWithinSecondsOfEachOther(t *testing.T) {
	across, down := Signal{3, 2, true}, Signal{3, 2, false}
	greens := 0
	for tick := range int64(3000) {
		if across.Green(tick) {
			greens++
			if down.Green(tick) || down.Green(tick+150) {
				t.Fatalf("both are green about tick %d", tick)
			}
		}
	}
	if greens < 900 {
		t.Errorf("it was green for only %d ticks of 3000", greens)
	}
}

func TestTheSignalAheadIsAtTheNextJunction(t *testing.T) {
	p := New(32, 1)
	for _, c := range []struct {
		at, heading geom.Vec3
		signal      Signal
		distance    float32
	}{
		{geom.XY(100, 81.7), geom.XY(1, 0), Signal{2, 1, true}, 48},
		{geom.XY(100, 78.3), geom.XY(-1, 0), Signal{1, 1, true}, 8},
		{geom.XY(78.3, -30), geom.XY(0, 1), Signal{1, 0, false}, 18},
		{geom.XY(81.7, 85), geom.XY(0.1, -1), Signal{1, 1, false}, -7},
	} {
		if signal, distance, found := p.SignalAhead(c.at, c.heading); !found || signal != c.signal || distance != c.distance {
			t.Errorf("%+v: got %v in %v m, found %v", c, signal, distance, found)
		}
	}
	if _, _, found := p.SignalAhead(geom.XY(-5, 78.3), geom.XY(-1, 0)); found {
		t.Error("a car that is leaving town has a signal ahead")
	}
}
