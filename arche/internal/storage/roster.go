package storage

import "example.com/throng/internal/buffer"

// Entity has the same fields as the public type of that name.
type Entity struct{ Index, Generation uint32 }

// Nowhere is the table of free slots. It has no columns, so lookups need no test for it.
const Nowhere = 0

// Slot says where an entity is.
type Slot struct{ Generation, Table, Row uint32 }

// Roster maps entities to rows. Slot 0 is never used. Slots are kept for good, since their
// generations are what keeps old handles stale.
type Roster struct {
	Slots []Slot
	Free  []uint32 // reused last in, first out
}

// Len returns the number of living entities.
func (r *Roster) Len() int { return len(r.Slots) - 1 - len(r.Free) }

// Find returns where e is, or a slot in table Nowhere if it is not alive.
func (r *Roster) Find(e Entity) Slot {
	if uint(e.Index) < uint(len(r.Slots)) && r.Slots[e.Index].Generation == e.Generation {
		return r.Slots[e.Index]
	}
	return Slot{}
}

func (r *Roster) take(table, row uint32) Entity {
	if n := len(r.Free) - 1; n >= 0 {
		index := r.Free[n]
		r.Free = r.Free[:n]
		s := &r.Slots[index]
		s.Table, s.Row = table, row
		return Entity{index, s.Generation}
	}
	r.Slots = append(r.Slots, Slot{1, table, row})
	return Entity{uint32(len(r.Slots) - 1), 1}
}

// takeAll fills entities as repeated calls of take would.
func (r *Roster) takeAll(entities []Entity, table, row uint32) {
	reused := min(len(entities), len(r.Free))
	slots, free := r.Slots, r.Free
	for i := range entities[:reused] {
		index := free[len(free)-1-i]
		s := &slots[index]
		s.Table, s.Row = table, row+uint32(i)
		entities[i] = Entity{index, s.Generation}
	}
	r.Free = free[:len(free)-reused]
	r.Slots = buffer.Resized(slots, len(slots)+len(entities)-reused)[:len(slots)]
	for i := reused; i < len(entities); i++ {
		entities[i] = r.take(table, row+uint32(i))
	}
}

// Release frees the slot of a living entity, whose row must be dropped.
func (r *Roster) Release(e Entity) {
	r.Slots[e.Index] = Slot{Generation: e.Generation + 1}
	r.Free = append(r.Free, e.Index)
}

func (r *Roster) releaseAll(entities []Entity) {
	before := len(r.Free)
	r.Free = buffer.Resized(r.Free, before+len(entities))
	slots, free := r.Slots, r.Free[before:][:len(entities)]
	for i, e := range entities {
		slots[e.Index] = Slot{Generation: e.Generation + 1}
		free[i] = e.Index
	}
}

func (r *Roster) copyFrom(src *Roster) {
	r.Slots = append(r.Slots[:0], src.Slots...)
	r.Free = append(r.Free[:0], src.Free...)
}
