package tile_test

import (
	"fmt"
	"image"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/throng/sim"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/tile"
)

const (
	wall = 1 + iota
	mud
	river
	bridge
	ledge
	flower
)

func testSpec() tile.Spec {
	thin := []tile.Box{{Max: geom.Vec2{X: 1, Y: 0.25}}}
	return tile.Spec{
		CellSize: geom.Vec2{X: 16, Y: 16},
		Layers:   []tile.Layer{{Name: "ground"}, {Name: "things"}, {Name: "roofs", Decor: true}},
		Kinds: []tile.Kind{
			wall: tile.Solid(), mud: {Cost: 4}, river: {Cost: tile.Impassable}, bridge: {Cost: 2},
			ledge: {Boxes: thin, OneWay: true, Layer: 3},
		},
	}
}

func newMap(t testing.TB) tile.Map {
	m, err := tile.New(testSpec())
	if err != nil {
		t.Fatal(err)
	}
	return m
}

type place struct {
	layer int
	at    image.Point
}

// plainMap is the slow, obvious map.
type plainMap map[place]tile.Cell

func randomArea(r *rand.Rand) image.Rectangle {
	corner := []image.Point{{}, {}, {120, -130}, {-tile.Reach + 30, tile.Reach - 60}}[r.IntN(4)].Add(image.Pt(r.IntN(60)-30, r.IntN(60)-30))
	return image.Rectangle{corner, corner.Add(image.Pt(r.IntN(30), r.IntN(30)))}
}

func pointsIn(area image.Rectangle) (points []image.Point) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			points = append(points, image.Pt(x, y))
		}
	}
	return points
}

// scribble makes one random change to both maps.
func scribble(r *rand.Rand, m *tile.Map, plain plainMap) {
	layer, area, ids := r.IntN(3), randomArea(r), []int{1, 1, 2, 7, 1000}[r.IntN(5)]
	var cells []tile.Cell
	for _, at := range pointsIn(area) {
		cell := tile.Cell(r.IntN(ids))
		delete(plain, place{layer, at})
		if cell != 0 {
			cell |= tile.Cell(r.IntN(16)*r.IntN(2)) << 28
			plain[place{layer, at}] = cell
		}
		cells = append(cells, cell)
	}
	m.Write(layer, area, cells)
}

func (p plainMap) changes(old plainMap) map[place]bool {
	blocks := map[place]bool{}
	for _, cells := range []plainMap{p, old} {
		for c := range cells {
			if p[c] != old[c] {
				blocks[place{c.layer, image.Pt(c.at.X>>4, c.at.Y>>4)}] = true
			}
		}
	}
	return blocks
}

func (p plainMap) cost(at image.Point) uint8 {
	ground, thing := p[place{0, at}].ID(), p[place{1, at}].ID()
	if ground == wall || thing == wall {
		return tile.Impassable
	}
	for _, id := range []int{thing, ground} {
		if cost := map[int]uint8{mud: 4, river: tile.Impassable, bridge: 2}[id]; cost != 0 {
			return cost
		}
	}
	return 1
}

func changesOf(m, old tile.Map) (list []place) {
	for layer, at := range m.Changes(old) {
		list = append(list, place{layer, at})
	}
	return list
}

func reloaded(t *testing.T, m tile.Map) (loaded tile.Map) {
	data, err := m.AppendBinary(nil)
	if err == nil {
		err = loaded.UnmarshalBinary(data)
	}
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

func TestAMapAndItsOlderCopiesEqualPlainOnes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	m, plain := newMap(t), plainMap{}
	for step := range 150 {
		old, plainOld := m, maps.Clone(plain)
		scribble(r, &m, plain)
		layer, area := r.IntN(3), randomArea(r)
		points := pointsIn(area)
		cells, costs := slices.Repeat([]tile.Cell{9}, len(points)), make([]uint8, len(points))
		m.Read(layer, area, cells)
		m.Costs(area, costs)
		for i, at := range points {
			c := place{layer, at}
			if cells[i] != plain[c] || m.At(layer, at) != plain[c] || old.At(layer, at) != plainOld[c] || costs[i] != plain.cost(at) {
				t.Fatalf("step %d: cell %v reads %v and costs %d, want %v and %d", step, c, cells[i], costs[i], plain[c], plain.cost(at))
			}
		}
		got, want := changesOf(m, old), plain.changes(plainOld)
		if len(got) != len(want) || slices.ContainsFunc(got, func(p place) bool { return !want[p] }) {
			t.Fatalf("step %d: changed %v, want %v", step, got, want)
		}
		if same := len(want) == 0; (m == old) != same || (m.ImmutableDigest() == old.ImmutableDigest()) != same {
			t.Fatalf("step %d: %d blocks changed, but == or the digest says otherwise", step, len(want))
		}
		loaded := reloaded(t, m)
		if !slices.Equal(changesOf(loaded, old), got) || changesOf(loaded, m) != nil || loaded.ImmutableDigest() != m.ImmutableDigest() {
			t.Fatalf("step %d: the map differs once it is loaded", step)
		}
		var bounds image.Rectangle
		for c := range plain {
			bounds = bounds.Union(image.Rectangle{c.at, c.at.Add(image.Pt(1, 1))})
		}
		if m.Bounds() != bounds {
			t.Fatalf("step %d: the bounds are %v, want %v", step, m.Bounds(), bounds)
		}
	}
}

