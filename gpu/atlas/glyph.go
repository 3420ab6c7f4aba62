package atlas

import (
	"cmp"
	"fmt"
	"image"
	"image/draw"
	"math"
	"math/bits"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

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
	size               fixed.Int26_6
	shifts             int
	baseline, lineStep float32
	glyphs             map[rune]*glyph
	missing            *glyph // stands for every character that the font lacks
}

type glyph struct {
	index   sfnt.GlyphIndex
	advance float32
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
	fc := &face{font: f, size: fixed.I(pixels), shifts: 1, glyphs: map[rune]*glyph{}}
	f.faces[pixels] = fc
	ascent, descent, height := float32(pixels), float32(0), float32(0)
	if m, err := f.outline.Metrics(&f.buffer, fc.size, font.HintingNone); err == nil && m.Ascent > 0 {
		ascent, descent, height = toFloat(m.Ascent), toFloat(m.Descent), toFloat(m.Height)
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

func (fc *face) glyph(r rune) *glyph {
	if known := fc.glyphs[r]; known != nil {
		return known
	}
	// A counter that shows one digit will soon show the rest, and must not allocate then.
	if '0' <= r && r <= '9' {
		for _, r := range "0123456789-." {
			if fc.glyphs[r] == nil {
				fc.glyphs[r] = fc.load(r)
			}
		}
	} else {
		fc.glyphs[r] = fc.load(r)
	}
	return fc.glyphs[r]
}

func (fc *face) load(r rune) *glyph {
	f := fc.font
	index, err := f.outline.GlyphIndex(&f.buffer, r)
	if index == 0 && fc.missing != nil {
		return fc.missing
	}
	advance, advanceErr := f.outline.GlyphAdvance(&f.buffer, index, fc.size, font.HintingNone)
	g := &glyph{index: index, advance: toFloat(advance)}
	if err = cmp.Or(err, advanceErr, fc.rasterize(g)); err != nil {
		g.err = message.Errorf("atlas: %s: cannot draw %q: %w", f.name, r, err)
	}
	if index == 0 {
		fc.missing = g
	}
	return g
}

func (fc *face) rasterize(g *glyph) error {
	f := fc.font
	outline, err := f.outline.LoadGlyph(&f.buffer, g.index, fc.size, nil)
	if err != nil || len(outline) == 0 {
		return err
	}
	ink := outline.Bounds()
	// The clear margin lets the edges fade when text is scaled, and has room for the shifts.
	box := image.Rect(ink.Min.X.Floor()-1, ink.Min.Y.Floor()-1, ink.Max.X.Ceil()+2, ink.Max.Y.Ceil()+1)
	if limit := 8*fc.size.Ceil() + 4; box.Dx() > limit || box.Dy() > limit {
		return fmt.Errorf("its outline is %d×%d pixels at size %d, so the font is damaged", box.Dx(), box.Dy(), fc.size.Ceil())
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
func (f *Font) fill(mask *image.Alpha, outline sfnt.Segments, dx, dy float32) {
	r := &f.raster
	r.Reset(mask.Rect.Dx(), mask.Rect.Dy())
	r.DrawOp = draw.Src
	for _, s := range outline {
		var x, y [3]float32
		for i, p := range s.Args {
			x[i], y[i] = toFloat(p.X)+dx, toFloat(p.Y)+dy
		}
		switch s.Op {
		case sfnt.SegmentOpMoveTo:
			r.ClosePath()
			r.MoveTo(x[0], y[0])
		case sfnt.SegmentOpLineTo:
			r.LineTo(x[0], y[0])
		case sfnt.SegmentOpQuadTo:
			r.QuadTo(x[0], y[0], x[1], y[1])
		case sfnt.SegmentOpCubeTo:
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

// kern returns what to add to the advance between two glyphs.
func (fc *face) kern(left, right *glyph) float32 {
	if left == nil {
		return 0
	}
	kern, err := fc.font.outline.Kern(&fc.font.buffer, left.index, right.index, fc.size, font.HintingNone)
	if err != nil {
		return 0 // most pairs are not listed
	}
	return toFloat(kern)
}

func toFloat(x fixed.Int26_6) float32 { return float32(x) / 64 }
func round(x float32) float32         { return float32(math.Round(float64(x))) }
func ceil(x float32) float32          { return float32(math.Ceil(float64(x))) }
