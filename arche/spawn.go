package arche

// Spawn creates an entity with the given components. It keeps any slices in them, which no other
// entity should share.
func (w *World) Spawn(components ...Value) Entity {
	w.mustBeIdle("Spawn", "Spawn")
	values := borrowed(components)
	if !w.recent.matches(values) {
		w.recent.learn(w, values)
	}
	t := w.recent.table
	row := t.extendOne(w.clock)
	e := w.take(t.id, row)
	t.entities[row] = e
	for _, c := range t.brought {
		c.store.fill(t.id, row, 1, nil)
	}
	for i, s := range w.recent.stores[:len(values)] {
		if s.store != nil {
			s.store.put(t.id, row, values[i].data)
		}
	}
	if t.watchAdds {
		w.announceAdds(e, w.root, t)
	}
	return e
}

// recentSpawn spares a run of like spawns the search for their types and table.
type recentSpawn struct {
	table  *table
	stores []recentStore
}

type recentStore struct {
	key   uintptr
	store anyStore // nil for a shared value, whose key never matches: its table depends on the value
}

func (r *recentSpawn) matches(values []Value) bool {
	if len(values) != len(r.stores) {
		return false
	}
	for i := range values {
		if keyOf(values[i].kind) != r.stores[i].key {
			return false
		}
	}
	return r.table != nil
}

func (r *recentSpawn) learn(w *World, values []Value) {
	r.table, r.stores = w.plusAll(w.root, values), r.stores[:0]
	for _, v := range values {
		var s recentStore
		if c := w.types.find(v.kind); !c.shared() {
			s = recentStore{keyOf(v.kind), c.store}
		}
		r.stores = append(r.stores, s)
	}
}

// Clone spawns a copy of prefab, with components added to it or replacing its own. Its slices are
// copied, not shared. It returns the zero Entity if prefab is not alive.
func (w *World) Clone(prefab Entity, components ...Value) Entity {
	w.mustBeIdle("Clone", "Clone")
	values := borrowed(components)
	at := w.find(prefab)
	if at.table == nowhere {
		return Entity{}
	}
	src := w.tables[at.table]
	copied := src
	for _, p := range src.parts {
		if p.traits.has(NoClone) {
			copied = w.minus(copied, p.component)
		}
	}
	t := w.plusAll(copied, values)
	row := t.extendOne(w.clock)
	e := w.take(t.id, row)
	t.entities[row] = e
	for _, c := range t.columns {
		if copied.has(c) && !c.traits.has(NoClone) {
			c.store.fill(t.id, row, 1, c.store.at(src.id, at.row))
		} else {
			c.store.fill(t.id, row, 1, nil)
		}
	}
	w.put(t, row, values)
	if t.watchAdds {
		w.announceAdds(e, w.root, t)
	}
	return e
}

// Despawn removes an entity and all its components. It does nothing if e is not alive.
func (w *World) Despawn(e Entity) {
	w.mustBeIdle("Despawn", "Despawn")
	at := w.find(e)
	if w.tables[at.table].watchEnds {
		if !w.announceDespawn(e) {
			return
		}
		at = w.find(e)
	}
	if at.table == nowhere {
		return
	}
	t := w.tables[at.table]
	last := uint32(len(t.entities) - 1)
	for _, c := range t.columns {
		c.store.remove(t.id, at.row, last)
	}
	t.closeGap(at.row, w.slots, w.clock)
	w.release(e)
}

// Add gives e the components, replacing any that it has. It does nothing if e is not alive.
func (w *World) Add(e Entity, components ...Value) {
	w.mustBeIdle("Add", "Add")
	values := borrowed(components)
	for _, v := range values {
		w.component(v.kind) // an Installer may move e, so register before looking for it
	}
	at := w.find(e)
	if at.table == nowhere {
		return
	}
	src := w.tables[at.table]
	dst := w.plusAll(src, values)
	w.put(dst, w.move(e, src, at.row, dst), values)
	if dst.watchAdds && dst != src {
		w.announceAdds(e, src, dst)
	}
}

// Remove takes components from e. It ignores those that e lacks, and an e that is not alive.
func (w *World) Remove(e Entity, types ...Type) {
	w.mustBeIdle("Remove", "Remove")
	at := w.find(e)
	if src := w.tables[at.table]; src.watchEnds {
		w.announceRemoves(e, src, w.minusAll(src, types))
		at = w.find(e)
	}
	src := w.tables[at.table]
	w.move(e, src, at.row, w.minusAll(src, types))
}

func (w *World) put(t *table, row uint32, values []Value) {
	for _, v := range values {
		if c := w.types.find(v.kind); !c.shared() {
			c.store.put(t.id, row, v.data)
			c.stamps[t.id][row/ChunkRows] = w.clock
		}
	}
}

// move takes e from its row in src to a new one in dst. The caller sets the columns that it asked for.
func (w *World) move(e Entity, src *table, row uint32, dst *table) uint32 {
	if src == dst {
		return row
	}
	to, last := dst.extendOne(w.clock), uint32(len(src.entities)-1)
	dst.entities[to] = e
	for _, c := range src.columns {
		if dst.has(c) {
			c.store.move(src.id, row, last, dst.id, to)
		} else {
			c.store.remove(src.id, row, last)
		}
	}
	for _, c := range dst.brought {
		if !src.has(c) {
			c.store.fill(dst.id, to, 1, nil)
		}
	}
	src.closeGap(row, w.slots, w.clock)
	w.slots[e.index] = slot{e.generation, dst.id, to}
	return to
}
