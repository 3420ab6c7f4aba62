package tile

import (
	"fmt"
	"slices"

	"github.com/zeebo/xxh3"

	"example.com/throng/sim/geom"
)

// MaxLayers is the most layers that one map may have.
const MaxLayers = 256

// maxKinds is the longest that a list of kinds may be.
const maxKinds = 1 << 20

// A Spec is all of a map but its cells. It is fixed when the map is made.
type Spec struct {
	CellSize geom.Vec2 // before the entity's scale
	Layers   []Layer   // from the bottom up
	Kinds    []Kind    // what each tile id does. Leave the first empty; ids past the last do nothing
}

// A Layer is one sheet of cells.
type Layer struct {
	Name  string
	Decor bool // its cells are only for show: they have no boxes and no cost
	// Kinds, unless it is empty, takes the place of the Spec's on this layer. With it, a tile can be a
	// wall on one layer and a floor on another.
	Kinds []Kind
}

func (l Layer) hasKinds() bool { return len(l.Kinds) > 0 }

// A sealedSpec is a checked copy of a spec, which all versions of a map share.
type sealedSpec struct {
	Spec
	effects [][]costEffect // by layer, then by id
	encoded []byte
	digest  uint64
}

func (s *Spec) check() error {
	switch size := s.CellSize; {
	case !(size.X > 0 && size.Y > 0 && size.Vec3().Finite()):
		return fmt.Errorf("the cell size is %v by %v, and must be positive and finite", size.X, size.Y)
	case len(s.Layers) == 0 || len(s.Layers) > MaxLayers:
		return fmt.Errorf("the map has %d layers, and must have from 1 to %d", len(s.Layers), MaxLayers)
	}
	for i, layer := range s.Layers {
		if err := checkKinds(layer.Kinds); err != nil {
			return fmt.Errorf("layer %d: %w", i, err)
		}
	}
	return checkKinds(s.Kinds)
}

func checkKinds(kinds []Kind) error {
	switch {
	case len(kinds) > maxKinds:
		return fmt.Errorf("there are %d kinds, and the limit is %d", len(kinds), maxKinds)
	case len(kinds) > 0 && (len(kinds[0].Boxes) > 0 || kinds[0].Cost != 0):
		return fmt.Errorf("kind 0 is %+v, but id 0 is no tile; leave it empty", kinds[0])
	}
	for id := range kinds {
		if err := kinds[id].check(); err != nil {
			return fmt.Errorf("kind %d: %w", id, err)
		}
	}
	return nil
}

func (s *Spec) seal() *sealedSpec {
	sealed := &sealedSpec{Spec: Spec{s.CellSize, slices.Clone(s.Layers), cloneKinds(s.Kinds)}}
	sealed.effects = slices.Repeat([][]costEffect{costEffects(s.Kinds)}, len(s.Layers))
	for i, layer := range s.Layers {
		sealed.Layers[i].Kinds = cloneKinds(layer.Kinds)
		if layer.hasKinds() {
			sealed.effects[i] = costEffects(layer.Kinds)
		}
	}
	sealed.encoded = appendSpec(nil, s)
	sealed.digest = xxh3.Hash(sealed.encoded)
	return sealed
}

func cloneKinds(kinds []Kind) []Kind {
	kinds = append([]Kind(nil), kinds...)
	for id := range kinds {
		kinds[id].Boxes = append([]Box(nil), kinds[id].Boxes...)
	}
	return kinds
}
