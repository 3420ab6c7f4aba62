package art

import "example.com/throng/gpu"

// Hex returns the opaque colour 0xrrggbb.
func Hex(rgb uint32) gpu.Color { return gpu.RGB(uint8(rgb>>16), uint8(rgb>>8), uint8(rgb)) }

// Shade returns c made lighter by a fraction, or darker if that is negative.
func Shade(c gpu.Color, by float32) gpu.Color {
	if by < 0 {
		return c.Lerp(Hex(0x0a0c1c), -by)
	}
	return c.Lerp(Hex(0xffffff), by)
}

// Shadow returns the colour of a shadow of the given opacity.
func Shadow(opacity float32) gpu.Color { return Hex(0x05060f).Fade(opacity) }

// Livery returns the colour of a railway line and its trains.
func Livery(line int) gpu.Color {
	all := liveries()
	return Hex(all[line%len(all)])
}

func liveries() []uint32 { return []uint32{0x2fc4e8, 0xff5d73, 0xffc233, 0x5ee08a, 0xc08bff} }
