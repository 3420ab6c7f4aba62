package ui

import (
	"math"

	"example.com/throng/gpu"
	"example.com/throng/sim/geom"
)

// A space is the world or the screen, as one frame sees it.
type space struct {
	view    gpu.Rect
	seen    gpu.Rect // by any pass
	pixels  float32  // to a unit
	density float32  // of the glyphs that suit it
	line    float32  // the width of a border
	screen  bool
}

func screenSpace(view *gpu.View) space {
	pixels := positive(view.Density) * positive(view.ScreenZoom)
	return space{view: view.ScreenBounds(), seen: view.ScreenBounds(), pixels: pixels, density: pixels, line: 1, screen: true}
}

// worldSpace takes few densities, so that a smooth zoom does not fill the atlas with glyphs.
func worldSpace(view *gpu.View, seen gpu.Rect) space {
	pixels := positive(view.Density) * positive(view.Zoom)
	density := math.Ceil(float64(pixels))
	if density > 4 {
		density = math.Exp2(math.Ceil(math.Log2(density)))
	}
	return space{view: view.Bounds(), seen: seen, pixels: pixels, density: float32(density), line: 1 / positive(view.Zoom)}
}

func positive(x float32) float32 {
	if x > 0 {
		return x
	}
	return 1
}

// locate returns where a point of the window is in this space.
func (s *space) locate(view *gpu.View, pointer geom.Vec2) geom.Vec2 {
	if s.screen {
		return view.ToScreenSpace(pointer)
	}
	return view.ToWorld(pointer)
}

// snap moves a point to the nearest corner of a pixel, so that edges and text are sharp.
func (s *space) snap(x, y float32) geom.Vec2 {
	snap := func(x, origin float32) float32 {
		return origin + float32(math.Floor(float64((x-origin)*s.pixels)+0.5))/s.pixels
	}
	return geom.Vec2{X: snap(x, s.view.X), Y: snap(y, s.view.Y)}
}

// A brush paints in one space.
type brush struct {
	gpu.Painter
	space *space
}

func (b brush) box(r gpu.Rect, style gpu.Style) {
	from, to := b.space.snap(r.X, r.Y), b.space.snap(r.X+r.Width, r.Y+r.Height)
	b.Box(gpu.Rect{X: from.X, Y: from.Y, Width: to.X - from.X, Height: to.Y - from.Y}, style)
}

func (b brush) framed(r gpu.Rect, radius float32, fill, border gpu.Color) {
	b.box(r, gpu.Style{Color: fill, Radius: radius})
	b.box(r, gpu.Style{Color: border, Radius: radius, Outline: b.space.line})
}

// text paints c in r, with the given fractions of the spare room before it.
func (b brush) text(c *caption, r gpu.Rect, alignX, alignY float32, color gpu.Color) {
	b.shadedText(c, r, alignX, alignY, color, func(own gpu.Color) gpu.Color { return own })
}

// shadedText is like text, and passes each colour, the spans' too, through shade.
func (b brush) shadedText(c *caption, r gpu.Rect, alignX, alignY float32, color gpu.Color, shade func(gpu.Color) gpu.Color) {
	tint := shade(color)
	at := b.space.snap(r.X+(r.Width-c.Width)*alignX, r.Y+(r.Height-c.Height)*alignY)
	for i := range c.Glyphs {
		g := &c.Glyphs[i]
		if len(c.spans) > 0 {
			tint = shade(c.colorAt(g.Offset, color))
		}
		b.Image(g.Region, gpu.Rect{X: at.X + g.X, Y: at.Y + g.Y, Width: g.Width, Height: g.Height}, gpu.Style{Color: tint, Smooth: true})
	}
}
