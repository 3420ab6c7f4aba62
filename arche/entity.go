package arche

import (
	"fmt"

	"example.com/throng/arche/internal/storage"
	"example.com/throng/internal/raw"
)

// Entity is a handle to a set of components. It goes stale when the entity is despawned, even if
// its slot is reused. The zero Entity is never alive.
type Entity struct{ index, generation uint32 }

// Index returns the entity's slot: a small number that no two living entities share.
func (e Entity) Index() uint32 { return e.index }

// Bits packs e into a number, for a file, a message or a sort key.
func (e Entity) Bits() uint64 { return uint64(e.index)<<32 | uint64(e.generation) }

// EntityFromBits undoes [Entity.Bits].
func EntityFromBits(bits uint64) Entity { return Entity{uint32(bits >> 32), uint32(bits)} }

// IsZero reports whether e refers to no entity at all.
func (e Entity) IsZero() bool { return e == Entity{} }

// String formats e as index.generation.
func (e Entity) String() string { return fmt.Sprintf("%d.%d", e.index, e.generation) }

func (e Entity) stored() storage.Entity {
	return storage.Entity{Index: e.index, Generation: e.generation}
}

func entityOf(e storage.Entity) Entity { return Entity{e.Index, e.Generation} }

// entitiesIn returns the table's own list, not a copy.
func entitiesIn(t *storage.Table) []Entity { return raw.Cast[Entity](t.Entities) }