func TestTheDigestFollowsTheContentsAlone(t *testing.T) {
	with := func(layer, x, y int) tile.Map {
		m := newMap(t)
		m.Set(layer, image.Pt(x, y), wall)
		return m
	}
	undone := with(0, 0, 0)
	undone.Set(0, image.Pt(0, 0), 0)
	if undone.ImmutableDigest() != newMap(t).ImmutableDigest() || changesOf(undone, tile.Map{}) != nil {
		t.Error("a change that was undone has left a trace")
	}
	spec := testSpec()
	spec.Kinds[mud].Cost++
	other, _ := tile.New(spec)
	seen := map[uint64]bool{}
	for i, m := range []tile.Map{{}, undone, other, with(0, 0, 0), with(1, 0, 0), with(0, 16, 0), with(0, 0, 16), with(0, 1, 0)} {
		if seen[m.ImmutableDigest()] {
			t.Errorf("map %d has the digest of an earlier one", i)
		}
		seen[m.ImmutableDigest()] = true
	}
}

func TestAnotherSpecChangesEveryBlock(t *testing.T) {
	spec := testSpec()
	spec.Kinds[wall] = tile.Kind{}
	old := newMap(t)
	m, _ := tile.New(spec)
	old.Set(0, image.Pt(0, 0), wall)
	m.Set(0, image.Pt(0, 0), wall)
	old.Set(2, image.Pt(-1, 40), wall)
	if got, want := changesOf(m, old), []place{{0, image.Pt(0, 0)}, {2, image.Pt(-1, 2)}}; !slices.Equal(got, want) {
		t.Errorf("changed %v, want %v", got, want)
	}
}

func TestACellHoldsItsTopLeftCornerAndNotItsNeighbours(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 5000 {
		g := newMap(t).Grid(sim.At(r.Float32()*2000-1000, r.Float32()*50).Scaled(0.1+r.Float32(), -0.1-r.Float32()))
		at := image.Pt(r.IntN(4000)-2000, r.IntN(4000)-2000)
		if box := g.Box(at); g.CellAt(box.Min) != at || g.CellAt(box.Center()) != at || g.CellAt(box.Max) != at.Add(image.Pt(1, 1)) {
			t.Fatalf("in %+v, cell %v is %v, whose corners are in %v and %v", g, at, box, g.CellAt(box.Min), g.CellAt(box.Max))
		}
	}
	if got := (tile.Grid{}).CellAt(geom.XY(0, 1)); got != image.Pt(-tile.Reach-1, tile.Reach) {
		t.Errorf("a grid of no size gives the cell %v", got)
	}
}

func TestTransposeAndFlipXTurnABoxClockwise(t *testing.T) {
	topLeft := tile.Box{Max: geom.Vec2{X: 0.5, Y: 0.25}}
	want := tile.Box{Min: geom.Vec2{X: 0.75}, Max: geom.Vec2{X: 1, Y: 0.5}}
	if got := topLeft.Flipped(wall | tile.Transpose | tile.FlipX); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestABadSpecIsRefusedWithTheCause(t *testing.T) {
	for want, spoil := range map[string]func(*tile.Spec){
		"cell size is 0 by 16": func(s *tile.Spec) { s.CellSize.X = 0 },
		"has 0 layers":         func(s *tile.Spec) { s.Layers = nil },
		"id 0 is no tile":      func(s *tile.Spec) { s.Kinds[0] = tile.Solid() },
		"kind 2: its Layer":    func(s *tile.Spec) { s.Kinds[mud].Layer = 32 },
		"layer 1: kind 0 is":   func(s *tile.Spec) { s.Layers[1].Kinds = []tile.Kind{tile.Solid()} },
		"kind 1: its box":      func(s *tile.Spec) { s.Kinds[wall].Boxes[0].Max.X = 16 },
		"17 boxes":             func(s *tile.Spec) { s.Kinds[wall].Boxes = slices.Repeat(tile.Solid().Boxes, 17) },
	} {
		spec := testSpec()
		spoil(&spec)
		if _, err := tile.New(spec); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestABadWriteSaysWhatToDo(t *testing.T) {
	for want, write := range map[string]func(*tile.Map){
		"list it in the Spec": func(m *tile.Map) { m.Set(3, image.Pt(0, 0), wall) },
		"out of reach":        func(m *tile.Map) { m.Set(0, image.Pt(tile.Reach, 0), wall) },
		"the slice has 3":     func(m *tile.Map) { m.Write(0, image.Rect(0, 0, 2, 2), make([]tile.Cell, 3)) },
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("got %q, want %q", got, want)
				}
			}()
			m := newMap(t)
			write(&m)
		}()
	}
}
