package tile

import (
	"fmt"
	"slices"

	"github.com/zeebo/xxh3"

	"example.com/throng/sim/geom"
)

// The limits of a [Spec].
const (
	MaxLayers = 256
	MaxKinds  = 1 << 20
)

// A Spec is all of a map but its cells. It is fixed when the map is made.
type Spec struct {
	CellSize geom.Vec2 // before the entity's scale
	Layers   []Layer   // from the bottom up
	Kinds    []Kind    // by id. Leave the first empty; ids past the last do nothing
}

// A Layer is one sheet of cells.
type Layer struct {
	Name  string
	Decor bool // its cells are only for show: they have no boxes and no cost
}

// A sealedSpec is a checked copy of a spec, which all versions of a map share.
type sealedSpec struct {
	Spec
	effects []costEffect // by id
	encoded []byte
	digest  uint64
}

func (s *Spec) check() error {
	switch size := s.CellSize; {
	case !(size.X > 0 && size.Y > 0 && size.Vec3().Finite()):
		return fmt.Errorf("the cell size is %v by %v, and must be positive and finite", size.X, size.Y)
	case len(s.Layers) == 0 || len(s.Layers) > MaxLayers:
		return fmt.Errorf("the map has %d layers, and must have from 1 to %d", len(s.Layers), MaxLayers)
	case len(s.Kinds) > MaxKinds:
		return fmt.Errorf("the map has %d kinds, and the limit is %d", len(s.Kinds), MaxKinds)
	case len(s.Kinds) > 0 && (len(s.Kinds[0].Boxes) > 0 || s.Kinds[0].Cost != 0):
		return fmt.Errorf("kind 0 is %+v, but id 0 is no tile; leave it empty", s.Kinds[0])
	}
	for id := range s.Kinds {
		if err := s.Kinds[id].check(); err != nil {
			return fmt.Errorf("kind %d: %w", id, err)
		}
	}
	return nil
}

func (s *Spec) seal() *sealedSpec {
	sealed := &sealedSpec{Spec: Spec{s.CellSize, slices.Clone(s.Layers), slices.Clone(s.Kinds)}, effects: make([]costEffect, len(s.Kinds))}
	for id := range sealed.Kinds {
		k := &sealed.Kinds[id]
		k.Boxes, sealed.effects[id] = append([]Box(nil), k.Boxes...), k.costEffect()
	}
	sealed.encoded = appendSpec(nil, s)
	sealed.digest = xxh3.Hash(sealed.encoded)
	return sealed
}
