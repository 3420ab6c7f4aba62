package flow

import (
	"image"

	"example.com/throng/sim/geom"
)

// Sweep reports whether a segment misses every square that is not free. The squares are centred on whole
// coordinates, and reach out by half on each axis. It asks free about one run of a row at a time, from the
// start of the segment on. Touching is no hit. The coordinates must fit an int32.
func Sweep(from, to, half geom.Vec2, free func(y, x0, x1 int) bool) bool {
	first, last := between(min(from.Y, to.Y)-half.Y, max(from.Y, to.Y)+half.Y)
	rise, run := to.Y-from.Y, to.X-from.X
	for i := range last - first + 1 {
		y := first + i
		if rise < 0 {
			y = last - i
		}
		enter, leave := from.X, to.X
		if rise != 0 {
			enter = from.X + float32(run*clamp((float32(y)-half.Y-from.Y)/rise, 0, 1))
			leave = from.X + float32(run*clamp((float32(y)+half.Y-from.Y)/rise, 0, 1))
		}
		if x0, x1 := between(min(enter, leave)-half.X, max(enter, leave)+half.X); !free(y, x0, x1) {
			return false
		}
	}
	return true
}

// between returns the first and last whole numbers that are strictly between two others.
func between(low, high float32) (first, last int) {
	return floor(low) + 1, -floor(-high) - 1
}

// floor is for numbers that fit an int. math.Floor would go by float64, and ask what the processor can do.
func floor(x float32) int {
	whole := int(x)
	return whole - bit(float32(whole) > x)
}

func clamp(x, low, high float32) float32 {
	if x > high {
		return high
	}
	if x >= low {
		return x
	}
	return low // for NaN too
}

func vec(p image.Point) geom.Vec2 { return geom.Vec2{X: float32(p.X), Y: float32(p.Y)} }

// lineIsClear reports whether a body can go straight between two places, over no node that costs more
// than limit.
func (c *Chart) lineIsClear(from, to geom.Vec2, b *Body, limit uint8) bool {
	stride, rows := c.stride(), c.Area.Dy()+2
	return Sweep(from, to, b.margin, func(y, x0, x1 int) bool {
		if uint(y) >= uint(rows) || x0 < 0 || x1 >= stride {
			return false
		}
		for _, cost := range c.cost[y*stride+x0 : y*stride+x1+1] {
			if cost > limit {
				return false
			}
		}
		return true
	})
}
