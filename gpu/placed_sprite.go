package gpu

import (
	"example.com/throng/arche"
	"example.com/throng/sim/geom"
)

// A placedSprite is where one entity is drawn, for questions about it alone. Sprites in bulk go
// through a strip.
type placedSprite struct {
	hasTransform bool
	drawn        bool // it also has a sprite with an image; otherwise its size is zero
	position     geom.Vec2
	size         geom.Vec2 // negative on an axis that the scale mirrors
	rotation     *geom.Quat
	anchor       *Anchor
}

func (k *Stack) placed(e arche.Entity) (f placedSprite) {
	t := k.transforms.Get(e)
	if t == nil {
		return f
	}
	f.hasTransform, f.position, f.rotation = true, t.Position.Vec2(), &t.Rotation
	if pose := k.poses.Get(e); pose != nil {
		f.position, f.rotation = pose.Position.Vec2(), &pose.Rotation
	}
	sprite := k.sprites.Get(e)
	if sprite == nil {
		return f
	}
	image := k.assets.image(k.scope, sprite.Image)
	size := image.size
	if crop := k.crops.Get(e); crop != nil {
		size = crop.of(image).size
	}
	if size.X > 0 && size.Y > 0 {
		size = sprite.sizeFor(size)
		f.drawn, f.size, f.anchor = true, geom.Vec2{X: size.X * t.Scale.X, Y: size.Y * t.Scale.Y}, k.anchors.Get(e)
	}
	return f
}

func (f *placedSprite) anchoring() Anchor {
	if f.anchor == nil {
		return Anchor{}
	}
	return *f.anchor
}

// rect returns where the sprite would lie if it were not turned.
func (f *placedSprite) rect() Rect {
	point, width, height := f.anchoring().Point, geom.Abs(f.size.X), geom.Abs(f.size.Y)
	return Rect{f.position.X - point.X*f.size.X - width/2, f.position.Y - point.Y*f.size.Y - height/2, width, height}
}

func (f *placedSprite) bottom() float32 {
	return bottomEdge(f.position.Y, f.anchoring().Point.Y, f.size.Y)
}

// center returns where the centre of the sprite is drawn, or the position if there is no sprite.
func (f *placedSprite) center() geom.Vec2 {
	if !f.drawn {
		return f.position
	}
	center, pivot := f.rect().Center(), f.anchoring().Pivot
	cos, sin := direction(f.rotation)
	x, y := pivot.X*f.size.X, pivot.Y*f.size.Y
	return geom.Vec2{X: center.X + x - (x*cos - y*sin), Y: center.Y + y - (x*sin + y*cos)}
}
