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
	t.reserveOne()
	row := t.extendOne(w.clock)
	e := w.take(t.id, row)
	t.entities[row] = e
	if !w.recent.allSmall || t.watchAdds {
		w.finishSpawn(e, t, row, values)
		return e
	}
	for i, r := range w.recent.types[:len(values)] {
		copySmall(r.component.at(t.id, row), values[i].data, r.component.size)
	}
	return e
}

// finishSpawn is apart so that the simplest spawns make no call, and keep their values in registers.
func (w *World) finishSpawn(e Entity, t *table, row uint32, values []Value) {
	for _, c := range t.brought {
		c.store.fill(t.id, row, 1, nil)
	}
	w.put(t, row, values)
	if t.watchAdds {
		w.announceAdds(e, w.root, t)
	}
}

// recentSpawn spares a run of like spawns the search for their types and table.
type recentSpawn struct {
	table    *table
	allSmall bool // copySmall is all that it takes to fill a row
	// A shared value has an empty entry, which never matches, because its table depends on the value.
	types []bucket
}

func (r *recentSpawn) matches(values []Value) bool {
	if len(values) != len(r.types) {
		return false
	}
	for i := range values {
		if keyOf(values[i].kind) != r.types[i].key {
			return false
		}
	}
	return r.table != nil
}

func (r *recentSpawn) learn(w *World, values []Value) {
	r.table, r.types = w.plusAll(w.root, values), r.types[:0]
	r.allSmall = len(r.table.brought) == 0
	for _, v := range values {
		var s bucket
		if c := w.types.find(v.kind); !c.shared() {
			s = bucket{keyOf(v.kind), c}
		}
		r.types, r.allSmall = append(r.types, s), r.allSmall && s.component != nil && s.component.small
	}
}

// Clone spawns a copy of prefab, with components added to it or replacing its own. Its slices are
// copied, not shared. It returns the zero Entity if prefab is not alive.
func (w *World) Clone(prefab Entity, components ...Value) Entity {
	w.mustBeIdle("Clone", "Clone")
	values := borrowed(components)
	for _, v := range values {
		w.component(v.kind) // a new type's Installer may move the prefab
	}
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
	t.reserveOne()
	row := t.extendOne(w.clock)
	e := w.take(t.id, row)
	t.entities[row] = e
	for _, c := range t.columns {
		if copied.has(c) && !c.traits.has(NoClone) {
			c.store.fill(t.id, row, 1, c.at(src.id, at.row))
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
	t := w.tables[at.table]
	if t.watchEnds {
		t, at.row = w.announceDespawn(e)
	}
	if t.id != nowhere {
		w.release(e)
		w.dropRow(t, at.row)
	}
}

// Add gives e the components, replacing any that it has. It does nothing if e is not alive.
func (w *World) Add(e Entity, components ...Value) {
	w.mustBeIdle("Add", "Add")
	values := borrowed(components)
	at, known := w.find(e), len(w.types.byID)
	if at.table == nowhere {
		return
	}
	src := w.tables[at.table]
	dst := w.plusAll(src, values)
	if len(w.types.byID) != known { // a new type's Installer may have moved e
		w.Add(e, values...)
		return
	}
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
		c := w.types.find(v.kind)
		if c.shared() {
			continue
		}
		if c.stamps[t.id][row/ChunkRows] = w.clock; c.small {
			copySmall(c.at(t.id, row), v.data, c.size)
		} else {
			c.store.assign(c.at(t.id, row), v.data)
		}
	}
}

// move takes e from its row in src to a new one in dst. The caller sets the columns that it asked for.
func (w *World) move(e Entity, src *table, row uint32, dst *table) uint32 {
	if src == dst {
		return row
	}
	dst.reserveOne()
	to := dst.extendOne(w.clock)
	dst.entities[to] = e
	for _, c := range src.small {
		if c.bases[dst.id] != nil {
			copySmall(c.at(dst.id, to), c.row(row), c.size)
		}
	}
	if len(src.typed)+len(dst.brought) > 0 {
		src.copyRest(row, dst, to)
	}
	w.dropRow(src, row)
	w.slots[e.index] = slot{e.generation, dst.id, to}
	return to
}
