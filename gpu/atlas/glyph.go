package atlas

import (
	"fmt"
	"image"
	"image/draw"
	"math"
	"math/bits"
	"slices"
	"unicode/utf8"

	"example.com/throng/gpu/internal/typeset"
	"example.com/throng/internal/message"
)

// Small glyphs are drawn at several offsets within a pixel, so that letters
// are evenly spaced and still land on whole pixels, where they are sharp.
const (
	maxShifts      = 3
	maxShiftedSize = 32
)

// A face is a font at one size. Its measures are in pixels.
type face struct {
	font               *Font
	size               float32
	shifts             int
	baseline, lineStep float32
	glyphs             map[uint32]*glyph
}

type glyph struct {
	corner  image.Point // of each region, from the pen
	regions [maxShifts]Region
	err     error
}

// A size that is tweened would fill the atlas with a face for each step. So a font that has many
// large faces, in an atlas that has many glyphs, scales new sizes down from a few.
const (
	exactFaces  = 8       // more than most games' headings need
	exactTexels = 2 << 20 // half of a full page
)

// faceSize returns the size in pixels of the face to set a size with.
func (f *Font) faceSize(pixels int) int {
	if pixels <= maxShiftedSize || f.largeFaces < exactFaces || f.atlas.glyphTexels < exactTexels || f.faces[pixels] != nil {
		return pixels
	}
	// Four sizes to each doubling, so that none is scaled by more than a fifth.
	return roundUp(pixels, 1<<(bits.Len(uint(pixels))-3))
}

func (f *Font) face(pixels int) *face {
	if known := f.faces[pixels]; known != nil {
		return known
	}
	fc := &face{font: f, size: float32(pixels), shifts: 1, glyphs: map[uint32]*glyph{}}
	f.faces[pixels] = fc
	ascent, descent, height := f.typeface.Metrics(fc.size)
	if ascent <= 0 {
		ascent, descent, height = fc.size, 0, 0
	}
	fc.lineStep = round(max(height, ascent+descent, 1.25*float32(pixels)))
	fc.baseline = round((fc.lineStep + ascent - descent) / 2)
	if pixels <= maxShiftedSize {
		fc.shifts = maxShifts
	} else {
		f.largeFaces++
	}
	return fc
}

// glyph returns a glyph by its number in the font. Its error names the character that text starts with.
func (fc *face) glyph(id uint32, text []byte) *glyph {
	if known := fc.glyphs[id]; known != nil {
		return known
	}
	r, _ := utf8.DecodeRune(text)
	fc.load(id, r)
	// A counter that shows one digit will soon show the rest, and must not allocate then.
	if '0' <= r && r <= '9' {
		for _, r := range "0123456789-." {
			fc.load(fc.font.typeface.GlyphOf(r), r)
		}
	}
	return fc.glyphs[id]
}

func (fc *face) load(id uint32, r rune) {
	if fc.glyphs[id] != nil {
		return
	}
	g := new(glyph)
	if err := fc.rasterize(g, id); err != nil {
		g.err = message.Errorf("atlas: %s: cannot draw %q: %w", fc.font.name, r, err)
	}
	fc.glyphs[id] = g
}

// inkOf returns the pixels that hold all of an outline's points.
func inkOf(outline []typeset.Segment) image.Rectangle {
	left, top := outline[0].X[0], outline[0].Y[0]
	right, bottom := left, top
	for _, s := range outline {
		x, y := s.X[:s.Points], s.Y[:s.Points]
		left, right = min(left, slices.Min(x)), max(right, slices.Max(x))
		top, bottom = min(top, slices.Min(y)), max(bottom, slices.Max(y))
	}
	const far = 1 << 20 // pixels: beyond any sound glyph, and short of overflow
	whole := func(x float32) int { return int(min(max(x, -far), far)) }
	return image.Rect(whole(floor(left)), whole(floor(top)), whole(ceil(right)), whole(ceil(bottom)))
}

func (fc *face) rasterize(g *glyph, id uint32) error {
	f := fc.font
	outline, err := f.typeface.Outline(id, fc.size)
	if err != nil || len(outline) == 0 {
		return err
	}
	ink := inkOf(outline)
	// The clear margin lets the edges fade when text is scaled, and has room for the shifts.
	box := image.Rect(ink.Min.X-1, ink.Min.Y-1, ink.Max.X+2, ink.Max.Y+1)
	if limit := maxGlyphEms*int(fc.size) + 4; !ink.In(image.Rect(-limit, -limit, limit, limit)) || box.Dx() > limit || box.Dy() > limit {
		return fmt.Errorf("its outline spans %v at size %v, so the font is damaged", ink, fc.size)
	}
	g.corner = box.Min
	mask := image.NewAlpha(image.Rectangle{Max: box.Size()})
	for shift := range fc.shifts {
		f.fill(mask, outline, float32(shift)/float32(fc.shifts)-float32(box.Min.X), -float32(box.Min.Y))
		if g.regions[shift], err = f.atlas.pack(mask, nil); err != nil {
			return err
		}
		f.atlas.glyphTexels += len(mask.Pix)
	}
	return nil
}

// fill replaces mask with the coverage of an outline moved by (dx, dy).
func (f *Font) fill(mask *image.Alpha, outline []typeset.Segment, dx, dy float32) {
	r := &f.raster
	r.Reset(mask.Rect.Dx(), mask.Rect.Dy())
	r.DrawOp = draw.Src
	for _, s := range outline {
		var x, y [3]float32
		for i := range s.Points {
			x[i], y[i] = s.X[i]+dx, s.Y[i]+dy
		}
		switch {
		case s.Move:
			r.ClosePath()
			r.MoveTo(x[0], y[0])
		case s.Points == 1:
			r.LineTo(x[0], y[0])
		case s.Points == 2:
			r.QuadTo(x[0], y[0], x[1], y[1])
		default:
			r.CubeTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
	}
	r.ClosePath()
	r.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	// Blending is done on sRGB values, which thins light strokes on a dark ground.
	for i, cover := range mask.Pix {
		mask.Pix[i] += uint8(int(cover) * int(255-cover) / 640)
	}
}

func floor(x float32) float32 { return float32(math.Floor(float64(x))) }
func round(x float32) float32 { return float32(math.Round(float64(x))) }
func ceil(x float32) float32  { return float32(math.Ceil(float64(x))) }
