package gpu

import (
	"math"

	"example.com/throng/sim/geom"
)

// stripRows is a row for each bit of a mask, and keeps a strip in the first-level cache.
const stripRows = 64

// A strip turns a few consecutive sprites into quads.
type strip struct {
	pictures [stripRows]picture
	bottoms  [stripRows]float32
	// slots says where in quads each one goes, and then where those of the next strip will, for the
	// kernel to prefetch. It does not check them.
	slots *[2 * stripRows]uint32
	quads []Quad
	// mostlyShown is true of the last strip that had crops. It only chooses between two ways to the same result.
	mostlyShown bool
}

// stripOf returns the part of a column, which may be nil, that the strip from row first covers.
func stripOf[T any](column []T, first int) []T {
	if column == nil {
		return nil
	}
	return column[first:min(first+stripRows, len(column))]
}

// place works out the quad and the bottom edge of each sprite from row first on that shows in the
// rectangle, and returns a mask of those. The quads of the others are undefined.
func (s *strip) place(k *Stack, rows *spriteRows, first int, in *cullRect) (shown uint64) {
	sprites := stripOf(rows.sprites, first)
	if rows.crops != nil {
		return s.placeCropped(k, rows, first, in)
	}
	for i := s.lookUp(k.assets.images.entries(), sprites); i < len(sprites); i++ {
		s.pictures[i] = k.assets.image(k.scope, sprites[i].Image).picture
	}
	return s.placePictures(rows, first, len(sprites), in)
}

// placePictures is place for a strip of n rows that has its pictures.
func (s *strip) placePictures(rows *spriteRows, first, n int, in *cullRect) uint64 {
	done, shown := s.placeWide(rows, first, n, in)
	return shown | s.placePlain(rows, first, done, n, in)
}

// lookUpPlain sets the sprites' pictures as far as the first image that is not yet known, and returns
// how many that is.
func (s *strip) lookUpPlain(known entries[namedImage], sprites []Sprite) int {
	pictures := s.pictures[:len(sprites)]
	for i := range sprites {
		image := known.get(sprites[i].Image)
		if image == nil {
			return i
		}
		pictures[i] = image.picture
	}
	return len(sprites)
}

// placePlain places the strip's sprites from i to end. The conversions forbid fused multiplication,
// so that the result equals the kernel's.
func (s *strip) placePlain(rows *spriteRows, first, i, end int, in *cullRect) (shown uint64) {
	sprites, transforms := stripOf(rows.sprites, first), stripOf(rows.transforms, first)
	poses, anchors, centered := stripOf(rows.poses, first), stripOf(rows.anchors, first), Anchor{}
	for ; i < end; i++ {
		sprite, t, p, a := &sprites[i], &transforms[i], &s.pictures[i], &centered
		position, rotation := &t.Position, &t.Rotation
		if poses != nil {
			position, rotation = &poses[i].Position, &poses[i].Rotation
		}
		if anchors != nil {
			a = &anchors[i]
		}
		size := sprite.sizeFor(p.size)
		width, height := float32(size.X*t.Scale.X), float32(size.Y*t.Scale.Y)
		cos, sin := xAxis(rotation)
		if tilted(rotation) {
			cos, sin = unitLength(cos, sin)
		}

		// From the position to the pivot, and from there, turned, to the middle of the texels.
		flipX, flipY := sign(sprite.FlipX), sign(sprite.FlipY)
		u, v := (float32(p.shift.X*flipX)-a.Pivot.X)*width, (float32(p.shift.Y*flipY)-a.Pivot.Y)*height
		x := position.X + float32((a.Pivot.X-a.Point.X)*width) + (float32(u*cos) - float32(v*sin))
		y := position.Y + float32((a.Pivot.Y-a.Point.Y)*height) + (float32(u*sin) + float32(v*cos))

		halfX, halfY := p.half.X*width*flipX, p.half.Y*height*flipY
		right := geom.Vec2{X: float32(cos * halfX), Y: float32(sin * halfX)}
		reachX, reachY := geom.Abs(right.X)+geom.Abs(float32(sin*halfY)), geom.Abs(right.Y)+geom.Abs(float32(cos*halfY))
		if !in.shows(x, y, reachX, reachY) || halfX*halfY == 0 || sprite.Tint.invisible() {
			continue
		}
		q := &s.quads[s.slots[i]]
		q.Center, q.Right, q.Aspect = geom.Vec2{X: x, Y: y}, right, halfY/halfX
		q.Tint, q.Fill = sprite.Tint, p.fill.with(sprite.Blend, sprite.Smooth)
		s.bottoms[i] = bottomEdge(position.Y, a.Point.Y, height)
		shown |= 1 << (i % stripRows)
	}
	return shown
}

// sizeFor returns the size, before scaling, at which s shows an image of the given size.
func (s *Sprite) sizeFor(image geom.Vec2) geom.Vec2 {
	size := s.Size
	switch {
	case size.X == 0 && size.Y == 0:
		return image
	case size.X == 0:
		size.X = size.Y * image.X / image.Y
	case size.Y == 0:
		size.Y = size.X * image.Y / image.X
	}
	return size
}

// bottomEdge ignores turning and trimming, so that neither a wobble nor an animation makes
// neighbours swap places.
func bottomEdge(y, anchor, height float32) float32 {
	return y - float32(anchor*height) + float32(geom.Abs(height)*0.5)
}

// direction returns the cosine and sine of the angle on screen at which q points the X axis. It is
// made of three small functions so that each can be inlined.
func direction(q *geom.Quat) (cos, sin float32) {
	if tilted(q) {
		return unitLength(xAxis(q))
	}
	return xAxis(q)
}

func xAxis(q *geom.Quat) (x, y float32) {
	a, b := float32(q.Y*q.Y)+float32(q.Z*q.Z), float32(q.X*q.Y)+float32(q.W*q.Z)
	return 1 - (a + a), b + b
}

func tilted(q *geom.Quat) bool { return q.X != 0 || q.Y != 0 }

func unitLength(x, y float32) (cos, sin float32) {
	length := geom.Sqrt(float32(x*x) + float32(y*y))
	if length == 0 {
		return 1, 0
	}
	return x / length, y / length
}

// sign returns −1 or 1 without a branch, since flips are hard to predict.
func sign(negative bool) float32 {
	bit := uint32(0)
	if negative {
		bit = 1
	}
	return math.Float32frombits(math.Float32bits(1) | bit<<31)
}
