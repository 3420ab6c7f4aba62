package gpu

import (
	"example.com/throng/gpu/atlas"
	"example.com/throng/sim/geom"
)

// A Quad is one turned rectangle, in the 32 bytes that a [Backend] is given. Sprites, glyphs and
// shapes are all quads, so they mix freely in one draw call.
type Quad struct {
	Center geom.Vec2
	Right  geom.Vec2 // from the centre to the middle of the right edge
	Aspect float32   // height over width; negative for a mirror image
	Tint   Color     // the complement of red | green<<8 | blue<<16 | alpha<<24
	Fill   Fill
}

// reach returns how far q extends from its centre along each axis.
func (q *Quad) reach() (x, y float32) {
	x, y = geom.Abs(q.Right.X), geom.Abs(q.Right.Y)
	aspect := geom.Abs(q.Aspect)
	return x + y*aspect, y + x*aspect
}

// covers reports whether p is in q.
func (q *Quad) covers(p geom.Vec2) bool {
	x, y, r := p.X-q.Center.X, p.Y-q.Center.Y, q.Right
	limit := r.X*r.X + r.Y*r.Y
	return geom.Abs(x*r.X+y*r.Y) <= limit && geom.Abs(y*r.X-x*r.Y) <= limit*geom.Abs(q.Aspect)
}

// A Fill says what covers a quad, and how that blends with what is behind it. Only a backend needs
// to look inside. From the lowest bit up, an image holds:
//
//	13 bits each  x, y, width − 1 and height − 1 on its atlas page
//	8 bits        the page
//	1 bit         set for linear filtering
//	1 bit         clear
//	2 bits        the Blend
//
// A shape has bit 61 set. Its lowest 26 bits hold its corner radius and the next 26 the width of
// its outline, both in 2²⁵ths of half its shorter side. An outline of 0 fills it.
type Fill uint64

const (
	fieldBits       = 13
	fillLinear Fill = 1 << 60
	fillShape  Fill = 1 << 61
	blendShift      = 62
)

func imageFill(r atlas.Region) Fill {
	return texelFill(r.Page, r.Texels.Min.X, r.Texels.Min.Y, r.Texels.Dx(), r.Texels.Dy())
}

func texelFill(page, x, y, width, height int) Fill {
	return Fill(x) | Fill(y)<<fieldBits | Fill(width-1)<<(2*fieldBits) | Fill(height-1)<<(3*fieldBits) | Fill(page)<<(4*fieldBits)
}

// shapeFill takes the radius and the outline as fractions of half the shape's shorter side.
func shapeFill(radius, outline float32) Fill {
	const one = 1 << (2*fieldBits - 1)
	fill := fillShape | Fill(unit(radius)*one)
	if outline > 0 && outline < 1 {
		fill |= max(1, Fill(outline*one)) << (2 * fieldBits)
	}
	return fill
}

func (f Fill) with(blend Blend, smooth bool) Fill {
	if smooth {
		f |= fillLinear
	}
	return f | Fill(blend)<<blendShift
}
