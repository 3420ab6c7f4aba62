package arche

import "example.com/throng/arche/internal/storage"

// Spawn creates an entity with the given components. It keeps any slices in them, which no other
// entity should share.
func (w *World) Spawn(components ...Value) Entity {
	w.mustBeIdle("Spawn", "Spawn")
	e, t := w.store.Spawn(storedValues(components))
	if t.WatchAdds {
		w.observers.announceAdds(entityOf(e), w.store.Root, t)
	}
	return entityOf(e)
}

// Clone spawns a copy of prefab, with components added to it or replacing its own. Its slices are
// copied, not shared. It returns the zero Entity if prefab is not alive.
func (w *World) Clone(prefab Entity, components ...Value) Entity {
	w.mustBeIdle("Clone", "Clone")
	e, t := w.store.Clone(prefab.stored(), storedValues(components))
	if t.WatchAdds {
		w.observers.announceAdds(entityOf(e), w.store.Root, t)
	}
	return entityOf(e)
}

// Despawn removes an entity and all its components. It does nothing if e is not alive.
func (w *World) Despawn(e Entity) {
	w.mustBeIdle("Despawn", "Despawn")
	at := w.store.Find(e.stored())
	t := w.store.Tables[at.Table]
	if t.WatchEnds {
		w.despawnWatched(e)
	} else if at.Table != storage.Nowhere {
		w.store.Release(e.stored())
		w.store.DropRow(t, at.Row)
	}
}

func (w *World) despawnWatched(e Entity) {
	if at := w.observers.announceDespawn(e); at.Table != storage.Nowhere {
		w.store.Release(e.stored())
		w.store.DropRow(w.store.Tables[at.Table], at.Row)
		w.relations.afterDespawn(e)
	}
}

// Add gives e the components, replacing any that it has. It does nothing if e is not alive.
func (w *World) Add(e Entity, components ...Value) {
	w.mustBeIdle("Add", "Add")
	src, dst := w.store.Add(e.stored(), storedValues(components))
	if dst.WatchAdds {
		w.observers.announceAdds(e, src, dst)
	}
}

// Remove takes components from e. It ignores those that e lacks, and an e that is not alive.
func (w *World) Remove(e Entity, types ...Type) {
	w.mustBeIdle("Remove", "Remove")
	s := &w.store
	at := s.Find(e.stored())
	src := s.Tables[at.Table]
	if src.WatchEnds {
		w.removeWatched(e, src, types)
		return
	}
	s.Move(e.stored(), src, at.Row, s.Minus(src, storedTypes(types)))
}

func (w *World) removeWatched(e Entity, src *storage.Table, types []Type) {
	s := &w.store
	w.observers.announceRemoves(e, src, s.Minus(src, storedTypes(types)))
	if at := s.Find(e.stored()); at.Table != storage.Nowhere {
		src = s.Tables[at.Table]
		s.Move(e.stored(), src, at.Row, s.Minus(src, storedTypes(types)))
		w.relations.update(e)
		w.relations.settle()
	}
}
