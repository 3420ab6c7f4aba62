package tilemap_test

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/gpu/tilemap"
	"example.com/throng/internal/memtest"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/tile"
)

func TestOnlyTheCellsInViewAreDrawnAndASteadyFrameAllocatesNothing(t *testing.T) {
	s := newScene(t)
	s.spawn(image.Rect(-200, -200, 200, 200), tilemap.Layer{}, tilemap.Layer{Hidden: true}, tilemap.Layer{YSort: true})
	s.Spawn(arche.With(sim.At(0, 0)), arche.With(s.sixteen()), arche.With(tilemap.Stamp{Cell: 2, RepeatX: true}))
	s.view.Center = xy(3, 3)
	if got, want := len(s.draw()), 2*11*8+11; got != want {
		t.Errorf("%d quads are drawn, want %d", got, want)
	}
	pan := func() {
		for i := range 40 {
			s.view.Center = xy(float32(i)*7, float32(i))
			s.draw()
		}
	}
	pan()
	memtest.None(t, pan)
}

func TestNeighboursShareTheirEdgesAtAnyPlaceAndScale(t *testing.T) {
	r := arche.NewRand(3)
	for range 100 {
		s := newScene(t)
		const side = 12
		e, scale := s.spawn(image.Rect(0, 0, side, side)), [...]float32{1, r.Range(0.1, 3)}[r.IntN(2)]
		at := xy(r.Range(-1, 1), r.Range(-1, 1)).Scale([...]float32{100, 100_000}[r.IntN(2)])
		arche.Edit[tile.Map](s.World, e).Set(0, image.Pt(5, 5), 1|tile.FlipY)
		s.Add(e, arche.With(sim.At(at.X, at.Y).Scaled(scale, scale)))
		s.view.Center, s.view.Zoom = at, 0.2/scale
		quads := s.draw()
		if len(quads) != side*side {
			t.Fatalf("%d quads are drawn", len(quads))
		}
		for i, q := range quads {
			if i%side > 0 && corner(q, -1, 0).X != corner(quads[i-1], 1, 0).X {
				t.Fatalf("%+v does not meet %+v", q, quads[i-1])
			}
			// The height goes through the aspect, which rounds it by a part in millions.
			height := func(q gpu.Quad) float32 { return geom.Abs(q.Right.X * q.Aspect) }
			if i >= side && geom.Abs(q.Center.Y-quads[i-side].Center.Y-height(q)-height(quads[i-side])) > 4e-6*scale {
				t.Fatalf("%+v does not meet %+v", q, quads[i-side])
			}
		}
	}
}

func TestRowsOfCellsAndStampsSortAmongSprites(t *testing.T) {
	s := newScene(t)
	s.spawn(image.Rect(0, 0, 1, 3), tilemap.Layer{Order: 1, YSort: true}, tilemap.Layer{Order: -1}, tilemap.Layer{Order: 2})
	sorted := arche.With(gpu.Order{Layer: 1, YSort: true})
	s.Spawn(arche.With(sim.At(0, 19)), arche.With(gpu.Sprite{Image: s.Name(atlas.White), Size: xy(2, 2)}), sorted)
	s.Spawn(arche.With(sim.At(0, 30)), arche.With(s.sixteen()), arche.With(tilemap.Stamp{Cell: 2}), sorted)
	var heights []float32
	for _, q := range s.draw() {
		heights = append(heights, q.Center.Y)
	}
	if want := []float32{8, 24, 40, 8, 19, 24, 30, 40, 8, 24, 40}; !slices.Equal(heights, want) {
		t.Errorf("the quads are at %v, want %v", heights, want)
	}
}

