package typeset

import (
	"reflect"
	"slices"
	"unicode/utf8"

	"github.com/go-text/typesetting/bidi"
)

// mayRunLeft reports whether r is in a block of right-to-left scripts, or is a control of direction.
func mayRunLeft(r rune) bool {
	return r >= 0x590 && (r <= 0x8FF || r == 0x200F || 0x202A <= r && r <= 0x202E || 0x2066 <= r && r <= 0x2069 ||
		0xFB1D <= r && r <= 0xFDFF || 0xFE70 <= r && r <= 0xFEFE || 0x10800 <= r && r <= 0x10FFF || 0x1E800 <= r && r <= 0x1EFFF)
}

// levelsOf returns each rune's embedding level by UAX #9, and then the paragraph's own. Odd levels
// run from right to left. It returns nil if all are 0.
func (s *Setter) levelsOf(text []rune) []uint8 {
	if !slices.ContainsFunc(text, mayRunLeft) {
		return nil
	}
	s.key = s.key[:0]
	for _, r := range text {
		if isDigit(r) {
			r = '0' // they all behave alike, so a number that changes finds its levels again
		}
		s.key = utf8.AppendRune(s.key, r)
	}
	levels, ok := s.levels.get(s.key)
	if !ok {
		levels = resolveLevels(text)
		s.levels.put(string(s.key), levels, len(levels))
	}
	return levels
}

// The library's time grows with the square of a paragraph's brackets, so a very long one goes in stretches.
const stretchRunes = 8192

func resolveLevels(text []rune) []uint8 {
	var paragraph bidi.Paragraph
	levels, direction := make([]uint8, len(text)+1), bidi.Neutral
	for from := 0; from < len(text); from += stretchRunes {
		// Rule L1 gives a space at the end the paragraph's level.
		stretch := slices.Concat(text[from:min(from+stretchRunes, len(text))], []rune{' '})
		readLevels(levels[from:], paragraph.Segment(stretch, direction))
		direction = bidi.LeftToRight
		if levels[from+len(stretch)-1]%2 == 1 {
			direction = bidi.RightToLeft
		}
	}
	return levels
}

func readLevels(levels []uint8, runs bidi.Runs) {
	// The library's runs merge levels 0 and 2, which would make Latin text part of a number that
	// follows Hebrew. Only this field tells them apart.
	exact := reflect.ValueOf(runs).FieldByName("levels")
	for i := range exact.Len() {
		levels[i] = uint8(exact.Index(i).Int())
	}
}

// reorder puts a line's runs in order from the left, by rule L2.
func reorder(runs []run) {
	var highest uint8
	for _, r := range runs {
		highest = max(highest, r.level)
	}
	for level := highest; level > 0; level-- {
		for from := 0; from < len(runs); from++ {
			to := from
			for to < len(runs) && runs[to].level >= level {
				to++
			}
			slices.Reverse(runs[from:to])
			from = to
		}
	}
}
