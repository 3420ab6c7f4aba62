package viewer

import (
	"image"
	"math"

	"example.com/throng/gpu"
)

// tieBreak moves each sample off the borders between texels, as the vertex shader does.
const tieBreak = 1.0 / 64

// A color is premultiplied, from 0 to 1.
type color [4]float64

// draw does the work of the shaders, for a quad with no filtering. gpu.Fill has the layout of the bits.
func (e *easel) draw(q *gpu.Quad) {
	field := func(first, bits int) int { return int(q.Fill >> first & (1<<bits - 1)) }
	isShape, blend := field(61, 1) == 1, gpu.Blend(field(62, 2))
	x, y, rightX, rightY, aspect := float64(q.Center.X), float64(q.Center.Y), float64(q.Right.X), float64(q.Right.Y), float64(q.Aspect)
	half, tall := math.Hypot(rightX, rightY), math.Abs(aspect)
	reachX, reachY := math.Abs(rightX)+math.Abs(rightY)*tall+2, math.Abs(rightY)+math.Abs(rightX)*tall+2
	area := image.Rect(int(x-reachX), int(y-reachY), int(x+reachX), int(y+reachY)).Intersect(e.panel)
	if half == 0 || aspect == 0 {
		return
	}
	if !isShape {
		x, y = x-tieBreak, y-tieBreak
	}
	r, g, b, a := q.Tint.RGBA()
	tint := color{float64(r) / 0xffff, float64(g) / 0xffff, float64(b) / 0xffff, float64(a) / 0xffff}
	unit := half * min(tall, 1) / (1 << 25)
	radius, outline := float64(field(0, 26))*unit, float64(field(26, 26))*unit
	width, height := float64(field(26, 13)+1), float64(field(39, 13)+1)
	for row := area.Min.Y; row < area.Max.Y; row++ {
		for column := area.Min.X; column < area.Max.X; column++ {
			dx, dy := float64(column)+0.5-x, float64(row)+0.5-y
			u, v := (dx*rightX+dy*rightY)/(half*half), (dy*rightX-dx*rightY)/(half*half*aspect)
			var c color
			if isShape {
				share := coverage((math.Abs(u)-1)*half, (math.Abs(v)-1)*half*tall, radius, outline)
				c = color{share, share, share, share}
			} else if math.Abs(u) < 1 && math.Abs(v) < 1 {
				texel := e.pages[field(52, 8)].RGBAAt(field(0, 13)+int((u+1)/2*width), field(13, 13)+int((v+1)/2*height))
				c = color{float64(texel.R) / 255, float64(texel.G) / 255, float64(texel.B) / 255, float64(texel.A) / 255}
			}
			if c[3] > 0 {
				mix(e.picture.Pix[e.picture.PixOffset(column, row):][:4], &c, &tint, blend)
			}
		}
	}
}

// coverage returns how much of a pixel is in a rounded box or its outline, given how far it is beyond its sides.
func coverage(x, y, radius, outline float64) float64 {
	x, y = x+radius, y+radius
	distance := math.Hypot(max(x, 0), max(y, 0)) + min(max(x, y), 0) - radius
	within := func(depth float64) float64 { return min(max(0.5-distance-depth, 0), 1) }
	if outline > 0 {
		return within(0) - within(outline)
	}
	return within(0)
}

// mix follows the Porter-Duff forms of the blend modes, since what is behind may be transparent.
func mix(pixel []uint8, c, tint *color, blend gpu.Blend) {
	alpha, alphaBehind := c[3]*tint[3], float64(pixel[3])/255
	for i := range pixel {
		over, behind := c[i]*tint[i], float64(pixel[i])/255
		mixed := over + behind*(1-alpha)
		switch blend {
		case gpu.Additive:
			mixed = over + behind
		case gpu.Multiply:
			mixed = over*behind + over*(1-alphaBehind) + behind*(1-alpha)
		}
		pixel[i] = uint8(min(mixed, 1)*255 + 0.5)
	}
}
