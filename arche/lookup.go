package arche

import "unsafe"

// Finder is a handle for reading a component of any entity.
type Finder[T any] struct {
	store  *store[T]
	roster *roster
	scope  *Scope
	stride uintptr // 0 for a shared component, whose column has one row
}

// Editor is a handle for reading and changing a component of any entity.
type Editor[T any] struct{ Finder[T] }

// Lookup lets the query's job read the T of any entity. A parallel job may not also write T.
func Lookup[T any](terms Terms) Finder[T] {
	q := terms.query()
	s := storeOf[T](q.world)
	q.scope.declare(&s.component, asComponent, false)
	q.found.add(s.id)
	f := s.finder()
	f.scope = q.scope
	return f
}

// LookupMut lets the query's job change the T of any entity. That job must be [Serial], or belong
// to a system that asks for no components, which may share the handle between parallel tasks as
// long as they touch different entities.
func LookupMut[T any](terms Terms) Editor[T] {
	q, e := terms.query(), Editor[T]{Lookup[T](terms)}
	e.store.refuseShared()
	q.scope.declare(&e.store.component, asComponent, true)
	q.unsafeInParallel("edits the %s of other entities; send an event, or ask the Scope of a system that has no terms of its own", e.store.name)
	return e
}

func (s *store[T]) finder() Finder[T] {
	f := Finder[T]{store: s, roster: &s.world.roster}
	if !s.shared() {
		f.stride = uintptr(s.size)
	}
	return f
}

// Get returns e's component for reading, or nil if e has none or is not alive.
func (f Finder[T]) Get(e Entity) *T {
	if slots := f.roster.slots; uint(e.index) < uint(len(slots)) {
		at := &slots[e.index]
		// Every store has an entry for every table, so this needs no bounds check.
		base := *(*unsafe.Pointer)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(f.store.bases)), uintptr(at.table)*unsafe.Sizeof(uintptr(0))))
		if base != nil && at.generation == e.generation {
			return (*T)(unsafe.Add(base, uintptr(at.row)*f.stride))
		}
	}
	return nil
}

// Changed reports whether the chunk that holds e's component has changed since the system last
// ran, counting this run's writes.
func (f Finder[T]) Changed(e Entity) bool {
	at := f.roster.find(e)
	return at.table != nowhere && f.store.changedSince(f.scope.ran.Last, f.store.world.tables[at.table], int(at.row/ChunkRows))
}

// AnyChanged reports whether any entity's T has been written, added or removed since the system
// last ran. It takes time by the chunk, not by the entity.
func (f Finder[T]) AnyChanged() bool {
	since := f.scope.ran.Last
	for id, stamps := range f.store.stamps {
		if stamps == nil {
			continue
		}
		t := f.store.world.tables[id]
		if t.reshaped > since {
			return true
		}
		for chunk := range chunksIn(len(t.entities)) {
			if f.store.changedSince(since, t, chunk) {
				return true
			}
		}
	}
	return false
}

// Edit returns e's component and marks it as changed, or returns nil if e has none or is not alive.
func (ed Editor[T]) Edit(e Entity) *T {
	if ed.scope.system == nil {
		return ed.store.edit(e, ed.store.world.clock)
	}
	return ed.store.edit(e, ed.scope.outer.version)
}

func (s *store[T]) edit(e Entity, now stamp) *T {
	at := s.world.find(e)
	column := s.columns[at.table]
	if column == nil {
		return nil
	}
	mark(&s.stamps[at.table][at.row/ChunkRows], now)
	return &column[at.row]
}
