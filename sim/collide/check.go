package collide

import (
	"fmt"

	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/collide/internal/model"
	"example.com/throng/sim/collide/internal/shape"
	"example.com/throng/sim/grid"
	"example.com/throng/sim/tile"
)

// A checker warns of mistakes in setting colliders up, once for each kind. Outside a debug build it
// looks only for boxes that are NaN or infinite.
type checker struct {
	scope      *arche.Scope
	store      *store
	all, maps  *arche.Query // the colliders, and those that are on tile maps
	colliders  arche.Reader[Collider]
	transforms arche.Reader[sim.Transform]
	warned     struct{ box, mask, layer, inert, tiles bool }
}

func newChecker(s *arche.Scope, store *store) *checker {
	k := &checker{scope: s, store: store}
	if arche.Debug {
		k.all = s.Query()
		k.colliders, k.transforms = arche.Read[Collider](k.all), arche.Read[sim.Transform](k.all)
		k.maps = s.Query()
		arche.Require[Collider](k.maps)
		arche.Require[tile.Map](k.maps)
	}
	return k
}

func (k *checker) warn(warned *bool, format string, args ...any) {
	*warned = true
	k.scope.Warn(fmt.Errorf("collide: "+format, args...))
}

func (k *checker) check(scene *model.Scene, pairs *pairer) {
	for _, set := range pairs.indexed {
		if rejected := set.Grid.Rejected(); len(rejected) > 0 && !k.warned.box {
			k.warn(&k.warned.box, "the collider of entity %v is NaN or infinite, and is left out; check its Transform and Size", set.Entities[rejected[0]])
		}
	}
	if !arche.Debug {
		return
	}
	k.checkMasks(scene)
	for c := range k.maps.Chunks {
		if !k.warned.tiles {
			k.warn(&k.warned.tiles, "entity %v has a tile map and a Collider, so its cells do not collide; a map needs no Collider", c.Entities()[0])
		}
	}
	var watched Mask
	for c := range k.all.Chunks {
		for i, collider := range k.colliders.In(c) {
			watched |= collider.Trigger
			if collider.Layer > 31 && !k.warned.layer {
				k.warn(&k.warned.layer, "entity %v has Layer %d, which acts as %d; Layer is a number from 0 to 31, and only Solid and Trigger are masks",
					c.Entities()[i], collider.Layer, collider.Layer&31)
			}
		}
	}
	for c := range k.all.Chunks {
		for i, collider := range k.colliders.In(c) {
			if collider.Solid|collider.Trigger == 0 && !collider.Off && watched.Has(collider.Layer) && !k.warned.inert {
				k.checkInert(c.Entities()[i], pairs)
			}
		}
	}
}

func (k *checker) checkMasks(scene *model.Scene) {
	for node := range scene.Colliders {
		a := &scene.Colliders[node]
		for edge, end := scene.Edges(uint32(node)); edge < end && !k.warned.mask; edge++ {
			b := &scene.Colliders[scene.Neighbours[edge]]
			if a.Lead != b.Lead && !a.IsCell() && !b.IsCell() && Mask(a.Solid).Has(b.Layer) && !Mask(b.Solid).Has(a.Layer) && a.Overlaps(b.Box) {
				k.warn(&k.warned.mask, "entity %v is solid to layer %d, but entity %v on that layer is not solid to layer %d, so they pass through each other; both Solid masks must agree",
					a.Entity, b.Layer, b.Entity, a.Layer)
			}
		}
	}
}

// checkInert looks for a trigger that would have met an inert collider.
func (k *checker) checkInert(e arche.Entity, pairs *pairer) {
	var target model.Collider
	k.store.readCollider(&target, e)
	pairs.overlapping(target.Box, grid.AllLayers, func(other arche.Entity) {
		var trigger model.Collider
		k.store.readCollider(&trigger, other)
		if Mask(trigger.Trigger).Has(target.Layer) && !k.warned.inert && k.store.ownerOf(other) != k.store.ownerOf(e) &&
			shape.Collide(&trigger.Shape, &target.Shape, model.TieBreak(other, e)).Depth >= 0 {
			k.warn(&k.warned.inert, "the Trigger of entity %v names layer %d, but entity %v on that layer is inert, so they make no contact; set a bit in its Solid or Trigger mask",
				other, target.Layer, e)
		}
	})
}
