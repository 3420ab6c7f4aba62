package arche

import (
	"fmt"

	"example.com/throng/internal/buffer"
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

// nowhere is the table of free slots. It has no columns, so lookups need no test for it.
const nowhere = 0

type slot struct{ generation, table, row uint32 }

// roster maps entities to rows. Slot 0 is never used.
type roster struct {
	slots []slot
	free  []uint32 // reused last in, first out
}

func (r *roster) take(table, row uint32) Entity {
	if n := len(r.free) - 1; n >= 0 {
		index := r.free[n]
		r.free = r.free[:n]
		s := &r.slots[index]
		s.table, s.row = table, row
		return Entity{index, s.generation}
	}
	r.slots = append(r.slots, slot{1, table, row})
	return Entity{uint32(len(r.slots) - 1), 1}
}

// takeAll fills entities as repeated calls of take would.
func (r *roster) takeAll(entities []Entity, table, row uint32) {
	reused := min(len(entities), len(r.free))
	slots, free := r.slots, r.free
	for i := range entities[:reused] {
		index := free[len(free)-1-i]
		s := &slots[index]
		s.table, s.row = table, row+uint32(i)
		entities[i] = Entity{index, s.generation}
	}
	r.free = free[:len(free)-reused]
	r.slots = buffer.Resized(slots, len(slots)+len(entities)-reused)[:len(slots)]
	for i := reused; i < len(entities); i++ {
		entities[i] = r.take(table, row+uint32(i))
	}
}

func (r *roster) release(e Entity) {
	r.slots[e.index] = slot{generation: e.generation + 1}
	r.free = append(r.free, e.index)
}

func (r *roster) releaseAll(entities []Entity) {
	before := len(r.free)
	r.free = buffer.Resized(r.free, before+len(entities))
	slots, free := r.slots, r.free[before:][:len(entities)]
	for i, e := range entities {
		slots[e.index] = slot{generation: e.generation + 1}
		free[i] = e.index
	}
}

// find returns where e is, or a slot in table nowhere if it is not alive.
func (r *roster) find(e Entity) slot {
	if int(e.index) < len(r.slots) && r.slots[e.index].generation == e.generation {
		return r.slots[e.index]
	}
	return slot{}
}

func (r *roster) copyFrom(src *roster) {
	r.slots = append(r.slots[:0], src.slots...)
	r.free = append(r.free[:0], src.free...)
}
