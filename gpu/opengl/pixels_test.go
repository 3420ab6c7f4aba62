//go:build cgo

package opengl_test

import (
	"math"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/sim"
)

func TestPixelsShowRotationFlipsScaleAndCrops(t *testing.T) {
	inScene(t, func(s *scene) {
		at, four := sim.At(2, 2), s.image("RG BW")
		for _, c := range []struct {
			sprite gpu.Sprite
			at     sim.Transform
			want   string
		}{
			{gpu.Sprite{}, at, ".... .RG. .BW. ...."},
			{gpu.Sprite{Smooth: true}, at, ".... .RG. .BW. ...."},
			{gpu.Sprite{}, at.Turned(math.Pi / 2), ".... .BR. .WG. ...."},
			{gpu.Sprite{FlipX: true}, at, ".... .GR. .WB. ...."},
			{gpu.Sprite{FlipY: true}, at, ".... .BW. .RG. ...."},
			{gpu.Sprite{FlipX: true}, at.Turned(math.Pi / 2), ".... .WG. .BR. ...."},
			{gpu.Sprite{}, at.Scaled(-2, 1), ".... GGRR WWBB ...."},
			{gpu.Sprite{Size: xy(4, 4)}, at, "RRGG. RRGG. BBWW. BBWW. ....."},
		} {
			c.sprite.Image = four
			e := s.spawn(c.sprite, c.at)
			s.shoot().wantArt(0, 0, c.want)
			s.Despawn(e)
		}
		s.spawn(gpu.Sprite{Image: four}, sim.At(1.5, 2), arche.With(gpu.Crop{X: 1, Width: 1, Height: 2}))
		s.shoot().wantArt(0, 0, "... .G. .W. ...")
	})
}

func TestPixelsShowTheDrawOrder(t *testing.T) {
	inScene(t, func(s *scene) {
		corner := arche.With(gpu.Anchor{Point: xy(-0.5, -0.5)})
		s.spawn(gpu.Sprite{Image: s.image("W")}, sim.At(0, 0), corner, arche.With(gpu.Screen{}), arche.With(gpu.Order{Layer: -9}))
		s.spawn(gpu.Sprite{Image: s.image("BB")}, sim.At(0, 0), corner, arche.With(gpu.Order{Layer: 1}))
		s.spawn(gpu.Sprite{Image: s.image("GGG GGG")}, sim.At(0, 0), corner, arche.With(gpu.Order{YSort: true}))
		s.spawn(gpu.Sprite{Image: s.image("RRRR")}, sim.At(0, 0), corner, arche.With(gpu.Order{YSort: true}))
		s.spawn(gpu.Sprite{Image: s.image("WWWWW")}, sim.At(0, 0), corner)
		s.shoot().wantArt(0, 0, "WBGRW. GGG...")
	})
}

func TestPixelsShowTintAndBlending(t *testing.T) {
	inScene(t, func(s *scene) {
		s.view.Background = gpu.RGB(100, 100, 200)
		solid, half, orange := s.image("W"), s.image("h"), gpu.RGB(200, 100, 0)
		cases := []struct {
			sprite  gpu.Sprite
			r, g, b uint8
		}{
			{gpu.Sprite{Image: solid, Tint: orange}, 200, 100, 0},
			{gpu.Sprite{Image: s.image("G"), Tint: orange}, 0, 100, 0},
			{gpu.Sprite{Image: solid, Tint: orange.Fade(0.5)}, 150, 100, 100},
			{gpu.Sprite{Image: half, Tint: orange}, 150, 100, 100},
			{gpu.Sprite{Image: solid, Tint: orange, Blend: gpu.Additive}, 255, 200, 200},
			{gpu.Sprite{Image: half, Tint: orange, Blend: gpu.Additive}, 200, 150, 200},
			{gpu.Sprite{Image: solid, Tint: orange, Blend: gpu.Multiply}, 78, 39, 0},
			{gpu.Sprite{Image: half, Tint: orange, Blend: gpu.Multiply}, 89, 70, 100},
			{gpu.Sprite{Image: s.image("_"), Blend: gpu.Multiply}, 100, 100, 200},
		}
		for x, c := range cases {
			s.spawn(c.sprite, sim.At(float32(x)+0.5, 0.5))
		}
		m := s.shoot()
		for x, c := range cases {
			m.wantColor(x, 0, c.r, c.g, c.b)
		}
	})
}

