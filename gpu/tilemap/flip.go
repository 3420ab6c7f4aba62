package tilemap

import (
	"math"

	"example.com/throng/gpu"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/tile"
)

// axes say where a tile's own X and Y axes point once it is flipped and turned.
type axes struct{ x, y geom.Vec2 }

func (a axes) apply(v geom.Vec2) geom.Vec2 { return a.x.Scale(v.X).Add(a.y.Scale(v.Y)) }

func (a axes) then(b axes) axes { return axes{b.apply(a.x), b.apply(a.y)} }

func scaling(by geom.Vec2) axes { return axes{geom.Vec2{X: by.X}, geom.Vec2{Y: by.Y}} }

// flipsOf returns what a cell's flips do. On hexagons two of them are turns instead.
func flipsOf(c tile.Cell, hexagonal bool) axes {
	a := scaling(geom.Vec2{X: 1, Y: 1})
	if c&tile.Transpose != 0 && !hexagonal {
		a.x, a.y = a.y, a.x
	}
	if c&tile.FlipX != 0 {
		a.x.X, a.y.X = -a.x.X, -a.y.X
	}
	if c&tile.FlipY != 0 {
		a.x.Y, a.y.Y = -a.x.Y, -a.y.Y
	}
	if !hexagonal {
		return a
	}
	const sin60 = 0.8660254
	switch c & (tile.Transpose | tile.Turn120) {
	case tile.Transpose:
		return a.then(turning(0.5, sin60))
	case tile.Turn120:
		return a.then(turning(-0.5, sin60))
	case tile.Transpose | tile.Turn120:
		return a.then(turning(-1, 0))
	}
	return a
}

func turning(cos, sin float32) axes {
	return axes{geom.Vec2{X: cos, Y: sin}, geom.Vec2{X: -sin, Y: cos}}
}

// A patch is a quad given by its centre and the vectors from there to two of its edges.
type patch struct{ center, right, down geom.Vec2 }

// patch returns where the picture's texels lie, measured from its middle, once that is laid along a.
func (p *picture) patch(a axes) patch {
	middle := p.offset.Add(geom.Vec2{X: p.size.X / 2, Y: -p.size.Y / 2})
	return patch{a.apply(p.quad.Center.Sub(middle)), a.x.Scale(p.half.X), a.y.Scale(p.half.Y)}
}

// reach returns how far the patch extends from its centre along each axis.
func (p *patch) reach() geom.Vec2 { return p.right.Abs().Add(p.down.Abs()) }

// shape gives q the patch's place. A quad cannot be sheared, so a sheared patch keeps only its area.
func (p *patch) shape(q *gpu.Quad) {
	q.Center, q.Right, q.Aspect = p.center, p.right, 0
	if length := p.right.Dot(p.right); length > 0 {
		q.Aspect = p.right.Cross(p.down) / length
	}
}

// A snapGrid is the multiples of a power of two. Tiles' edges are rounded to one so coarse that a
// float32 holds every sum of them that the GPU works out. Neighbours then share their corners bit for
// bit, and no pixel falls between them.
type snapGrid struct{ step, inverse float64 }

// snapGridFor returns the finest grid that serves for coordinates up to a magnitude.
func snapGridFor(magnitude float64) snapGrid {
	const spareBits = 2 // one for a centre, which lies half way, and one for a sum
	_, exponent := math.Frexp(magnitude)
	step := math.Ldexp(1, exponent-24+spareBits)
	return snapGrid{step, 1 / step}
}

func (l snapGrid) round(x float64) float64 { return math.Floor(x*l.inverse+0.5) * l.step }

// span returns the middle and half the length of what lies between two edges, once they are rounded.
func (l snapGrid) span(from, to float64) (middle, half float32) {
	from, to = l.round(from), l.round(to)
	return float32((from + to) / 2), float32((to - from) / 2)
}
