package atlas

import (
	"cmp"
	"math"
	"unicode"
	"unicode/utf8"

	"example.com/throng/gpu/internal/limit"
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

	lines []line
}

// Glyph is a white image of a character, and the rectangle to draw it in,
// measured from the text's top left corner.
type Glyph struct {
	Region              Region
	X, Y, Width, Height float32
}

// A line is a range of bytes and its width in pixels, trailing spaces left out.
type line struct {
	from, to int
	width    float32
}

// Layout sets UTF-8 text into dst. Lines end at line feeds. Where they would
// grow too long they end after a space, a hyphen or an ideograph, or failing
// that inside the word. A character that the font lacks shows as its box.
//
// The error is that of the first glyph that could not be drawn; the others are
// still set. Only the first use of a character at a size allocates. A text of
// more than 1 MiB is refused, and leaves dst empty.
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

	dst.Glyphs, dst.lines = dst.Glyphs[:0], dst.lines[:0]
	var widest float32
	for from, more := 0, true; more; {
		var l line
		l, from, more = fc.nextLine(text, from, wrap)
		dst.lines, widest = append(dst.lines, l), max(widest, l.width)
	}
	widest = ceil(widest)
	dst.Width, dst.Height = widest*unit, float32(len(dst.lines))*fc.lineStep*unit

	var err error
	for i, l := range dst.lines {
		x, y := round((widest-l.width)*style.Align), fc.baseline+float32(i)*fc.lineStep
		err = cmp.Or(err, fc.place(dst, text[l.from:l.to], x, y, unit))
	}
	return err
}

func positiveOr(x, otherwise float32) float32 {
	if x > 0 && x <= math.MaxFloat32 {
		return x
	}
	return otherwise
}

// nextLine returns the line that starts at from, and where the next one starts
// if there is more.
func (fc *face) nextLine(text []byte, from int, wrap float32) (l line, next int, more bool) {
	l = line{from: from, to: from}
	var (
		p         pen
		atBreak   line // the line, were it to end at the last chance to break
		resume    int
		breakable bool
	)
	for i := from; i < len(text); {
		r, size := utf8.DecodeRune(text[i:])
		if r == '\n' {
			return l, i + size, true
		}
		space := r == ' ' || r == '\t' || r == '\u200B' || r == '\u3000'
		if g, _ := p.advance(fc, r); g != nil && !space {
			if breakable && l.to > from {
				atBreak, resume = l, i
			}
			if p.x > wrap && resume > 0 {
				return atBreak, resume, true
			} else if p.x > wrap && l.to > from {
				return l, i, true
			}
			l.to, l.width = i+size, p.x
		}
		breakable = space || r == '-' && !breakable && i > from || isIdeograph(r)
		i += size
	}
	return l, len(text), false
}

func isIdeograph(r rune) bool {
	return r >= 0x2E80 && (unicode.Is(unicode.Han, r) || unicode.Is(unicode.Hiragana, r) || unicode.Is(unicode.Katakana, r))
}

// place appends the glyphs of one line, whose baseline starts at (x, y).
func (fc *face) place(dst *Text, text []byte, x, y, unit float32) (err error) {
	var p pen
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		text = text[size:]
		g, at := p.advance(fc, r)
		if g == nil {
			continue
		}
		err = cmp.Or(err, g.err)
		steps := max(int(round((x+at)*float32(fc.shifts))), 0)
		if region := g.regions[steps%fc.shifts]; !region.Texels.Empty() {
			dst.Glyphs = append(dst.Glyphs, Glyph{
				Region: region,
				X:      float32(steps/fc.shifts+g.corner.X) * unit,
				Y:      (y + float32(g.corner.Y)) * unit,
				Width:  float32(region.Size.X) * unit,
				Height: float32(region.Size.Y) * unit,
			})
		}
	}
	return err
}

// A pen moves along a line. Measuring and placing share it, so they agree.
type pen struct {
	x    float32
	last *glyph
}

// advance moves past r, and returns its glyph, if it has one, and where that starts.
func (p *pen) advance(fc *face, r rune) (g *glyph, at float32) {
	switch {
	case r == '\t':
		stop := max(4*fc.glyph(' ').advance, 1)
		p.x, p.last = (float32(int(p.x/stop))+1)*stop, nil
		return nil, 0
	case unicode.IsControl(r) || r > unicode.MaxASCII && unicode.Is(unicode.Cf, r):
		return nil, 0
	}
	g = fc.glyph(r)
	at = p.x + fc.kern(p.last, g)
	p.x, p.last = at+g.advance, g
	return g, at
}
