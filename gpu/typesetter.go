package gpu

import (
	"errors"
	"fmt"
	"math"

	"example.com/throng/arche"
	"example.com/throng/gpu/atlas"
	"example.com/throng/gpu/internal/limit"
	"example.com/throng/internal/buffer"
	"example.com/throng/sim/geom"
)

// A Typesetter is a system's handle for painting text on a [Canvas], where a label would be too much:
// a damage number, a name over a head, a line for debugging.
type Typesetter struct {
	stack  *Stack
	bytes  []byte
	text   atlas.Text
	slack  buffer.Slack
	warned error // spares a lasting fault the making of a message each frame
}

// A TextStyle says how text is painted. The zero value is white, in the embedded font at size 16.
type TextStyle struct {
	Font  arche.Name // a name in the atlas, or a path
	Size  float32
	Color Color
	// Anchor is the point of the text that is placed, as for a sprite: zero is its middle, and
	// {-0.5, -0.5} its top left corner. Its lines are aligned to the same side.
	Anchor geom.Vec2
	Wrap   float32 // the longest that a line may be; 0 means no limit
}

// NewTypesetter lets an Output system paint text. Call it in Setup.
func NewTypesetter(s *arche.Scope) *Typesetter {
	arche.WriteResource[Assets](s) // new glyphs go into the atlas
	return &Typesetter{stack: NewStack(s)}
}

// Paint paints UTF-8 text at a point, and returns the rectangle that it takes. A font that can't be
// loaded gives a warning, and the embedded one is used.
func (t *Typesetter) Paint(p Painter, text string, at geom.Vec2, style TextStyle) Rect {
	view := t.stack.view
	bounds, pixels := view.Bounds(), orOne(view.Density)*orOne(view.Zoom)
	// The world's few densities keep a smooth zoom from making glyphs of every size.
	density := float32(math.Ceil(float64(pixels)))
	if p.target.top&classScreen != 0 || t.stack.OnScreen(p.target.entity) {
		bounds, pixels = view.ScreenBounds(), orOne(view.Density)*orOne(view.ScreenZoom)
		density = pixels
	}
	t.set(text, style, density)

	// On a corner of a pixel, glyphs are sharp.
	snap := func(x, origin float32) float32 {
		return origin + float32(math.Floor(float64((x-origin)*pixels)+0.5))/pixels
	}
	r := Rect{Width: t.text.Width, Height: t.text.Height}
	r.X, r.Y = snap(at.X-r.Width*(style.Anchor.X+0.5), bounds.X), snap(at.Y-r.Height*(style.Anchor.Y+0.5), bounds.Y)
	for _, g := range t.text.Glyphs {
		p.Image(g.Region, Rect{r.X + g.X, r.Y + g.Y, g.Width, g.Height}, Style{Color: style.Color, Smooth: true})
	}
	return r
}

func (t *Typesetter) set(text string, style TextStyle, density float32) {
	if len(text) > limit.TextBytes {
		t.warn(limit.ErrLongText)
		text = ""
	}
	if t.slack.Excessive(len(text), cap(t.bytes)) {
		t.bytes, t.text = nil, atlas.Text{}
	}
	t.bytes = append(t.bytes[:0], text...)
	art := t.stack.assets.Atlas
	font, err := art.Font(t.stack.scope.Text(style.Font))
	if err != nil {
		t.warn(err)
		font, err = art.Font("")
	}
	if err == nil {
		err = font.Layout(&t.text, t.bytes, atlas.Style{Size: style.Size, Wrap: style.Wrap, Align: unit(style.Anchor.X + 0.5), Density: density})
	}
	t.warn(err)
}

func (t *Typesetter) warn(err error) {
	if err != nil && !errors.Is(err, t.warned) {
		t.warned = err
		t.stack.scope.Warn(fmt.Errorf("gpu: text is not painted as it should be: %w", err))
	}
}
