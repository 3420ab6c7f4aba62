package typeset

import (
	"encoding/binary"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
)

// shaped is a glyph of a run, in the font's units with y up. A run's glyphs are in order from the left.
type shaped struct {
	id              uint32
	cluster         int32 // the first of the run's runes that it stands for
	advance, dx, dy int32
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
		glyphs[i] = shaped{uint32(info.Glyph), int32(info.Cluster), p.XAdvance, p.XOffset, p.YOffset}
	}
	if len(text) > keptRunes {
		f.buffer = nil
	}
	return glyphs, true
}

// A shaper shapes runs through their fonts' caches.
type shaper struct {
	key     []byte
	joined  []shaped
	variant []rune
	spare   int // how many more runs may be shaped ahead of their use
}

func (s *shaper) lookUp(style runStyle, text []rune) ([]shaped, bool) {
	s.key = binary.BigEndian.AppendUint32(s.key[:0], uint32(style.script))
	if style.rightToLeft {
		s.key = append(s.key, 0xFF) // which no UTF-8 holds
	}
	for _, r := range text {
		s.key = utf8.AppendRune(s.key, r)
	}
	return style.font.runs.get(s.key)
}

// whole returns the glyphs of text shaped in one piece.
func (s *shaper) whole(style runStyle, text []rune) []shaped {
	glyphs, ok := s.lookUp(style, text)
	if !ok {
		if glyphs, ok = style.shape(text); ok {
			style.font.runs.put(string(s.key), glyphs)
		}
	}
	return glyphs
}

// run returns the glyphs of a run, which are good until the next call.
func (s *shaper) run(style runStyle, text []rune) []shaped {
	if !style.rightToLeft && len(text) <= maxJoinedRunes && slices.ContainsFunc(text, isDigit) && s.join(style, text) {
		return s.joined
	}
	return s.whole(style, text)
}

// covers reports whether a font can show a character, if need be by composing it or taking it apart.
func (s *shaper) covers(f *Font, text []rune) bool {
	if len(text) == 1 && f.GlyphOf(text[0]) != 0 {
		return true
	}
	glyphs := s.whole(runStyle{font: f, script: language.LookupScript(text[0])}, text)
	return !slices.ContainsFunc(glyphs, func(g shaped) bool { return g.id == 0 })
}
