package gpu

import (
	"example.com/throng/gpu/atlas"
	"example.com/throng/sim/geom"
)

// A picture is an atlas region, prepared for placing.
type picture struct {
	size geom.Vec2
	// A trimmed frame has texels for only part of its size. Both of these are fractions of size.
	half  geom.Vec2 // half the size of that part; zero if there is none
	shift geom.Vec2 // from the image's centre to that part's
	fill  Fill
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

// A namedImage is what the name of an image stands for. It is zero if there is no such image.
type namedImage struct {
	picture
	region atlas.Region
}