func TestNeighboursNeverBleedAtFractionalZoom(t *testing.T) {
	inScene(t, func(s *scene) {
		ringed := s.image("RRRRRR RGGGGR RGGGGR RGGGGR RGGGGR RRRRRR")
		s.image("RRRR RRRR RRRR RRRR")
		green := s.image("GGGG GGGG GGGG GGGG")
		s.image("RRRR RRRR RRRR RRR_")
		for i := range 8 {
			at := sim.At(float32(i%4)*7.13-10.4, float32(i/4)*14.31-10).Turned(float32(i/4) * 0.6)
			s.spawn(gpu.Sprite{Image: green, Smooth: i%2 == 0}, at)
			at.Position.Y += 7.07
			s.spawn(gpu.Sprite{Image: ringed, Smooth: i%2 == 0}, at, arche.With(gpu.Crop{X: 1, Y: 1, Width: 4, Height: 4}))
		}
		for _, s.view.Zoom = range []float32{0.37, 1, 1.5, 2.31, 3.999} {
			s.view.Center = xy(0.123*s.view.Zoom, 0.5)
			m, lit := s.shoot(), 0
			for i := range side * side {
				if x, y := i%side, i/side; !m.is(x, y, 0, 0, 0) {
					m.wantColor(x, y, 0, 255, 0)
					lit++
				}
			}
			if want := 16 * 16 * s.view.Zoom * s.view.Zoom; float32(lit) < 0.7*want {
				t.Errorf("at zoom %v, %d pixels are lit, want about %v", s.view.Zoom, lit, want)
			}
		}
	})
}

func TestTexelsStayWholeHalfWayBetweenPixels(t *testing.T) {
	inScene(t, func(s *scene) {
		odd := s.image("RGB GBW BWR")
		s.spawn(gpu.Sprite{Image: odd}, sim.At(3, 3))
		s.spawn(gpu.Sprite{Image: odd, FlipX: true, FlipY: true}, sim.At(7, 3))
		s.shoot().wantArt(0, 0, "......... .RGB.RWB. .GBW.WBG. .BWR.BGR. .........")
	})
}

func TestLinearFilteringBlendsWithNoDarkFringe(t *testing.T) {
	inScene(t, func(s *scene) {
		s.view.Background = gpu.RGB(255, 255, 0)
		s.spawn(gpu.Sprite{Image: s.image("W_"), Smooth: true, Size: xy(20, 2)}, sim.At(10, 1))
		m := s.shoot()
		for x := range 20 {
			m.wantColor(x, 0, 255, 255, uint8(255*min(max((14.5-float32(x))/10, 0), 1)))
		}
	})
}

func TestATurnedBeamAboveTheViewShowsItsEnd(t *testing.T) {
	inScene(t, func(s *scene) {
		s.spawn(gpu.Sprite{Image: s.Name(atlas.White), Size: xy(400, 10)}, sim.At(50, -100).Turned(math.Pi/2))
		m := s.shoot()
		m.wantArt(44, 99, ".WWWWWWWWWW. ............")
		if m.area() != 100*10 {
			t.Errorf("%v pixels show, want 100 of its length", m.area())
		}
	})
}

func TestUprightShapesAreSharp(t *testing.T) {
	inScene(t, func(s *scene) {
		region, err := s.atlas.Region(s.Text(s.image("RG")))
		must(t, err)
		p := s.canvas.World(0)
		p.Box(gpu.Rect{X: 1, Y: 1, Width: 3, Height: 2}, gpu.Style{Color: gpu.RGB(255, 0, 0)})
		p.Box(gpu.Rect{X: 5, Y: 0, Width: 5, Height: 4}, gpu.Style{Outline: 1})
		p.Line(xy(11.5, 0), xy(11.5, 3), 1, gpu.Style{Color: gpu.RGB(0, 0, 255)})
		p.Image(region, gpu.Rect{X: 13, Y: 1, Width: 4, Height: 1}, gpu.Style{})
		s.shoot().wantArt(0, 0, `
			.....WWWWW.B......
			.RRR.W...W.B.RRGG.
			.RRR.W...W.B......
			.....WWWWW........
			..................`)
	})
}

func TestCurvedAndThinShapesCoverTheirArea(t *testing.T) {
	inScene(t, func(s *scene) {
		s.view.Zoom = 2
		p, middle := s.canvas.World(0), xy(64.2, 63.9)
		for name, c := range map[string]struct {
			paint  func()
			area   float64
			center uint8
		}{
			"disc":        {func() { p.Circle(middle, 20, gpu.Style{}) }, math.Pi * 20 * 20, 255},
			"ring":        {func() { p.Circle(middle, 20, gpu.Style{Outline: 3}) }, math.Pi * (20*20 - 17*17), 0},
			"rounded box": {func() { p.Box(gpu.Rect{X: 44, Y: 54, Width: 40, Height: 20}, gpu.Style{Radius: 8}) }, 800 - (4-math.Pi)*64, 255},
			"line":        {func() { p.Line(xy(49, 44), xy(79, 84), 3, gpu.Style{}) }, 50 * 3, 255},
			"hairline":    {func() { p.Line(xy(40, 50.1), xy(90, 50.1), 0.2, gpu.Style{}) }, 50 * 0.2, 0},
		} {
			c.paint()
			m := s.shoot()
			m.wantColor(64, 64, c.center, c.center, c.center)
			if got := m.area() / 4; math.Abs(got/c.area-1) > 0.02 {
				t.Errorf("the %s covers %.1f, want %.1f", name, got, c.area)
			}
		}
	})
}
