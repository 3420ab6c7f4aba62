package typeset

import (
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/go-text/typesetting/harfbuzz"
)

// newShaper is harfbuzz.NewFont, without the fault github.com/go-text/typesetting/issues/278. Call that
// instead once a version after v0.3.5 is in use.
//
// NewFont makes a digest of the glyphs that each lookup and each of its subtables cover, to skip them
// quickly. It drops some glyphs that are given as ranges, which loses their kerning and joining. So
// while it runs, those lookups and subtables seem to cover every glyph.
func newShaper(face *font.Face) *harfbuzz.Font {
	var all tables.Coverage1
	for i := range tables.GlyphID(64) {
		all.Glyphs = append(all.Glyphs, i<<6|i) // between them, these set every bit of a digest
	}
	filler := []tables.Coverage{all}
	widened := map[*tables.RangeRecord]tables.RangeRecord{}
	for i := range face.GSUB.Lookups {
		if l := &face.GSUB.Lookups[i]; widen(l.Subtables, widened) {
			l.Subtables = append(l.Subtables, tables.ContextualSubs{Data: tables.ContextualSubs3{Coverages: filler}})
		}
	}
	for i := range face.GPOS.Lookups {
		if l := &face.GPOS.Lookups[i]; widen(l.Subtables, widened) {
			l.Subtables = append(l.Subtables, tables.ContextualPos{Data: tables.ContextualPos3{Coverages: filler}})
		}
	}
	shaper := harfbuzz.NewFont(face)
	filler[0] = tables.Coverage1{}
	for at, was := range widened {
		*at = was
	}
	return shaper
}

// widen stretches the first range of each subtable over every glyph, and reports whether any has ranges.
func widen[T interface{ Cov() tables.Coverage }](subtables []T, was map[*tables.RangeRecord]tables.RangeRecord) bool {
	before := len(was)
	for _, subtable := range subtables {
		if c, ok := subtable.Cov().(tables.Coverage2); ok && len(c.Ranges) > 0 {
			first := &c.Ranges[0]
			was[first], *first = *first, tables.RangeRecord{EndGlyphID: math.MaxUint16}
		}
	}
	return len(was) > before
}
