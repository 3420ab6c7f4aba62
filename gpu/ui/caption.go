package ui

import (
	"fmt"
	"slices"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/gpu/internal/limit"
)

// A caption is text that has been set, kept until what it says or its style changes.
type caption struct {
	atlas.Text
	from  captionSource
	spans []placedSpan
}

type captionSource struct {
	text    string
	values  [4]float64
	font    *atlas.Font
	style   atlas.Style
	version int // of the atlas, whose fallback fonts may change
}

// makeRoom leaves room for a text's numbers to grow, and gives back what a far longer one took.
func (c *caption) makeRoom(length int) {
	const spare, alwaysKept = 24, 4096
	if cap(c.Glyphs) > max(4*length, alwaysKept) {
		c.Text = atlas.Text{}
	}
	c.Glyphs = slices.Grow(c.Glyphs[:0], length+spare)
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
	source := captionSource{text, values, font, style, t.assets.Atlas.Version()}
	if c.from == source {
		return
	}
	length := len(text)
	for _, s := range c.spans {
		length += len(s.Text)
	}
	if length > limit.TextBytes {
		*c = caption{from: source, spans: c.spans}
		t.warn(limit.ErrLongText)
		return
	}
	if c.from.font == nil || c.from.text != text {
		c.makeRoom(length)
	}
	c.from, t.buffer = source, format(t.buffer[:0], text, values[:])
	for i := range c.spans {
		c.spans[i].offset = len(t.buffer)
		t.buffer = append(t.buffer, c.spans[i].Text...)
	}
	if err := font.Layout(&c.Text, t.buffer, style); err != nil {
		t.warn(err)
	}
}

func (t *typesetter) warn(err error) { t.warnOnce("a label is not shown as it should be", err) }

func (t *typesetter) warnOnce(outcome string, err error) {
	if !t.warned[err] {
		t.warned[err] = true
		t.scope.Warn(fmt.Errorf("ui: %s: %w", outcome, err))
	}
}
