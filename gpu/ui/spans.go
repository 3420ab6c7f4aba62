package ui

import (
	"cmp"
	"sort"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/internal/buffer"
)

// Spans continue their entity's [Label] with pieces of text that have colours of their own. All is
// shaped and wrapped as one text.
type Spans struct {
	List []Span
}

// A Span is a piece of a label.
type Span struct {
	Text  string    // shown as it is: braces are braces
	Color gpu.Color // the label's where it is zero
	White bool      // makes a Color of zero mean opaque white
}

// Traits implements [arche.Traited].
func (Spans) Traits() arche.Traits { return arche.Presentation }

// Companions implements [arche.Accompanied].
func (Spans) Companions() []arche.Type { return append(needsBox(), arche.TypeOf[Label]()) }

type placedSpan struct {
	Span
	offset int // in the caption's bytes
}

// setSpans copies a label's spans. A new colour needs no new layout, but new text does.
func (c *caption) setSpans(spans []Span) {
	if len(spans) != len(c.spans) {
		c.spans, c.from = buffer.Resized(c.spans, len(spans)), captionSource{}
	}
	for i, s := range spans {
		if c.spans[i].Text != s.Text {
			c.from = captionSource{}
		}
		c.spans[i].Span = s
	}
}

// colorAt returns the colour of the text at a byte offset.
func (c *caption) colorAt(offset int, label gpu.Color) gpu.Color {
	after := sort.Search(len(c.spans), func(i int) bool { return c.spans[i].offset > offset })
	if after == 0 {
		return label
	}
	s := &c.spans[after-1]
	if s.White {
		return s.Color
	}
	return cmp.Or(s.Color, label)
}
