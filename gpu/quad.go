package gpu

import "example.com/throng/sim/geom"

// A Quad is one turned rectangle, in the 32 bytes that a [Backend] is given. Sprites, glyphs and
// shapes are all quads, so they mix freely in one draw call.
type Quad struct {
	Center geom.Vec2
	Right  geom.Vec2 // from the centre to the middle of the right edge
	Aspect float32   // height over width; negative for a mirror image
	Tint   Color     // the complement of red | green<<8 | blue<<16 | alpha<<24
	Fill   Fill
}

// A Fill says what covers a quad, and how that blends with what is behind it. Only a backend needs
// to look inside. From the lowest bit up, an image holds:
//
//	13 bits each  x, y, width − 1 and height − 1 on its atlas page
//	7 bits        the page
//	1 bit         set if it lies on the page turned a quarter clockwise
//	1 bit         set for linear filtering
//	1 bit         clear
//	2 bits        the Blend
//
// A shape has bit 61 set. Its lowest 26 bits hold its corner radius and the next 26 the width of
// its outline, both in 2²⁵ths of half its shorter side. An outline of 0 fills it.
type Fill uint64

const (
	fieldBits       = 13
	pageShift       = 4 * fieldBits
	fillTurned Fill = 1 << 59
	fillLinear Fill = 1 << 60
	fillShape  Fill = 1 << 61
	blendShift      = 62
)
