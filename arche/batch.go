package arche

import (
	"slices"

	"example.com/throng/arche/internal/schema"
)

// Reserve makes room for n more entities with the given components, so that spawning them does
// not allocate. Of their values, only the shared ones matter.
func (w *World) Reserve(n int, components ...Value) {
	w.mustBeIdle("Reserve", "Do")
	w.plusAll(w.root, borrowed(components)).reserve(n)
	w.slots = slices.Grow(w.slots, max(0, n-len(w.free)))
	w.free = slices.Grow(w.free, cap(w.slots)-len(w.free))
}

// SpawnBatch creates n entities with copies of the same components, and returns them in a slice
// that is good until the next call of SpawnBatch.
func (w *World) SpawnBatch(n int, components ...Value) []Entity {
	w.mustBeIdle("SpawnBatch", "Do")
	if n <= 0 {
		return nil
	}
	values := borrowed(components)
	t := w.plusAll(w.root, values)
	row := t.extend(n, w.clock)
	w.takeAll(t.entities[row:], t.id, row)
	w.fillNew(w.root, t, row, values)
	w.batch = append(w.batch[:0], t.entities[row:]...)
	spawned := w.batch
	if t.watchAdds {
		w.batch = nil // an observer may spawn a batch of its own
		for _, e := range spawned {
			w.announceAdds(e, w.root, t)
		}
	}
	w.batch = spawned
	return spawned
}

// DespawnBatch despawns every entity that q matches.
func (w *World) DespawnBatch(q *Query) {
	w.mustBeIdle("DespawnBatch", "Do")
	tables := q.wholeTables()
	if slices.ContainsFunc(tables, func(t *table) bool { return t.watchEnds }) {
		for _, e := range entitiesOf(tables) {
			w.Despawn(e)
		}
		return
	}
	for _, t := range tables {
		w.releaseAll(t.entities)
		t.truncate(0, w.clock)
	}
}

// AddBatch is [World.Add] for every entity that q matches.
func (w *World) AddBatch(q *Query, components ...Value) {
	w.mustBeIdle("AddBatch", "Do")
	values := borrowed(components)
	w.plusAll(w.root, values) // registers the types, which may move entities
	tables := q.wholeTables()
	if slices.ContainsFunc(tables, func(t *table) bool { return w.plusAll(t, values).watchAdds }) {
		for _, e := range entitiesOf(tables) {
			w.Add(e, w.copies(values)...)
		}
		return
	}
	for _, src := range tables {
		dst := w.plusAll(src, values)
		w.fillNew(src, dst, w.moveAll(src, dst), values)
	}
}

// RemoveBatch is [World.Remove] for every entity that q matches.
func (w *World) RemoveBatch(q *Query, types ...Type) {
	w.mustBeIdle("RemoveBatch", "Do")
	tables := q.wholeTables()
	if slices.ContainsFunc(tables, func(t *table) bool { return t.watchEnds }) {
		for _, e := range entitiesOf(tables) {
			w.Remove(e, types...)
		}
		return
	}
	for _, src := range tables {
		w.moveAll(src, w.minusAll(src, types))
	}
}

// entitiesOf copies out the entities of a batch that has observers, since those may move any row.
func entitiesOf(tables []*table) []Entity {
	var all []Entity
	for _, t := range tables {
		all = append(all, t.entities...)
	}
	return all
}

// copies returns values that share no slice with the given ones.
func (w *World) copies(values []Value) []Value {
	values = slices.Clone(values)
	for i, v := range values {
		if c := w.component(v.kind); c.deep() {
			values[i].data = v.kind.newDefault().UnsafePointer()
			c.schema.Copy(values[i].data, v.data, schema.Fresh)
		}
	}
	return values
}

// moveAll empties src into dst, and returns the row in dst at which its entities start.
func (w *World) moveAll(src, dst *table) uint32 {
	if src == dst {
		return 0
	}
	n := len(src.entities)
	first := dst.extend(n, w.clock)
	copy(dst.entities[first:], src.entities)
	for _, c := range src.columns {
		if dst.has(c) {
			c.store.copyRows(src.id, dst.id, first, n)
		}
	}
	slots, id := w.slots, dst.id
	for i, e := range src.entities {
		s := &slots[e.index]
		s.table, s.row = id, first+uint32(i)
	}
	src.truncate(0, w.clock)
	return first
}

// fillNew sets the given values and any new companions in the rows of dst from first on.
func (w *World) fillNew(src, dst *table, first uint32, values []Value) {
	n := len(dst.entities) - int(first)
	for _, c := range dst.brought {
		if !src.has(c) {
			c.store.fill(dst.id, first, n, nil)
		}
	}
	for _, v := range values {
		if c := w.types.find(v.kind); !c.shared() {
			c.store.fill(dst.id, first, n, v.data)
			for chunk := int(first) / ChunkRows; chunk < chunksIn(len(dst.entities)); chunk++ {
				c.stamps[dst.id][chunk] = w.clock
			}
		}
	}
}
