package arche

import (
	"example.com/throng/arche/internal/storage"
	"example.com/throng/internal/raw"
)

// Finder is a handle for reading a component of any entity.
type Finder[T any] struct {
	component *storage.Component
	roster    *storage.Roster
	scope     *Scope
	stride    uintptr // the component's, where a loop can keep it in a register
}

// Editor is a handle for reading and changing a component of any entity.
type Editor[T any] struct{ Finder[T] }

// Lookup lets the query's job read the T of any entity. A parallel job may not also write T.
func Lookup[T any](terms Terms) Finder[T] {
	q := terms.query()
	c := q.lookUp(raw.TypeOf[T]())
	return Finder[T]{c, &q.world.store.Roster, q.scope, c.Stride}
}

func (q *Query) lookUp(t raw.Type) *storage.Component {
	c := q.world.types.get(t)
	q.scope.declare(c, asComponent, false)
	q.scope.lookups = append(q.scope.lookups, c)
	q.lookedUp.Add(c.ID)
	return c
}

// LookupMut lets the query's job change the T of any entity. That job must be [Serial], or belong
// to a system that asks for no components, which may share the handle between parallel tasks as
// long as they touch different entities.
func LookupMut[T any](terms Terms) Editor[T] {
	q, e := terms.query(), Editor[T]{Lookup[T](terms)}
	refuseShared(e.component)
	q.world.refuseWrite(e.component)
	q.scope.declare(e.component, asComponent, true)
	q.unsafeInParallel("edits the %s of other entities; send an event, or ask the Scope of a system that has no terms of its own", e.component.Name)
	return e
}

// Get returns e's component for reading, or nil if e has none or is not alive.
func (f Finder[T]) Get(e Entity) *T {
	if i, slots := uint(e.index), f.roster.Slots; i < uint(len(slots)) {
		if at := &slots[i]; at.Generation == e.generation && uint(at.Table) < uint(len(f.component.Bases)) {
			return raw.Row[T](f.component.Bases[at.Table], uintptr(at.Row)*f.stride)
		}
	}
	return nil
}

// Changed reports whether the chunk that holds e's component has changed since the system last
// ran, counting this run's writes.
func (f Finder[T]) Changed(e Entity) bool {
	at := f.roster.Find(e.stored())
	return at.Table != storage.Nowhere &&
		f.component.LastChange(f.scope.world.store.Tables[at.Table], int(at.Row/ChunkRows)) > f.scope.ran.Last
}

// AnyChanged reports whether any entity's T has been written, added or removed since the system
// last ran. It takes time by the chunk, not by the entity.
func (f Finder[T]) AnyChanged() bool {
	c, s := f.component, f.scope
	for _, t := range c.Tables {
		if s.seesReshaped(t) {
			return true
		}
		for chunk := range storage.ChunksIn(len(t.Entities)) {
			if c.LastChange(t, chunk) > s.ran.Last {
				return true
			}
		}
	}
	return s.missedDeparture()
}

// Edit returns e's component and marks it as changed, or returns nil if e has none or is not alive.
func (ed Editor[T]) Edit(e Entity) *T {
	now := ed.scope.baseChunk.version
	if ed.scope.system == nil {
		now = ed.scope.world.store.Clock
	}
	return raw.As[T](edit(ed.component, ed.roster.Find(e.stored()), now))
}

func edit(c *storage.Component, at storage.Slot, now storage.Stamp) raw.Pointer {
	column := c.In(at.Table)
	if column == nil {
		return raw.Pointer{}
	}
	column.Mark(int(at.Row/ChunkRows), now)
	return column.Base.Add(uintptr(at.Row) * c.Stride)
}