func TestAnimationsGoByTheTick(t *testing.T) {
	s := newScene(t)
	e := s.spawn(image.Rect(0, 0, 1, 1))
	arche.Edit[tilemap.Tileset](s.World, e).Animations = []tilemap.Animation{
		{ID: 1, Frames: []tilemap.Frame{{ID: 2, Duration: 0.1}, {ID: 1, Duration: 0.05}}},
		{ID: 2, Frames: []tilemap.Frame{{ID: 7}}},
	}
	s.Spawn(arche.With(sim.At(0, 0)), arche.With(tilemap.Stamp{Tileset: e, Cell: 1}))
	for tick := range 30 {
		want := s.fill(2)
		if tick%9 >= 6 {
			want = s.fill(1)
		}
		if quads := s.draw(); quads[0].Fill != want || quads[1].Fill != want {
			t.Errorf("tick %d shows the wrong frame", tick)
		}
		s.Step()
	}
}

func TestTheDrawingFollowsChangesRestoresAndLoads(t *testing.T) {
	s := newScene(t)
	e := s.spawn(image.Rect(0, 0, 1, 1))
	want := func(when string, fills ...gpu.Fill) {
		t.Helper()
		if !slices.EqualFunc(s.draw(), fills, func(q gpu.Quad, f gpu.Fill) bool { return q.Fill == f }) {
			t.Errorf("%s: the quads are %+v", when, s.screen.Quads)
		}
	}
	want("at first", s.fill(1))
	var before arche.Snapshot
	must(t, s.Snapshot(&before))
	arche.Edit[tile.Map](s.World, e).Set(0, image.Pt(-3, 2), 5)
	want("with a new block", s.fill(1), s.fill(5))
	arche.Edit[tilemap.Tileset](s.World, e).Sheets[0].Tile.X = 16
	want("with another sheet", s.fill(2), s.fill(7))
	save, err := s.Save("")
	must(t, err)
	s.Restore(&before)
	want("restored", s.fill(1))
	must(t, s.atlas.AddImage("sheet", image.NewRGBA(image.Rect(0, 0, 64, 300))))
	want("with another image", s.fill(1))
	s.Despawn(e)
	want("despawned")
	s = newScene(t)
	must(t, s.Load(save))
	want("loaded", s.fill(2), s.fill(7))
}

func TestAStampLiesWhereASpriteWould(t *testing.T) {
	r := arche.NewRand(2)
	for range 150 {
		s, anchor, size, flip := newScene(t), xy(r.Range(-1, 1), r.Range(-1, 1)), xy(r.Range(1, 30), r.Range(1, 30)), r.IntN(4)
		at := sim.At(r.Range(-9, 9), r.Range(-9, 9)).Turned(r.Range(0, 7)).Scaled(r.Range(-1, 1), r.Range(0.5, 1))
		s.Spawn(arche.With(at), arche.With(s.sixteen()), arche.With(tilemap.Stamp{Cell: 6 | tile.Cell(flip)<<30, Size: size, Anchor: anchor}),
			arche.With(gpu.Sprite{Image: s.Name("sheet"), Size: size, FlipX: flip&2 != 0, FlipY: flip&1 != 0}),
			arche.With(gpu.Crop{X: 16, Y: 16, Width: 16, Height: 16}), arche.With(gpu.Anchor{Point: anchor, Pivot: anchor}))
		s.view.Center.X = r.Range(-120, 120) // so that some are at its edge
		quads := s.draw()
		if len(quads) == 0 {
			continue
		}
		if len(quads) != 2 {
			t.Fatalf("only one is drawn: %+v", quads)
		}
		sprite := quads[1]
		w := wanted{corners: [3]geom.Vec2{corner(sprite, -1, -1), corner(sprite, 1, -1), corner(sprite, -1, 1)}, fill: sprite.Fill}
		if !w.is(quads[0]) {
			t.Fatalf("the stamp is %+v, and the sprite %+v", quads[0], sprite)
		}
	}
}

func TestStampsDriftRepeatAndKeepTheirRanks(t *testing.T) {
	s := newScene(t)
	set := s.Spawn(arche.With(s.sixteen()))
	s.Spawn(arche.With(sim.At(990, 0)), arche.With(tilemap.Stamp{Tileset: set, Cell: 1, Rank: 1}))
	s.Spawn(arche.With(sim.At(5, 0)), arche.With(tilemap.Stamp{
		Tileset: set, Cell: 1, Size: xy(100, 10), RepeatX: true, Parallax: tilemap.Parallax{Drift: xy(0.75, 1)},
	}))
	s.view.Center = xy(1000, 20)
	var got []geom.Vec2
	for _, q := range s.draw() {
		got = append(got, q.Center)
	}
	if want := []geom.Vec2{xy(955, 20), xy(1055, 20), xy(990, 0)}; !slices.Equal(got, want) {
		t.Errorf("the stamps are at %v, want %v", got, want)
	}
}

