package gpu

import "example.com/throng/arche"

// An Order places its entity in the draw order. Without one, an entity is on layer 0 and does not
// y-sort. Later is on top, and the first difference decides:
//
//  1. world space, then [Screen] space
//  2. Layer
//  3. those that don't y-sort, then those that do
//  4. among the latter, the bottom edge of the owner's unturned sprite plus its Offset
//  5. the owner's entity index
//  6. Local
//  7. depth below the owner
//  8. entity index
//
// An entity is its own owner unless it inherits. An owner with nothing to draw never y-sorts.
type Order struct {
	Layer int8
	YSort bool // lower on screen is on top
	// Inherit makes a child take its parent's owner, and that owner's Layer, YSort and Offset, so
	// that nothing comes between a figure and what it carries.
	Inherit bool
	Local   int8 // among those with the same owner: −1 puts a weapon behind its bearer
	Offset  float32
}

// Traits marks orders as presentation.
func (Order) Traits() arche.Traits { return arche.Presentation }

// Screen is the tag that puts an entity and all its descendants in screen space: above the world,
// unmoved by the camera, and never culled.
type Screen struct{}

// Traits marks the tag as presentation.
func (Screen) Traits() arche.Traits { return arche.Presentation }
