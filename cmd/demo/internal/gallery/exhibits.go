package gallery

import (
	"image"
	"math"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/gpu/ui"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

// An exhibit is the component of a box that the gallery paints in for itself.
type exhibit uint8

const (
	atlasExhibit exhibit = iota
	blendExhibit
	shapeExhibit
	stickExhibit
	mipmapExhibit
)

func (exhibit) Traits() arche.Traits { return arche.Presentation }

func paintExhibits(s *arche.Scope) arche.Job {
	q := s.Query()
	exhibits, boxes := arche.Read[exhibit](q), arche.Read[ui.Box](q)
	canvas, in := arche.WriteResource[gpu.Canvas](s), arche.ReadResource[input.State](s)
	assets, letters := arche.WriteResource[gpu.Assets](s), newLetterer(s)
	return func(frame *arche.Chunk) {
		seconds := (float64(frame.Tick()) + float64(frame.Fraction())) / float64(s.TickRate())
		for c := range q.Chunks {
			for i, e := range c.Entities() {
				switch p, r := canvas.For(e), boxes.In(c)[i].Rect(); exhibits.In(c)[i] {
				case atlasExhibit:
					paintAtlas(p, r)
				case blendExhibit:
					paintBlends(p, r)
				case shapeExhibit:
					paintShapes(p, r, seconds)
				case stickExhibit:
					paintStick(p, r, in.Direction("left", "right", "up", "down"))
				case mipmapExhibit:
					paintRings(p, r, assets, seconds)
				}
			}
		}
		letters.paint(canvas)
	}
}

func point(r gpu.Rect, x, y float32) geom.Vec2 { return geom.Vec2{X: r.X + x, Y: r.Y + y} }

func polar(center geom.Vec2, radius float32, turns float64) geom.Vec2 {
	sin, cos := math.Sincos(2 * math.Pi * turns)
	return geom.Vec2{X: center.X + radius*float32(sin), Y: center.Y - radius*float32(cos)}
}

// paintAtlas shows the corner of the first page, as the renderer has it.
func paintAtlas(p gpu.Painter, r gpu.Rect) {
	size := image.Pt(int(2*r.Width), int(2*r.Height))
	p.Box(r, gpu.Style{Color: gpu.RGB(38, 44, 66)})
	p.Image(atlas.Region{Texels: image.Rectangle{Max: size}, Size: size}, r, gpu.Style{Smooth: true})
}

func paintBlends(p gpu.Painter, r gpu.Rect) {
	trio := func(center geom.Vec2, blend gpu.Blend, colors [3]gpu.Color) {
		for i, color := range colors {
			p.Circle(polar(center, 8.5, float64(i)/3), 13, gpu.Style{Color: color, Blend: blend})
		}
	}
	red, green, blue := gpu.RGB(255, 60, 70), gpu.RGB(40, 210, 90), gpu.RGB(50, 100, 255)
	trio(point(r, 23, 25), gpu.Alpha, [...]gpu.Color{red.Fade(0.7), green.Fade(0.7), blue.Fade(0.7)})
	trio(point(r, r.Width-23, 25), gpu.Additive, [...]gpu.Color{red, green, blue})
	p.Box(gpu.Rect{X: r.X, Y: r.Y + 50, Width: r.Width, Height: r.Height - 50}, gpu.Style{Color: gpu.RGB(236, 238, 244), Radius: 5})
	trio(point(r, r.Width/2, 75), gpu.Multiply, [...]gpu.Color{gpu.RGB(60, 220, 255), gpu.RGB(255, 90, 210), gpu.RGB(255, 230, 60)})
}

func paintShapes(p gpu.Painter, r gpu.Rect, seconds float64) {
	pink, mint, sky := gpu.RGB(255, 125, 160), gpu.RGB(92, 214, 150), gpu.RGB(110, 170, 255)
	p.Box(gpu.Rect{X: r.X, Y: r.Y + 2, Width: 28, Height: 28}, gpu.Style{Color: pink, Radius: 7})
	p.Circle(point(r, r.Width/2, 16), 15, gpu.Style{Color: gold()})
	p.Box(gpu.Rect{X: r.X + r.Width - 28, Y: r.Y + 2, Width: 28, Height: 28}, gpu.Style{Color: mint, Outline: 2})

	dial := point(r, 26, 69)
	p.Circle(dial, 26, gpu.Style{Color: sky, Outline: 2})
	p.Line(dial, polar(dial, 19, seconds/6), 3, gpu.Style{Radius: 2})
	p.Circle(dial, 3.5, gpu.Style{})
	star := point(r, r.Width-22, 71)
	for i := range 5 {
		turns := float64(i)/5 - seconds/20
		p.Line(polar(star, 22, turns), polar(star, 22, turns+0.4), 1.5, gpu.Style{Color: gpu.RGB(186, 140, 255), Radius: 1})
	}
}

// paintRings shows one fine image twice, far below its size. The second is a target, which has no mipmaps.
func paintRings(p gpu.Painter, r gpu.Rect, assets *gpu.Assets, seconds float64) {
	side := 46 + 8*float32(math.Sin(seconds))
	for i, name := range [...]string{ringsImage, ringsTarget} {
		if region, err := assets.Region(name); err == nil {
			corner := point(r, r.Width*(0.25+0.5*float32(i))-side/2, 28-side/2)
			p.Image(region, gpu.Rect{X: corner.X, Y: corner.Y, Width: side, Height: side}, gpu.Style{})
		}
	}
}

// paintStick shows the direction that the actions add up to, whichever device works them.
func paintStick(p gpu.Painter, r gpu.Rect, direction geom.Vec3) {
	theme, center := ui.DefaultTheme(), point(r, r.Width/2, r.Width/2)
	p.Circle(center, r.Width/2, gpu.Style{Color: theme.Control})
	p.Circle(center, r.Width/2, gpu.Style{Color: theme.Border, Outline: 1})
	p.Circle(geom.Vec2{X: center.X + 18*direction.X, Y: center.Y + 18*direction.Y}, 14, gpu.Style{Color: theme.Accent})
}
