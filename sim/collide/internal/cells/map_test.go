package cells

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/throng/sim/geom"
	"example.com/throng/sim/tile"
)

func TestNoCellTouchesABoxThatIsSurelyClear(t *testing.T) {
	r, size := rand.New(rand.NewPCG(1, 2)), geom.Vec2{X: 16, Y: 10}
	tiles, err := tile.New(tile.Spec{CellSize: size, Layers: []tile.Layer{{}}, Kinds: []tile.Kind{{}, tile.Solid()}})
	if err != nil {
		t.Fatal(err)
	}
	m := Map{placement: placement{grid: tile.Grid{Origin: geom.XY(-3.3, 7.1), CellSize: size}}}
	var solid []geom.Box
	for range 300 {
		at := image.Pt(r.IntN(300)-150, r.IntN(40)-20)
		tiles.Set(0, at, 1)
		solid = append(solid, m.grid.Box(at))
	}
	m.setTiles(tiles, func(geom.Box) {})
	m.measure()

	cleared := 0
	side := func() float32 { return float32(math.Exp2(13 * r.Float64() * r.Float64())) }
	for range 5000 {
		box := geom.BoxAt(geom.XY(5000*r.Float32()-2500, 500*r.Float32()-250), geom.XY(side(), side()))
		if !m.SurelyClear(&box) {
			continue
		}
		cleared++
		if slices.ContainsFunc(solid, box.Overlaps) {
			t.Fatalf("a cell touches %v", box)
		}
	}
	if cleared < 2500 {
		t.Errorf("only %d boxes were found clear", cleared)
	}
}
