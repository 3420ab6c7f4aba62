package typeset

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/language"
)

const (
	softHyphen = '\u00AD'
	firstMark  = '\u0300' // below this, each rune is a character by itself
	invisible  = '\u2063' // stands in for a control code, for which a font would show its box
)

// A char is what a reader takes for one character: a grapheme cluster.
type char struct {
	start    int32 // in the paragraph's runes
	script   language.Script
	font     int32
	advance  float32 // in its line
	estimate float32 // its advance in the unbroken paragraph
	level    uint8
	space    bool // takes no room at the end of a line
	canBreak bool // before it
}

// readParagraph decodes the paragraph that starts at a byte, and returns where the next one does, or -1.
func (s *Setter) readParagraph(text []byte, at int) (next int) {
	s.runes, s.offsets, next = s.runes[:0], s.offsets[:0], -1
	for at < len(text) {
		r, size := utf8.DecodeRune(text[at:])
		if '\n' <= r && r <= '\r' || r == '\u0085' || r == '\u2028' || r == '\u2029' {
			next = at + size
			if r == '\r' && next < len(text) && text[next] == '\n' {
				next++
			}
			break
		}
		if r != '\t' && unicode.IsControl(r) {
			r = invisible
		}
		s.runes, s.offsets = append(s.runes, r), append(s.offsets, int32(at))
		at += size
	}
	s.offsets = append(s.offsets, int32(at))
	return next
}

// findChars fills s.chars, with one more that marks the end and has the paragraph's level.
func (s *Setter) findChars() {
	s.chars = s.chars[:0]
	s.segmented = slices.ContainsFunc(s.runes, func(r rune) bool { return r >= firstMark })
	if s.segmented {
		s.segmenter.Init(s.runes)
		for graphemes := s.segmenter.GraphemeIterator(); graphemes.Next(); {
			s.chars = append(s.chars, char{start: int32(graphemes.Grapheme().Offset)})
		}
	} else {
		for i := range s.runes {
			s.chars = append(s.chars, char{start: int32(i)})
		}
	}
	s.chars = append(s.chars, char{start: int32(len(s.runes))})
	if levels := s.levelsOf(s.runes); levels != nil {
		for i := range s.chars {
			s.chars[i].level = levels[s.chars[i].start]
		}
	}
	script := firstScript(s.runes)
	for i := range len(s.chars) - 1 {
		c, text := &s.chars[i], s.runesOf(i, i+1)
		if own := scriptOf(text[0]); own != language.Common && (!isJapanese(own) || !isJapanese(script)) {
			script = own
		}
		c.script, c.space = script, len(text) == 1 && isSpace(text[0])
		if len(s.fonts) > 1 {
			c.font = s.fontFor(i)
		}
	}
}

func (s *Setter) runesOf(from, to int) []rune { return s.runes[s.chars[from].start:s.chars[to].start] }
func (s *Setter) offsetOf(char int) int32     { return s.offsets[s.chars[char].start] }

// scriptOf returns Common for what takes the script of its neighbours.
func scriptOf(r rune) language.Script {
	switch {
	case 'a' <= r|0x20 && r|0x20 <= 'z':
		return language.Latin
	case r < utf8.RuneSelf:
		return language.Common
	}
	if script := language.LookupScript(r); script.Strong() && script != language.Unknown {
		return script
	}
	return language.Common
}

func firstScript(text []rune) language.Script {
	for _, r := range text {
		if script := scriptOf(r); script != language.Common {
			return script
		}
	}
	return language.Common
}

// isJapanese picks the scripts that mix within a word, and so are shaped together.
func isJapanese(script language.Script) bool {
	return script == language.Han || script == language.Hiragana || script == language.Katakana
}

// isSpace leaves out the spaces that forbid a break.
func isSpace(r rune) bool {
	return r == ' ' || r == '\t' || '\u2000' <= r && r <= '\u200B' && r != '\u2007' || r == '\u205F' || r == '\u3000'
}

// fontFor returns the first font that has all of a character, or else that has its base.
func (s *Setter) fontFor(i int) int32 {
	text := s.runesOf(i, i+1)
	// A space, or a joiner, belongs to the word before it.
	if i > 0 && (s.chars[i].space || isFormat(text[0])) && s.covers(s.fonts[s.chars[i-1].font], text) {
		return s.chars[i-1].font
	}
	for _, part := range [...][]rune{text, text[:1]} {
		for at, f := range s.fonts {
			if s.covers(f, part) {
				return int32(at)
			}
		}
	}
	return 0
}

// isFormat reports whether r steers the setting of text, and is not itself seen.
func isFormat(r rune) bool { return r >= softHyphen && unicode.Is(unicode.Cf, r) }
