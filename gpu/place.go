package gpu

import (
	"image"
	"math"

	"example.com/throng/gpu/atlas"
	"example.com/throng/sim/geom"
)

// A picture is an atlas region, prepared for placing.
type picture struct {
	fill Fill
	size geom.Vec2
	// A trimmed frame has texels for only part of its size. Both of these are fractions of size.
	half  geom.Vec2 // half the size of that part; zero if there is none
	shift geom.Vec2 // from the image's centre to that part's
}

func pictureOf(r atlas.Region) picture {
	p := picture{size: geom.Vec2{X: float32(r.Size.X), Y: float32(r.Size.Y)}}
	if r.Texels.Empty() || r.Size.X <= 0 || r.Size.Y <= 0 {
		return p
	}
	part := r.Texels.Size()
	shift := r.Offset.Mul(2).Add(part).Sub(r.Size)
	p.fill = imageFill(r)
	p.half = geom.Vec2{X: float32(part.X) / (2 * p.size.X), Y: float32(part.Y) / (2 * p.size.Y)}
	p.shift = geom.Vec2{X: float32(shift.X) / (2 * p.size.X), Y: float32(shift.Y) / (2 * p.size.Y)}
	return p
}

func (c Crop) of(r atlas.Region) picture {
	corner := image.Pt(int(c.X), int(c.Y))
	return pictureOf(r.Sub(image.Rectangle{corner, corner.Add(image.Pt(int(max(c.Width, 0)), int(max(c.Height, 0))))}))
}

// sizeOf returns the size at which s shows p, before it is scaled.
func (s *Sprite) sizeOf(p *picture) geom.Vec2 {
	size := s.Size
	switch {
	case size.X == 0 && size.Y == 0:
		return p.size
	case size.X == 0:
		size.X = size.Y * p.size.X / p.size.Y
	case size.Y == 0:
		size.Y = size.X * p.size.Y / p.size.X
	}
	return size
}

// direction returns the cosine and sine of the angle on screen at which q points the X axis.
func direction(q *geom.Quat) (cos, sin float32) {
	cos, sin = 1-2*(q.Y*q.Y+q.Z*q.Z), 2*(q.X*q.Y+q.W*q.Z)
	if q.X == 0 && q.Y == 0 {
		return cos, sin
	}
	length := geom.Sqrt(cos*cos + sin*sin)
	if length == 0 {
		return 1, 0
	}
	return cos / length, sin / length
}

// A window is the part of a space in which quads are kept.
type window struct{ left, top, right, bottom float32 }

func windowOf(r Rect) window { return window{r.X, r.Y, r.X + r.Width, r.Y + r.Height} }

// everywhere is the window that culls only what is not finite.
func everywhere() window {
	return window{-math.MaxFloat32, -math.MaxFloat32, math.MaxFloat32, math.MaxFloat32}
}

// shows reports whether a box of the given reach around (x, y) meets w. It is false for NaN.
func (w *window) shows(x, y, reachX, reachY float32) bool {
	return x+reachX >= w.left && x-reachX <= w.right && y+reachY >= w.top && y-reachY <= w.bottom
}

// A figure is everything that decides where and how one sprite is drawn.
type figure struct {
	sprite   *Sprite
	picture  *picture
	position *geom.Vec3
	rotation *geom.Quat
	scale    *geom.Vec3
	anchor   Anchor
}

// size is negative on an axis that the scale mirrors.
func (f *figure) size() (width, height float32) {
	size := f.sprite.sizeOf(f.picture)
	return size.X * f.scale.X, size.Y * f.scale.Y
}

// rect returns where the sprite would lie if it were not turned.
func (f *figure) rect() Rect {
	width, height := f.size()
	x, y := f.position.X-f.anchor.Point.X*width, f.position.Y-f.anchor.Point.Y*height
	width, height = geom.Abs(width), geom.Abs(height)
	return Rect{x - width/2, y - height/2, width, height}
}

// bottom is the lower edge of rect. It ignores turning and trimming, so that neither a wobble nor
// an animation makes neighbours swap places.
func (f *figure) bottom() float32 {
	_, height := f.size()
	return f.position.Y - float32(f.anchor.Point.Y*height) + float32(geom.Abs(height)/2)
}

// middle returns where the centre of the sprite is drawn.
func (f *figure) middle() geom.Vec2 {
	width, height := f.size()
	cos, sin := direction(f.rotation)
	x, y := f.at(0, 0, width, height, cos, sin)
	return geom.Vec2{X: x, Y: y}
}

// at returns where a point of the sprite is drawn, given in fractions of its size from its centre.
func (f *figure) at(u, v, width, height, cos, sin float32) (x, y float32) {
	a := &f.anchor
	u, v = (u-a.Pivot.X)*width, (v-a.Pivot.Y)*height
	return f.position.X + (a.Pivot.X-a.Point.X)*width + (u*cos - v*sin),
		f.position.Y + (a.Pivot.Y-a.Point.Y)*height + (u*sin + v*cos)
}

// place writes the sprite's quad and returns true, if any of it shows in the window.
func (f *figure) place(q *Quad, in *window) bool {
	s, p := f.sprite, f.picture
	width, height := f.size()
	cos, sin := direction(f.rotation)
	flipX, flipY := sign(s.FlipX), sign(s.FlipY)
	x, y := f.at(p.shift.X*flipX, p.shift.Y*flipY, width, height, cos, sin)
	halfX, halfY := p.half.X*width, p.half.Y*height
	reachX, reachY := geom.Abs(cos*halfX)+geom.Abs(sin*halfY), geom.Abs(sin*halfX)+geom.Abs(cos*halfY)
	if !in.shows(x, y, reachX, reachY) || halfX*halfY == 0 || s.Tint.clear() {
		return false
	}
	halfX, halfY = halfX*flipX, halfY*flipY
	q.Center, q.Right, q.Aspect = geom.Vec2{X: x, Y: y}, geom.Vec2{X: cos * halfX, Y: sin * halfX}, halfY/halfX
	q.Tint, q.Fill = s.Tint, p.fill.with(s.Blend, s.Smooth)
	return true
}

func sign(negative bool) float32 {
	bit := uint32(0)
	if negative {
		bit = 1
	}
	return math.Float32frombits(math.Float32bits(1) | bit<<31)
}
