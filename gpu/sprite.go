package gpu

import (
	"example.com/throng/arche"
	"example.com/throng/sim/geom"
)

// A Sprite draws an image at its entity's pose, at its size times the entity's world scale.
type Sprite struct {
	Image arche.Name // a name in the atlas, or a path; without one the sprite is skipped
	Tint  Color      // multiplies the image; a sprite whose tint has no opacity is skipped
	// Size takes the place of the image's own. If one side is 0, it keeps the image's proportions.
	Size         geom.Vec2
	FlipX, FlipY bool // mirror the image where it stands
	Blend        Blend
	Smooth       bool // filter linearly, instead of showing the nearest texel
}

// Traits marks sprites as presentation.
func (Sprite) Traits() arche.Traits { return arche.Presentation }

// A Crop makes its entity's sprite show only a rectangle of the image, given in the image's pixels.
type Crop struct{ X, Y, Width, Height int32 }

// Traits marks crops as presentation.
func (Crop) Traits() arche.Traits { return arche.Presentation }

// An Anchor places its entity's sprite by something other than its centre. Both points are fractions
// of the sprite's size, measured from its centre: {-0.5, -0.5} is the top left corner, and {0, 0.5}
// the middle of the bottom edge.
type Anchor struct {
	Point geom.Vec2 // lies at the entity's position, before the sprite is turned
	Pivot geom.Vec2 // stays where it is as the sprite turns
}

// Traits marks anchors as presentation.
func (Anchor) Traits() arche.Traits { return arche.Presentation }
