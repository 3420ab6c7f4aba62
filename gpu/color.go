package gpu

import (
	"encoding/hex"
	"fmt"
	"image/color"
	"strings"

	"example.com/throng/internal/message"
)

// A Color is red, green, blue and opacity. The zero value is opaque white, the tint that changes
// nothing. As text it is "#rrggbb" or "#rrggbbaa".
type Color struct {
	inverse uint32 // the complement of red | green<<8 | blue<<16 | alpha<<24, not premultiplied
}

// RGB returns an opaque colour.
func RGB(r, g, b uint8) Color { return RGBA(r, g, b, 255) }

// RGBA returns a colour of opacity a. The other channels are not premultiplied.
func RGBA(r, g, b, a uint8) Color {
	return Color{^(uint32(r) | uint32(g)<<8 | uint32(b)<<16 | uint32(a)<<24)}
}

// NRGBA returns the channels of c.
func (c Color) NRGBA() color.NRGBA {
	v := ^c.inverse
	return color.NRGBA{R: uint8(v), G: uint8(v >> 8), B: uint8(v >> 16), A: uint8(v >> 24)}
}

// RGBA makes Color a [color.Color].
func (c Color) RGBA() (r, g, b, a uint32) { return c.NRGBA().RGBA() }

// Fade returns c with its opacity multiplied by a fraction from 0 to 1.
func (c Color) Fade(opacity float32) Color {
	alpha := (^c.inverse>>24*weight(opacity) + 127) >> 8
	return Color{c.inverse&^(0xff<<24) | ^alpha<<24}
}

// Mul returns c tinted by d: each channel is the product of theirs.
func (c Color) Mul(d Color) Color {
	if c.inverse == 0 || d.inverse == 0 {
		return Color{c.inverse | d.inverse}
	}
	var product uint32
	for shift := 0; shift < 32; shift += 8 {
		product |= ((^c.inverse>>shift&0xff)*(^d.inverse>>shift&0xff) + 127) / 255 << shift
	}
	return Color{^product}
}

// weight returns a fraction from 0 to 1 in 256ths.
func weight(t float32) uint32 { return uint32(float32(unit(t)*256) + 0.5) }

func (c Color) invisible() bool { return c.inverse >= 0xff<<24 }

// Lerp returns the colour a fraction t, from 0 to 1, of the way from c to d.
func (c Color) Lerp(d Color, t float32) Color {
	const alternate = 0x00ff00ff // two channels at a time, with room for the products between them
	w := weight(t)
	even := (c.inverse&alternate*(256-w) + d.inverse&alternate*w + 0x00800080) >> 8 & alternate
	odd := (c.inverse>>8&alternate*(256-w) + d.inverse>>8&alternate*w + 0x00800080) &^ alternate
	return Color{even | odd}
}

// String returns c as "#rrggbb", or "#rrggbbaa" if it is not opaque.
func (c Color) String() string {
	n := c.NRGBA()
	if n.A == 255 {
		return fmt.Sprintf("#%02x%02x%02x", n.R, n.G, n.B)
	}
	return fmt.Sprintf("#%02x%02x%02x%02x", n.R, n.G, n.B, n.A)
}

// MarshalText returns the same as String.
func (c Color) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads "#rgb", "#rgba", "#rrggbb" or "#rrggbbaa". The # may be left out.
func (c *Color) UnmarshalText(text []byte) error {
	digits := strings.TrimPrefix(strings.TrimSpace(string(text)), "#")
	if len(digits) <= 4 {
		var doubled []byte
		for _, d := range []byte(digits) {
			doubled = append(doubled, d, d)
		}
		digits = string(doubled)
	}
	v, err := hex.DecodeString(digits)
	if err != nil || len(v) < 3 || len(v) > 4 {
		return message.Errorf(`gpu: %q is not a colour; write "#rrggbb" or "#rrggbbaa"`, text)
	}
	v = append(v, 255)
	*c = RGBA(v[0], v[1], v[2], v[3])
	return nil
}

// unit clamps x to the range from 0 to 1, and reads NaN as 0.
func unit(x float32) float32 {
	switch {
	case x > 1:
		return 1
	case x > 0:
		return x
	}
	return 0
}
