package gpu

import "example.com/throng/arche"

// Visibility hides its entity and all its descendants from drawing and picking, and leaves them in
// the simulation. It is a field and not a tag, so that blinking moves no entity and a frame may do it.
type Visibility struct{ Hidden bool }

// Traits marks visibility as presentation.
func (Visibility) Traits() arche.Traits { return arche.Presentation }
