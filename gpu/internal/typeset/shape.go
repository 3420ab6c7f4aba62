package typeset

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
)

// shaped is a glyph of a run, in the font's units with y up. A run's glyphs are in order from the left.
type shaped struct {
	id      uint32
	cluster int32 // the first of the run's runes that it stands for
	offset
}

// An offset is how far a glyph moves the pen, and how far it is from the pen.
type offset struct{ advance, dx, dy int32 }

func (a offset) plus(b offset) offset { return offset{a.advance + b.advance, a.dx + b.dx, a.dy + b.dy} }
func (a offset) minus(b offset) offset {
	return offset{a.advance - b.advance, a.dx - b.dx, a.dy - b.dy}
}

// A runStyle is what decides the glyphs of some runes.
type runStyle struct {
	font        *Font
	script      language.Script
	rightToLeft bool
}

// shape calls the library, which allocates. A run that fails has no glyphs, and sets the font's error.
func (style runStyle) shape(text []rune) (glyphs []shaped, ok bool) {
	f := style.font
	defer func() {
		if cause := recover(); cause != nil {
			f.buffer, f.err = nil, fmt.Errorf("the font's rules for shaping are damaged: %v", cause)
		}
	}()
	if f.buffer == nil {
		f.buffer = harfbuzz.NewBuffer()
	}
	b := f.buffer
	b.Clear()
	b.Flags = harfbuzz.RemoveDefaultIgnorables
	b.Props = harfbuzz.SegmentProperties{Script: style.script, Direction: harfbuzz.LeftToRight}
	if style.rightToLeft {
		b.Props.Direction = harfbuzz.RightToLeft
	}
	b.AddRunes(text, 0, len(text))
	b.Shape(f.shaper, nil)
	f.shapes++
	glyphs = make([]shaped, len(b.Info))
	for i, info := range b.Info {
		p := b.Pos[i]
		glyphs[i] = shaped{uint32(info.Glyph), int32(info.Cluster), offset{p.XAdvance, p.XOffset, p.YOffset}}
	}
	if len(text) > keptRunes {
		f.buffer = nil
	}
	return glyphs, true
}

// A shaper shapes runs through their fonts' caches.
type shaper struct {
	key    []byte
	zeros  []rune
	ends   [maxSeparator + 2]rune
	glyphs []shaped // of the last run that was put together here
}

func (s *shaper) keyOf(style runStyle, text []rune) []byte {
	s.key = binary.BigEndian.AppendUint32(s.key[:0], uint32(style.script))
	if style.rightToLeft {
		s.key = append(s.key, 0xFF) // which no UTF-8 holds
	}
	for _, r := range text {
		s.key = utf8.AppendRune(s.key, r)
	}
	return s.key
}

func (s *shaper) lookUp(style runStyle, text []rune) ([]shaped, bool) {
	return style.font.runs.get(s.keyOf(style, text))
}

// whole returns the glyphs of text shaped in one piece.
func (s *shaper) whole(style runStyle, text []rune) []shaped {
	glyphs, ok := s.lookUp(style, text)
	if !ok {
		if glyphs, ok = style.shape(text); ok {
			style.font.runs.put(string(s.key), glyphs, len(glyphs))
		}
	}
	return glyphs
}

// run returns the glyphs of a run, which are good until the next call.
func (s *shaper) run(style runStyle, text []rune) []shaped {
	switch {
	case style.rightToLeft:
		return s.whole(style, text)
	case s.oneByOne(style, text):
		return s.glyphs
	case slices.ContainsFunc(text, isDigit):
		return s.number(style, text)
	}
	return s.whole(style, text)
}

// oneByOne fills s.glyphs if a run needs no shaping: its font has no rules, as the embedded one hasn't,
// and nor do its characters.
func (s *shaper) oneByOne(style runStyle, text []rune) bool {
	f := style.font
	if f.hasRules || !slices.Contains(plainScripts, style.script) {
		return false
	}
	s.glyphs = s.glyphs[:0]
	for i, r := range text {
		id, ok := f.face.NominalGlyph(r)
		if !ok || r > math.MaxUint16 || isFormat(r) || r >= firstMark && unicode.IsMark(r) {
			return false
		}
		s.glyphs = append(s.glyphs, shaped{uint32(id), int32(i), offset{advance: int32(f.face.HorizontalAdvance(id))}})
	}
	return true
}

var plainScripts = []language.Script{language.Common, language.Latin, language.Greek, language.Cyrillic}

// covers reports whether a font can show a character, if need be by composing it or taking it apart.
func (s *shaper) covers(f *Font, text []rune) bool {
	if len(text) == 1 && f.GlyphOf(text[0]) != 0 {
		return true
	}
	glyphs := s.whole(runStyle{font: f, script: language.LookupScript(text[0])}, text)
	return !slices.ContainsFunc(glyphs, func(g shaped) bool { return g.id == 0 })
}
