package tilemap

import (
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/tile"
)

// A Look is a component that has its entity's [tile.Map] drawn. The cells follow the entity's position
// and scale, but are neither turned nor mirrored.
type Look struct {
	Tileset arche.Entity // that has a [Tileset]; zero means this one
	Grid    Layout
	Layers  []Layer // one for each of the map's; those left out have the zero value
}

// Traits marks looks as presentation.
func (Look) Traits() arche.Traits { return arche.Presentation }

// A Layer says how one layer of a map is drawn.
type Layer struct {
	// Order is its gpu.Order.Layer. Layers of one map that share a number keep their order.
	Order int8
	// YSort sorts each row of cells among sprites, by the bottom edge of the cells.
	YSort    bool
	Hidden   bool
	Blend    gpu.Blend
	Tint     gpu.Color
	Parallax Parallax
}

// Parallax has a picture drift with the view, so that it seems far away. It changes only what is drawn.
type Parallax struct {
	// Drift is the share of the view's movement that it follows: 0 stays with the world, 0.9 is a
	// distant hill, 1 stays on screen, and less than 0 passes in front.
	Drift geom.Vec2
	// Origin is where the view's centre is, in the world, when the picture is in its own place.
	Origin geom.Vec2
}

// shift returns how far the picture is from its own place.
func (p *Parallax) shift(view gpu.Rect) geom.Vec2 { return view.Center().Sub(p.Origin).Mul(p.Drift) }

// A Stamp is a component that draws one tile at its entity's pose. Unlike a gpu.Sprite it follows the
// tileset's animations, and can drift and repeat. It takes Layer, YSort and Offset from a gpu.Order, and
// lies under the sprites that it ties with. It is always in world space, and can't be picked.
type Stamp struct {
	Tileset  arche.Entity // that has a [Tileset]; zero means this one
	Cell     tile.Cell    // the tile, with its flips
	Size     geom.Vec2    // zero means the tile's own
	Anchor   geom.Vec2    // as gpu.Anchor.Point; the stamp turns about it too
	Rank     int32        // among stamps that tie in the draw order, a higher one is on top
	Tint     gpu.Color
	Blend    gpu.Blend
	Parallax Parallax
	// RepeatX and RepeatY lay copies side by side across the view. Such a stamp does not turn.
	RepeatX, RepeatY bool
}

// Traits marks stamps as presentation.
func (Stamp) Traits() arche.Traits { return arche.Presentation }
