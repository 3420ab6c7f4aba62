package typeset

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/go-text/typesetting/harfbuzz"
)

// ErrNotFont is the error for data that does not start as a font does.
var ErrNotFont = errors.New("this is not a TTF or OTF font")

var (
	errPictures = errors.New("the font's glyphs are bitmaps or colour pictures, which can't be drawn; use a font with outlines")
	errOutlines = errors.New("it has no outlines that can be read")
	errCutShort = errors.New("a table ends after the file does")
)

// A Font is a parsed typeface, with the runs that were lately shaped in it.
type Font struct {
	Glyphs int // how many it has

	face     *font.Face
	shaper   *harfbuzz.Font
	buffer   *harfbuzz.Buffer
	metrics  tables.Hhea
	hasRules bool // for choosing or placing glyphs by their neighbours
	runs     cache[[]shaped]
	forms    cache[*form]
	shapes   int   // calls to the shaper so far
	err      error // of the last run that could not be shaped
}

// IsFont reports whether data starts as a font or a collection does.
func IsFont(data []byte) bool {
	return len(data) >= 4 && slices.Contains([]string{"\x00\x01\x00\x00", "OTTO", "true", "ttcf"}, string(data[:4]))
}

// Parse reads a font, or the first of a collection, and refuses one that can't be drawn.
func Parse(data []byte) (*Font, error) {
	if !IsFont(data) {
		return nil, ErrNotFont
	}
	f, err := parse(data)
	if err != nil && !errors.Is(err, errPictures) {
		err = fmt.Errorf("the font is damaged, cut short or unsupported: %w", err)
	}
	return f, err
}

func parse(data []byte) (_ *Font, err error) {
	defer recoverInto(&err)
	if !tablesFit(data) {
		return nil, errCutShort
	}
	loaders, err := opentype.NewLoaders(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	file := loaders[0]
	if hasTable(file, "loca") && !hasTable(file, "glyf") { // on which the library panics
		return nil, errOutlines
	}
	parsed, err := font.NewFont(file)
	if err != nil {
		return nil, err
	}
	f := &Font{face: font.NewFace(parsed)}
	table := func(tag string) []byte {
		raw, _ := file.RawTable(opentype.MustNewTag(tag)) // one that is missing fails to parse
		return raw
	}
	if f.metrics, _, err = tables.ParseHhea(table("hhea")); err != nil {
		return nil, err
	}
	if f.metrics.NumOfLongMetrics == 0 {
		return nil, errors.New("its glyphs have no widths")
	}
	if err := f.checkOutlines(file); err != nil {
		return nil, err
	}
	profile, _, err := tables.ParseMaxp(table("maxp"))
	if err != nil {
		return nil, err
	}
	f.Glyphs, f.shaper = int(profile.NumGlyphs), newShaper(f.face)
	f.hasRules = len(parsed.GSUB.Lookups)+len(parsed.GPOS.Lookups)+len(parsed.Kern)+len(parsed.Kerx)+len(parsed.Morx) > 0
	return f, nil
}

// hasTable reports whether a font has any of some tables.
func hasTable(file *opentype.Loader, tags ...string) bool {
	return slices.ContainsFunc(tags, func(tag string) bool { return file.HasTable(opentype.MustNewTag(tag)) })
}

// recoverInto makes an error of a panic, since the library trusts indexes that it reads from a font.
func recoverInto(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("%v", cause)
	}
}

// tablesFit checks the first font's directory, since the library takes as much memory as that asks for.
func tablesFit(data []byte) bool {
	const headerBytes, recordBytes, paddingBytes = 12, 16, 3
	size := uint64(len(data))
	word := func(at uint64) uint64 { return uint64(binary.BigEndian.Uint32(data[at:])) }
	var start uint64
	if size >= headerBytes+4 && string(data[:4]) == "ttcf" {
		start = word(headerBytes)
	}
	if start+headerBytes > size {
		return false
	}
	for i := range word(start+4) >> 16 {
		at := start + headerBytes + i*recordBytes
		if at+recordBytes > size || word(at+8)+word(at+12) > size+paddingBytes {
			return false
		}
	}
	return true
}

// checkOutlines tries some of the font's characters. A font of pictures may have a few outlines too.
func (f *Font) checkOutlines(file *opentype.Loader) error {
	const sample = 256 // characters: well past the ASCII that emoji fonts start with
	var tried, readable, inked int
	for chars := f.face.Cmap.Iter(); tried < sample && chars.Next(); tried++ {
		_, id := chars.Char()
		if outline, ok := f.face.GlyphDataOutline(id); ok {
			readable++
			inked += min(len(outline.Segments), 1)
		}
	}
	switch {
	case hasTable(file, "CBDT", "EBDT", "bdat", "sbix", "COLR", "SVG ") && 4*inked < tried:
		return errPictures
	case readable == 0:
		return errOutlines
	}
	return nil
}

// scale turns the font's units into pixels at a size, to the nearest 64th as font engines do.
func (f *Font) scale(units, size float32) float32 {
	return float32(math.Round(float64(units)*float64(size)*64/float64(f.face.Upem())) / 64)
}

// Metrics returns how far a line reaches above and below its baseline, and the step between lines.
func (f *Font) Metrics(size float32) (ascent, descent, step float32) {
	up, down, gap := float32(f.metrics.Ascender), -float32(f.metrics.Descender), float32(f.metrics.LineGap)
	return f.scale(up, size), f.scale(down, size), f.scale(up+down+gap, size)
}

// GlyphOf returns the glyph that a character has by itself, or 0, which is the font's box.
func (f *Font) GlyphOf(r rune) uint32 {
	id, _ := f.face.NominalGlyph(r)
	return uint32(id)
}

// A Segment is a step along an outline, in pixels with y down. Its last point is where it ends.
type Segment struct {
	Move   bool // starts a contour
	Points int  // 1 for a line, 2 for a quadratic curve, 3 for a cubic
	X, Y   [3]float32
}

// Outline returns a glyph's contours at a size.
func (f *Font) Outline(id uint32, size float32) (path []Segment, err error) {
	defer recoverInto(&err)
	outline, ok := f.face.GlyphDataOutline(font.GID(id))
	if !ok {
		return nil, errors.New("its outline can't be read")
	}
	if _, coloured := f.face.GlyphDataColor(font.GID(id)); coloured && len(outline.Segments) == 0 {
		return nil, errors.New("the font has it only in colour")
	}
	path = make([]Segment, len(outline.Segments))
	for i, from := range outline.Segments {
		to, points := &path[i], from.ArgsSlice()
		to.Move, to.Points = from.Op == opentype.SegmentOpMoveTo, len(points)
		for j, p := range points {
			to.X[j], to.Y[j] = f.scale(p.X, size), -f.scale(p.Y, size)
		}
	}
	return path, nil
}
