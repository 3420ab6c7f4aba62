package art

import (
	"image"
	"image/color"
	"math"

	"example.com/throng/gpu"
)

// texelsPerMetre is sharp at street level, and not so fine that it sparkles from further off.
const texelsPerMetre = 24

// A sketch paints soft-edged shapes on one frame of a sheet. It measures in metres from the frame's
// centre, and figures face along x.
type sketch struct {
	sheet *image.RGBA
	frame image.Rectangle
	blur  float64 // the width of an edge, on top of one texel
}

func (s sketch) blurred(by float64) sketch {
	s.blur = by
	return s
}

// box paints a rectangle with round corners, given its centre and half its size.
func (s sketch) box(x, y, halfX, halfY, radius float64, c gpu.Color) {
	s.fill(x, y, halfX, halfY, c, func(dx, dy float64) float64 {
		dx, dy = math.Abs(dx)-halfX+radius, math.Abs(dy)-halfY+radius
		if dx > 0 && dy > 0 {
			return length(dx, dy) - radius
		}
		return max(dx, dy) - radius
	})
}

func (s sketch) oval(x, y, halfX, halfY float64, c gpu.Color) {
	s.fill(x, y, halfX, halfY, c, func(dx, dy float64) float64 {
		return (length(dx/halfX, dy/halfY) - 1) * min(halfX, halfY)
	})
}

func (s sketch) disc(x, y, radius float64, c gpu.Color) { s.oval(x, y, radius, radius, c) }

// limb paints a line with round ends.
func (s sketch) limb(x0, y0, x1, y1, radius float64, c gpu.Color) {
	halfX, halfY := (x1-x0)/2, (y1-y0)/2
	s.fill(x0+halfX, y0+halfY, math.Abs(halfX)+radius, math.Abs(halfY)+radius, c, func(dx, dy float64) float64 {
		t := min(max((dx*halfX+dy*halfY)/(halfX*halfX+halfY*halfY+1e-9), -1), 1)
		return length(dx-t*halfX, dy-t*halfY) - radius
	})
}

// fill paints wherever distance, which is given the offset from (x, y), is negative.
func (s sketch) fill(x, y, halfX, halfY float64, c gpu.Color, distance func(dx, dy float64) float64) {
	edge := s.blur + 1.0/texelsPerMetre
	middle := s.frame.Min.Add(s.frame.Max)
	x, y = x*texelsPerMetre+float64(middle.X)/2, y*texelsPerMetre+float64(middle.Y)/2
	reachX, reachY := (halfX+edge)*texelsPerMetre, (halfY+edge)*texelsPerMetre
	area := image.Rect(int(x-reachX), int(y-reachY), int(x+reachX)+1, int(y+reachY)+1).Intersect(s.frame)
	ink := c.NRGBA()
	for row := area.Min.Y; row < area.Max.Y; row++ {
		for column := area.Min.X; column < area.Max.X; {
			d := distance((float64(column)+0.5-x)/texelsPerMetre, (float64(row)+0.5-y)/texelsPerMetre)
			// Nothing changes until the edge is reached.
			run := min(max(int((math.Abs(d)-edge/2)*texelsPerMetre), 0)+1, area.Max.X-column)
			if t := min(0.5-d/edge, 1); t > 0 {
				cover(s.sheet.Pix[s.sheet.PixOffset(column, row):][:4*run], ink, uint32(t*t*(3-2*t)*float64(ink.A)))
			}
			column += run
		}
	}
}

// cover lays ink over premultiplied texels, at an opacity from 0 to 255.
func cover(texels []byte, ink color.NRGBA, opacity uint32) {
	mix := func(under, over uint8) uint8 {
		return uint8((uint32(under)*(255-opacity) + uint32(over)*opacity + 127) / 255)
	}
	for t := texels; len(t) >= 4; t = t[4:] {
		t[0], t[1], t[2], t[3] = mix(t[0], ink.R), mix(t[1], ink.G), mix(t[2], ink.B), mix(t[3], 255)
	}
}

func length(x, y float64) float64 { return math.Sqrt(x*x + y*y) }

// swing goes from −1 to 1 and back as t goes from 0 to 1.
func swing(t float64) float64 { return math.Sin(2 * math.Pi * t) }

// sides are the signs of a figure's left and right.
func sides() [2]float64 { return [2]float64{-1, 1} }
