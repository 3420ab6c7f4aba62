package gpu

import (
	"math"

	"example.com/throng/gpu/atlas"
	"example.com/throng/sim/geom"
)

// A Painter adds to a [Canvas]. What it paints later covers what it painted before.
type Painter struct {
	canvas *Canvas
	target target
}

// A Style says how something is painted. The zero value fills it with opaque white.
type Style struct {
	Color   Color
	Blend   Blend
	Outline float32 // of a box or circle: paint only this far in from its edge; 0 fills it
	Radius  float32 // of a box's corners or a line's ends
	Smooth  bool    // filter an image linearly
}

// Box paints a rectangle.
func (p Painter) Box(r Rect, style Style) {
	p.shape(r.Center(), geom.Vec2{X: 1}, geom.Abs(r.Width), geom.Abs(r.Height), style)
}

// Circle paints a circle.
func (p Painter) Circle(center geom.Vec2, radius float32, style Style) {
	style.Radius = radius
	p.shape(center, geom.Vec2{X: 1}, 2*radius, 2*radius, style)
}

// Line paints a straight line of the given width.
func (p Painter) Line(from, to geom.Vec2, width float32, style Style) {
	x, y := to.X-from.X, to.Y-from.Y
	length := float32(math.Hypot(float64(x), float64(y)))
	p.shape(geom.Vec2{X: from.X + x/2, Y: from.Y + y/2}, geom.Vec2{X: x / length, Y: y / length}, length, width, style)
}

func (p Painter) shape(center, along geom.Vec2, width, height float32, style Style) {
	if min(width, height)/2 > 0 {
		p.add(shapeQuad(center, along, width, height, style))
	}
}

// Image paints a region of the atlas, stretched over r. A negative width or height mirrors it.
func (p Painter) Image(region atlas.Region, r Rect, style Style) {
	if q := ImageQuad(region, r, style); q.Right.X != 0 {
		p.add(q)
	}
}

// BoxQuad returns the quad that [Painter.Box] paints, for a [QuadSource] to move, turn and scale.
func BoxQuad(r Rect, style Style) Quad {
	width, height := geom.Abs(r.Width), geom.Abs(r.Height)
	if !(min(width, height)/2 > 0) {
		return Quad{}
	}
	return shapeQuad(r.Center(), geom.Vec2{X: 1}, width, height, style)
}

func shapeQuad(center, along geom.Vec2, width, height float32, style Style) Quad {
	half := min(width, height) / 2
	return Quad{
		Center: center,
		Right:  geom.Vec2{X: along.X * width / 2, Y: along.Y * width / 2},
		Aspect: height / width,
		Tint:   style.Color,
		Fill:   shapeFill(style.Radius/half, style.Outline/half).with(style.Blend, false),
	}
}

// ImageQuad returns the quad that [Painter.Image] paints, for a [QuadSource] to move, turn and scale. It
// covers only the part of r where a trimmed image has texels. With nothing to show it is the zero
// Quad, which draws nothing.
func ImageQuad(region atlas.Region, r Rect, style Style) Quad {
	picture, center := pictureOf(region), r.Center()
	x, y := r.Width*picture.half.X, r.Height*picture.half.Y
	if x == 0 || y == 0 {
		return Quad{}
	}
	return Quad{
		Center: geom.Vec2{X: center.X + r.Width*picture.shift.X, Y: center.Y + r.Height*picture.shift.Y},
		Right:  geom.Vec2{X: x},
		Aspect: y / x,
		Tint:   style.Color,
		Fill:   picture.fill.with(style.Blend, style.Smooth),
	}
}

func (p Painter) add(q Quad) {
	c := &p.canvas.next
	if len(c.quads) == cap(c.quads) && p.canvas.neverDrawn() {
		c.clear()
	}
	if n := len(c.strokes); n == 0 || c.strokes[n-1].target != p.target {
		c.strokes = append(c.strokes, stroke{target: p.target, first: uint32(len(c.quads))})
	}
	c.strokes[len(c.strokes)-1].count++
	c.quads = append(c.quads, q)
}
