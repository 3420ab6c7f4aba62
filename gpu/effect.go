package gpu

import "example.com/throng/arche"

// An Effect draws its entity's sprite, and what is painted for it, with a material. Sprites that have one
// material share a draw call with those that have none, so flashing a crowd adds no call. Each change from
// one material to another in the draw order adds one.
type Effect struct {
	// Material is a name given to [AddMaterial], or that of a shader with no uniforms, such as [Flash]
	// or a path. Without one the effect is off.
	Material arche.Name
	// Color and Values are the sprite's own, and mean what the material takes them to mean.
	Color  Color
	Values [4]float32
	// Margin lets the material draw that many of the image's pixels beyond each edge of it.
	Margin float32
}

// Traits marks effects as presentation.
func (Effect) Traits() arche.Traits { return arche.Presentation }

// maxMargin keeps a stray value from having every sprite cover the window.
const maxMargin = 256

// shade sets each field by itself, which is several times faster than assigning the whole.
func (e *Effect) shade(s *Shading) {
	s.Values = e.Values
	s.Color, s.Margin = e.Color, e.Margin
	if !(e.Margin >= 0) {
		s.Margin = 0
	} else if e.Margin > maxMargin {
		s.Margin = maxMargin
	}
}
