package tilemap_test

import (
	"cmp"
	"image"
	"math"
	"slices"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/tilemap"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/tile"
)

// A wanted quad is given by where the top left, top right and bottom left corners of its image go.
type wanted struct {
	corners [3]geom.Vec2
	row     geom.Vec2 // the middle of its cell, which decides the order
	fill    gpu.Fill
	tint    gpu.Color
}

func (w *wanted) is(q gpu.Quad) bool {
	got := [...]geom.Vec2{corner(q, -1, -1), corner(q, 1, -1), corner(q, -1, 1)}
	for i := range got {
		if !(got[i].Sub(w.corners[i]).Len() < 0.01) {
			return false
		}
	}
	return q.Fill == w.fill && q.Tint == w.tint
}

func (w *wanted) meets(view gpu.Rect, margin float32) bool {
	fourth := w.corners[1].Add(w.corners[2]).Sub(w.corners[0])
	low, high := fourth, fourth
	for _, c := range w.corners {
		low, high = low.Min(c), high.Max(c)
	}
	return high.X > view.X-margin && high.Y > view.Y-margin && low.X < view.X+view.Width+margin && low.Y < view.Y+view.Height+margin
}

// middleOf lays cells out as Tiled's manual describes.
func middleOf(g tilemap.Layout, cell image.Point, size geom.Vec2) geom.Vec2 {
	x, y, side := float32(cell.X), float32(cell.Y), float32(0)
	if g.Orientation == tilemap.Hexagonal {
		side = g.Side
	}
	shifted := func(index int) float32 {
		if index%2 == 0 == g.ShiftEven {
			return 0.5
		}
		return 0
	}
	corner := xy(x*size.X, y*size.Y)
	switch {
	case g.Orientation == tilemap.Orthogonal:
	case g.Orientation == tilemap.Isometric:
		corner = xy((x-y)*size.X/2, (x+y)*size.Y/2)
	case g.ShiftColumns:
		corner = xy(x*(size.X+side)/2, (y+shifted(cell.X))*size.Y)
	default:
		corner = xy((x+shifted(cell.Y))*size.X, y*(size.Y+side)/2)
	}
	return corner.Add(size.Scale(0.5))
}

// cornersOf measures from the bottom left corner of the cell.
func cornersOf(c tile.Cell, size geom.Vec2, hexagonal bool) (corners [3]geom.Vec2) {
	for i, p := range [...]geom.Vec2{xy(-1, -1), xy(1, -1), xy(-1, 1)} {
		p, box := p.Mul(size).Scale(0.5), size
		if c&tile.Transpose != 0 && !hexagonal {
			p, box = xy(p.Y, p.X), xy(size.Y, size.X)
		}
		if c&tile.FlipX != 0 {
			p.X = -p.X
		}
		if c&tile.FlipY != 0 {
			p.Y = -p.Y
		}
		if c&tile.Transpose != 0 && hexagonal {
			p = p.Turned(math.Pi / 3)
		}
		if c&tile.Turn120 != 0 && hexagonal {
			p = p.Turned(2 * math.Pi / 3)
		}
		corners[i] = p.Add(xy(box.X/2, -box.Y/2))
	}
	return corners
}

func randomGrid(r *arche.Rand) tilemap.Layout {
	coin := func() bool { return r.IntN(2) == 0 }
	return tilemap.Layout{Orientation: tilemap.Orientation(r.IntN(4)), RightToLeft: coin(), BottomUp: coin(), ShiftColumns: coin(), ShiftEven: coin(), Side: 6}
}

