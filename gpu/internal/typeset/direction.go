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
	s.key = append(s.key, ' ') // rule L1 gives this the paragraph's level
	levels, ok := s.levels.get(s.key)
	if !ok {
		levels = resolveLevels(s.key, len(text)+1)
		s.levels.put(string(s.key), levels)
	}
	return levels
}

func resolveLevels(text []byte, runes int) []uint8 {
	var paragraph bidi.Paragraph
	runs, levels := paragraph.SegmentBytes(text, bidi.Neutral), make([]uint8, runes)
	// The library's runs merge levels 0 and 2, which would make Latin text part of a number that
	// follows Hebrew. Only this field tells them apart.
	exact := reflect.ValueOf(runs).FieldByName("levels")
	for i := range runs.NumRuns() {
		run := runs.Run(i)
		for at := run.Start; at < run.End; at++ {
			levels[at] = uint8(run.Level)
			if exact.IsValid() {
				levels[at] = uint8(exact.Index(at).Int())
			}
		}
	}
	return levels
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
