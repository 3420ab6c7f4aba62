package gpu

import (
	"example.com/throng/arche"
	"example.com/throng/interp"
	"example.com/throng/sim"
)

// A spriteQuery matches everything that has a sprite and a place.
type spriteQuery struct {
	query      *arche.Query
	sprites    arche.Reader[Sprite]
	transforms arche.Reader[sim.Transform]
	poses      arche.Reader[interp.Pose]
	crops      arche.Reader[Crop]
	anchors    arche.Reader[Anchor]
	orders     arche.Reader[Order]
	parents    arche.Reader[sim.Parent]
	screens    arche.Reader[Screen]
	lazy       arche.Reader[interp.Lazy]
}

func newSpriteQuery(q *arche.Query) spriteQuery {
	return spriteQuery{
		query:      q,
		sprites:    arche.Read[Sprite](q),
		transforms: arche.Read[sim.Transform](q),
		poses:      arche.MaybeRead[interp.Pose](q),
		crops:      arche.MaybeRead[Crop](q),
		anchors:    arche.MaybeRead[Anchor](q),
		orders:     arche.MaybeRead[Order](q),
		parents:    arche.MaybeRead[sim.Parent](q),
		screens:    arche.MaybeRead[Screen](q),
		lazy:       arche.MaybeRead[interp.Lazy](q),
	}
}

// spriteRows are the columns of one chunk. All but the first three may be nil.
type spriteRows struct {
	entities            []arche.Entity
	sprites             []Sprite
	transforms          []sim.Transform
	poses               []interp.Pose
	crops               []Crop
	anchors             []Anchor
	orders              []Order
	child, screen, lazy bool
}

func (q *spriteQuery) in(c *arche.Chunk) spriteRows {
	return spriteRows{
		c.Entities(), q.sprites.In(c), q.transforms.In(c), q.poses.In(c), q.crops.In(c), q.anchors.In(c), q.orders.In(c),
		q.parents.In(c) != nil, q.screens.In(c) != nil, q.lazy.In(c) != nil,
	}
}