func TestMapsAreDrawnAsEveryCellInTurnWouldBe(t *testing.T) {
	area, size, drawn := image.Rect(-20, -18, 19, 21), xy(16, 12), 0
	for seed := range uint64(120) {
		s, r := newScene(t), arche.NewRand(seed)
		set := s.sixteen()
		tall := tilemap.Sheet{First: 20, Image: s.Name("sheet"), Tile: gpu.Crop{X: 3, Y: 5, Width: 10, Height: 40}, Offset: xy(-7, 3), Tint: gpu.RGB(255, 0, 128)}
		tallTint := gpu.RGBA(200, 0, 128, 200)
		if seed%3 == 0 {
			tall.Tint, tallTint = gpu.Color{}, gpu.RGBA(200, 255, 255, 200)
		}
		set.Sheets = append(set.Sheets, tall)
		m := s.filled(size, 1, area, func() tile.Cell { return tile.Cell(r.IntN(23)) | tile.Cell(r.IntN(16)*r.IntN(2))<<28 })
		layer := tilemap.Layer{Blend: gpu.Blend(r.IntN(3)), Tint: gpu.RGBA(200, 255, 255, 200), YSort: seed%5 == 0}
		layer.Parallax = tilemap.Parallax{Drift: xy(0.25, 0.5).Scale(float32(r.IntN(2))), Origin: xy(30, -10)}
		g, scale := randomGrid(&r), [...]float32{1, 1, 0.7, 2}[r.IntN(4)]
		g.BottomUp = g.BottomUp && !layer.YSort
		at := sim.At(r.Range(-50, 50), r.Range(-50, 50)).Scaled(scale, -scale)
		s.Spawn(arche.With(at), arche.With(m), arche.With(set), arche.With(tilemap.Look{Grid: g, Layers: []tilemap.Layer{layer}}))
		s.view.Center, s.view.Zoom = xy(r.Range(-200, 200), r.Range(-150, 150)), r.Range(0.4, 3)
		quads := s.draw()
		origin := at.Position.Vec2().Add(s.view.Center.Sub(layer.Parallax.Origin).Mul(layer.Parallax.Drift))

		var all []wanted
		for i := range area.Dx() * area.Dy() {
			cell := area.Min.Add(image.Pt(i%area.Dx(), i/area.Dx()))
			c, own, offset := m.At(0, cell), xy(16, 16), geom.Vec2{}
			w := wanted{row: middleOf(g, cell, size), tint: layer.Tint}
			switch id := c.ID(); {
			case id == 20:
				own, offset, w.fill, w.tint = xy(10, 40), tall.Offset, s.fillOf(3, 5, 10, 40, layer.Blend), tallTint
			case id >= 1 && id <= 16:
				w.fill = s.fillOf((id-1)%4*16, (id-1)/4*16, 16, 16, layer.Blend)
			default:
				continue
			}
			for k, p := range cornersOf(c, own, g.Orientation == tilemap.Hexagonal) {
				w.corners[k] = p.Add(offset).Add(w.row).Add(xy(-size.X/2, size.Y/2)).Scale(scale).Add(origin)
			}
			all = append(all, w)
		}
		drawn += len(quads)
		compare(t, seed, quads, inDrawOrder(all, g), s.view.Bounds(), 100*scale)
	}
	if drawn < 10_000 {
		t.Errorf("only %d quads were compared", drawn)
	}
}

func inDrawOrder(all []wanted, g tilemap.Layout) []wanted {
	way := xy(1, 1)
	if g.Orientation == tilemap.Orthogonal && g.RightToLeft {
		way.X = -1
	}
	if g.Orientation == tilemap.Orthogonal && g.BottomUp {
		way.Y = -1
	}
	slices.SortFunc(all, func(a, b wanted) int {
		p, q := a.row.Mul(way), b.row.Mul(way)
		return cmp.Or(cmp.Compare(p.Y, q.Y), cmp.Compare(p.X, q.X))
	})
	return all
}

// compare lets tiles that are within a margin of the view be drawn or not.
func compare(t *testing.T, seed uint64, quads []gpu.Quad, all []wanted, view gpu.Rect, margin float32) {
	for _, w := range all {
		switch {
		case len(quads) > 0 && w.is(quads[0]) && w.meets(view, margin):
			quads = quads[1:]
		case w.meets(view, -0.01):
			t.Fatalf("seed %d: %+v is in view, but the next quad is %+v", seed, w, quads[:min(len(quads), 1)])
		}
	}
	if len(quads) > 0 {
		t.Fatalf("seed %d: %+v should not be drawn", seed, quads[0])
	}
}

func TestAPointIsInTheCellWhoseShapeHoldsIt(t *testing.T) {
	r, size := arche.NewRand(1), xy(16, 12)
	for range 4000 {
		g, cell := randomGrid(&r), image.Pt(r.IntN(40)-20, r.IntN(40)-20)
		if got, want := g.Center(cell, size), middleOf(g, cell, size); got != want {
			t.Fatalf("%+v: the middle of %v is %v, want %v", g, cell, got, want)
		}
		// Anywhere in the diamond that every shape holds.
		u, v := r.Range(-0.49, 0.49), r.Range(-0.49, 0.49)
		p := middleOf(g, cell, size).Add(xy(u+v, u-v).Mul(size).Scale(0.5))
		if got := g.CellAt(p, size); got != cell {
			t.Fatalf("%+v: %v is in %v, want %v", g, p, got, cell)
		}
	}
}
