package arche

import (
	"slices"

	"example.com/throng/arche/internal/storage"
)

// Reserve makes room for n more entities with the given components, so that spawning them does
// not allocate. That room is never given back. Of the values, only the shared ones matter.
func (w *World) Reserve(n int, components ...Value) {
	w.mustBeIdle("Reserve", "Do")
	w.store.Reserve(n, storedValues(components))
}

// SpawnBatch creates n entities with copies of the same components, and returns them in a slice
// that is good until the next call of SpawnBatch.
func (w *World) SpawnBatch(n int, components ...Value) []Entity {
	w.mustBeIdle("SpawnBatch", "Do")
	if n <= 0 {
		return nil
	}
	t := w.store.SpawnBatch(n, storedValues(components))
	w.batch = append(w.batch[:0], entitiesIn(t)[len(t.Entities)-n:]...)
	spawned := w.batch
	if t.WatchAdds {
		w.batch = nil // an observer may spawn a batch of its own
		for _, e := range spawned {
			w.relations.update(e) // all of them before any observer looks
		}
		for _, e := range spawned {
			w.observers.announceAdds(e, w.store.Root, t)
		}
	}
	w.batch = spawned
	w.janitor.batch.Note(n)
	return spawned
}

// DespawnBatch despawns every entity that q matches.
func (w *World) DespawnBatch(q *Query) {
	w.mustBeIdle("DespawnBatch", "Do")
	tables := q.wholeTables()
	if slices.ContainsFunc(tables, watchesEnds) {
		for _, e := range entitiesOf(tables) {
			w.Despawn(e)
		}
		return
	}
	for _, t := range tables {
		w.store.DespawnAll(t)
	}
}

// AddBatch is [World.Add] for every entity that q matches.
func (w *World) AddBatch(q *Query, components ...Value) {
	w.mustBeIdle("AddBatch", "Do")
	s, values := &w.store, storedValues(components)
	s.Know(values)
	tables := q.wholeTables()
	if !slices.ContainsFunc(tables, func(t *storage.Table) bool { return s.Plus(t, values).WatchAdds }) {
		for _, t := range tables {
			s.AddAll(t, values)
		}
		return
	}
	// Add keeps the slices that it is given, so each entity needs copies of its own.
	copies := make([]Value, len(values))
	for i, v := range values {
		copies[i].box = v.Box.Type.Boxes(1)[0]
	}
	for _, e := range entitiesOf(tables) {
		for i, v := range values {
			s.Component(v.Box.Type).Fill(copies[i].box.Value(), 1, v.Box.Value())
		}
		w.Add(e, copies...)
	}
}

// RemoveBatch is [World.Remove] for every entity that q matches.
func (w *World) RemoveBatch(q *Query, types ...Type) {
	w.mustBeIdle("RemoveBatch", "Do")
	tables := q.wholeTables()
	if slices.ContainsFunc(tables, watchesEnds) {
		for _, e := range entitiesOf(tables) {
			w.Remove(e, types...)
		}
		return
	}
	for _, src := range tables {
		w.store.RemoveAll(src, storedTypes(types))
	}
}

func watchesEnds(t *storage.Table) bool { return t.WatchEnds }

// entitiesOf copies out the entities of a batch that has observers, since those may move any row.
func entitiesOf(tables []*storage.Table) []Entity {
	var all []Entity
	for _, t := range tables {
		all = append(all, entitiesIn(t)...)
	}
	return all
}
