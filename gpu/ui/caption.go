package ui

import (
	"fmt"
	"math"
	"slices"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/sim/geom"
)

// A caption is text that has been set, kept until what it says or its style changes.
type caption struct {
	atlas.Text
	from captionSource
}

type captionSource struct {
	text   string
	values [4]float64
	font   *atlas.Font
	style  atlas.Style
}

// A typesetter sets captions for one system.
type typesetter struct {
	scope  *arche.Scope
	assets *gpu.Assets
	buffer []byte
	warned map[error]bool // spares a missing font the making of a message each frame
}

func newTypesetter(s *arche.Scope) typesetter {
	return typesetter{scope: s, assets: arche.WriteResource[gpu.Assets](s), buffer: make([]byte, 0, 256), warned: map[error]bool{}}
}

// set brings c up to date. A font that cannot be loaded gives way to the embedded one.
func (t *typesetter) set(c *caption, text string, values [4]float64, fontName arche.Name, style atlas.Style) {
	font, err := t.assets.Atlas.Font(t.scope.Text(fontName))
	if err != nil {
		t.warn(err)
		if font, err = t.assets.Atlas.Font(""); err != nil {
			return
		}
	}
	source := captionSource{text, values, font, style}
	if c.from == source {
		return
	}
	if c.from.text != text { // leave room for its numbers to grow
		c.Glyphs = slices.Grow(c.Glyphs[:0], len(text)+24)
	}
	c.from, t.buffer = source, format(t.buffer[:0], text, values[:])
	if err := font.Layout(&c.Text, t.buffer, style); err != nil {
		t.warn(err)
	}
}

func (t *typesetter) warn(err error) {
	if !t.warned[err] {
		t.warned[err] = true
		t.scope.Warn(fmt.Errorf("ui: a label is not shown as it should be: %w", err))
	}
}

// A brush paints in one space.
type brush struct {
	gpu.Painter
	space *space
}

// A space is the world or the screen, as one frame sees it.
type space struct {
	view    gpu.Rect
	density float32 // of the glyphs that suit it
	screen  bool
}

func screenSpace(view *gpu.View) space {
	return space{view.ScreenBounds(), positive(view.Density) * positive(view.ScreenZoom), true}
}

// worldSpace takes few densities, so that a smooth zoom does not fill the atlas with glyphs.
func worldSpace(view *gpu.View) space {
	density := math.Ceil(float64(positive(view.Density) * positive(view.Zoom)))
	if density > 4 {
		density = math.Exp2(math.Ceil(math.Log2(density)))
	}
	return space{view.Bounds(), float32(density), false}
}

func positive(x float32) float32 {
	if x > 0 {
		return x
	}
	return 1
}

// snap moves a point of screen space to the nearest corner of a pixel, so that edges and text are
// sharp. In the world it would make them jitter.
func (s *space) snap(x, y float32) geom.Vec2 {
	if !s.screen {
		return geom.Vec2{X: x, Y: y}
	}
	snap := func(x, origin float32) float32 {
		return origin + float32(math.Floor(float64((x-origin)*s.density)+0.5))/s.density
	}
	return geom.Vec2{X: snap(x, s.view.X), Y: snap(y, s.view.Y)}
}

func (b brush) box(r gpu.Rect, style gpu.Style) {
	from, to := b.space.snap(r.X, r.Y), b.space.snap(r.X+r.Width, r.Y+r.Height)
	b.Box(gpu.Rect{X: from.X, Y: from.Y, Width: to.X - from.X, Height: to.Y - from.Y}, style)
}

func (b brush) framed(r gpu.Rect, radius float32, fill, border gpu.Color) {
	b.box(r, gpu.Style{Color: fill, Radius: radius})
	b.box(r, gpu.Style{Color: border, Radius: radius, Outline: 1})
}

// text paints c in r, with the given fractions of the spare room before it.
func (b brush) text(c *caption, r gpu.Rect, alignX, alignY float32, color gpu.Color) {
	at := b.space.snap(r.X+(r.Width-c.Width)*alignX, r.Y+(r.Height-c.Height)*alignY)
	for i := range c.Glyphs {
		g := &c.Glyphs[i]
		b.Image(g.Region, gpu.Rect{X: at.X + g.X, Y: at.Y + g.Y, Width: g.Width, Height: g.Height}, gpu.Style{Color: color, Smooth: true})
	}
}