func TestAKeyColourIsMadeTransparentOnce(t *testing.T) {
	s, magenta := newScene(t), color.RGBA{255, 0, 255, 255}
	must(t, s.atlas.AddImage("keyed", painted(2, 1, func(x, _ int) color.RGBA { return [...]color.RGBA{magenta, {9, 9, 9, 255}}[x] })))
	set := tilemap.Tileset{Sheets: []tilemap.Sheet{{First: 1, Image: s.Name("keyed"), Keyed: true, Key: gpu.RGB(255, 0, 255)}}}
	s.Spawn(arche.With(sim.At(0, 0)), arche.With(set), arche.With(tilemap.Stamp{Cell: 1}))
	s.draw()
	fill := s.draw()[0].Fill
	x, y := int(fill&8191), int(fill>>13&8191)
	if page := s.atlas.Page(0); page.RGBAAt(x, y).A != 0 || page.RGBAAt(x+1, y).R != 9 {
		t.Errorf("the texels are %v and %v", page.RGBAAt(x, y), page.RGBAAt(x+1, y))
	}
	memtest.None(t, func() { s.draw() })
}

func TestWhatCannotBeDrawnIsLeftOutWithAWarning(t *testing.T) {
	nan := float32(math.NaN())
	for want, spoil := range map[string]func(s *scene, e arche.Entity, sheet *tilemap.Sheet){
		`"gone.png" are not drawn`: func(s *scene, _ arche.Entity, sheet *tilemap.Sheet) { sheet.Image = s.Name("gone.png") },
		"must be from 1":           func(_ *scene, _ arche.Entity, sheet *tilemap.Sheet) { sheet.Count = math.MaxInt32 },
		"not finite":               func(_ *scene, _ arche.Entity, sheet *tilemap.Sheet) { sheet.Size.X = nan },
		"has a Tileset":            func(s *scene, e arche.Entity, _ *tilemap.Sheet) { s.Remove(e, arche.TypeOf[tilemap.Tileset]()) },
	} {
		s := newScene(t)
		e := s.spawn(image.Rect(0, 0, 2, 2))
		spoil(s, e, &arche.Edit[tilemap.Tileset](s.World, e).Sheets[0])
		if quads := s.draw(); len(quads) > 0 || len(s.warnings) != 1 || !strings.Contains(s.warnings[0].Error(), want) {
			t.Errorf("%d quads are drawn, with the warnings %v; want %q", len(quads), s.warnings, want)
		}
	}
	for _, at := range []sim.Transform{sim.At(nan, 0), sim.At(1e30, 0), sim.At(0, 0).Scaled(0, 1), sim.At(0, 0).Scaled(nan, 1)} {
		s := newScene(t)
		s.Add(s.spawn(image.Rect(0, 0, 2, 2)), arche.With(at), arche.With(tilemap.Stamp{Cell: 1}))
		if quads := s.draw(); len(quads) > 0 {
			t.Errorf("at %v, the quads are %+v", at, quads)
		}
	}
}

func TestAHiddenAncestorHidesMapsAndStamps(t *testing.T) {
	s := newScene(t)
	parent, e := s.Spawn(arche.With(sim.At(0, 0)), arche.With(gpu.Visibility{})), s.spawn(image.Rect(0, 0, 1, 1))
	s.Add(e, arche.With(tilemap.Stamp{Cell: 1}))
	must(t, sim.Attach(s.World, e, parent, sim.KeepLocal))
	shown := len(s.draw())
	arche.Edit[gpu.Visibility](s.World, parent).Hidden = true
	if hidden := len(s.draw()); shown != 2 || hidden != 0 {
		t.Errorf("%d quads are drawn, and %d once they are hidden", shown, hidden)
	}
}
