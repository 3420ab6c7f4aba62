package atlas

import (
	"cmp"
	"math"
	"slices"

	"example.com/throng/gpu/internal/limit"
	"example.com/throng/gpu/internal/typeset"
	"example.com/throng/internal/message"
)

// Style says how text is set. Lengths are in the units that it is drawn in.
type Style struct {
	Size    float32 // of the font's em; 0 means 16
	Wrap    float32 // the longest that a line may be; 0 means no limit
	Align   float32 // of lines within the longest: 0 left, 0.5 centre, 1 right
	Density float32 // screen pixels to a unit, so that glyphs are sharp; 0 means 1
}

// Text is text that has been set. Reusing one reuses its memory.
type Text struct {
	Glyphs        []Glyph
	Width, Height float32

	cells    []typeset.Cell // in the units of Glyphs
	lineStep float32
}

// Glyph is a white image of a character, and the rectangle to draw it in,
// measured from the text's top left corner.
type Glyph struct {
	Region              Region
	X, Y, Width, Height float32
	Offset              int // in the text, of the first byte that it stands for
}

// Layout shapes UTF-8 text and sets it into dst. Each paragraph runs in the
// direction of its first letter. Lines that would grow too long end where
// Unicode allows, or failing that inside the word. A character that neither the
// font nor the atlas's fallbacks have shows as a box.
//
// The error is that of the first glyph that could not be drawn; the others are
// still set. A text that was set lately allocates nothing, and nor does one that
// differs from two such only in the values of its digits. A text of more than
// 1 MiB is refused, and leaves dst empty.
func (f *Font) Layout(dst *Text, text []byte, style Style) error {
	if len(text) > limit.TextBytes {
		*dst = Text{}
		return limit.ErrLongText
	}
	size, density := positiveOr(style.Size, 16), positiveOr(style.Density, 1)
	pixels := float32(f.faceSize(int(min(max(round(size*density), 1), maxFontSize))))
	fc := f.face(int(pixels))
	unit := 1 / density // the length of a pixel of the face
	if pixels != round(size*density) {
		unit = size / pixels
	}
	wrap := positiveOr(style.Wrap/unit, math.MaxFloat32)

	a := f.atlas
	err := a.findChain(f)
	a.setter.Set(text, a.typefaces, pixels, wrap)
	defer a.setter.Trim()
	for _, used := range a.chain {
		if failure := used.typeface.Err(); failure != nil && err == nil {
			err = message.Errorf("atlas: %s: %w", used.name, failure)
		}
	}

	p := placer{face: fc, lines: a.setter.Lines, align: style.Align, unit: unit}
	for _, l := range p.lines {
		p.widest = max(p.widest, ceil(l.Width))
	}
	dst.Width, dst.Height, dst.lineStep = p.widest*unit, float32(len(p.lines))*fc.lineStep*unit, fc.lineStep*unit
	p.placeCells(dst, a.setter.Cells)
	return cmp.Or(err, p.placeGlyphs(dst, a.setter.Glyphs, text))
}

func positiveOr(x, otherwise float32) float32 {
	if x > 0 && x <= math.MaxFloat32 {
		return x
	}
	return otherwise
}

// A placer aligns lines, and turns the pixels of a face into a text's units.
type placer struct {
	face                *face
	lines               []typeset.Line
	widest, align, unit float32
}

func (p *placer) indent(line int32) float32 { return round((p.widest - p.lines[line].Width) * p.align) }

func (p *placer) placeCells(dst *Text, cells []typeset.Cell) {
	// Whoever left room for more glyphs expects a longer text not to allocate.
	dst.cells = slices.Grow(dst.cells[:0], max(len(cells), cap(dst.Glyphs)))
	for _, c := range cells {
		indent := p.indent(c.Line)
		c.Start, c.End = (c.Start+indent)*p.unit, (c.End+indent)*p.unit
		dst.cells = append(dst.cells, c)
	}
}

func (p *placer) placeGlyphs(dst *Text, glyphs []typeset.Glyph, text []byte) (err error) {
	dst.Glyphs = dst.Glyphs[:0]
	fc, font, shifts := p.face, int32(0), float32(p.face.shifts)
	for _, placed := range glyphs {
		if placed.Font != font {
			font = placed.Font
			fc = fc.font.atlas.chain[font].face(int(fc.size))
		}
		g := fc.glyph(placed.ID, text[placed.Offset:])
		err = cmp.Or(err, g.err)
		steps := int(round((p.indent(placed.Line) + placed.X) * shifts))
		shift := (steps%fc.shifts + fc.shifts) % fc.shifts
		y := p.face.baseline + float32(placed.Line)*p.face.lineStep + round(placed.Y)
		if region := g.regions[shift]; !region.Texels.Empty() {
			dst.Glyphs = append(dst.Glyphs, Glyph{
				Region: region,
				X:      float32((steps-shift)/fc.shifts+g.corner.X) * p.unit,
				Y:      (y + float32(g.corner.Y)) * p.unit,
				Width:  float32(region.Size.X) * p.unit,
				Height: float32(region.Size.Y) * p.unit,
				Offset: int(placed.Offset),
			})
		}
	}
	return err
}
