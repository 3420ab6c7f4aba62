package arche

import (
	"fmt"
	"sync/atomic"
)

// Reader is a handle for reading a component chunk by chunk.
type Reader[T any] struct{ store *store[T] }

// Writer is a handle for changing a component chunk by chunk.
type Writer[T any] struct{ store *store[T] }

// SharedReader is a handle for reading a shared component.
type SharedReader[T any] struct{ store *store[T] }

// Read makes the query require a T, and lets its job read it.
func Read[T any](terms Terms) Reader[T] {
	Require[T](terms)
	return MaybeRead[T](terms)
}

// MaybeRead lets the query's job read T where there is one.
func MaybeRead[T any](terms Terms) Reader[T] { return Reader[T]{columnTerm[T](terms, false)} }

// Write makes the query require a T, and lets its job change it.
func Write[T any](terms Terms) Writer[T] {
	Require[T](terms)
	return MaybeWrite[T](terms)
}

// MaybeWrite lets the query's job change T where there is one.
func MaybeWrite[T any](terms Terms) Writer[T] { return Writer[T]{columnTerm[T](terms, true)} }

// ReadShared lets the query's job read the shared component T where there is one.
func ReadShared[T any](terms Terms) SharedReader[T] {
	c := terms.query().mention(kindOf[T]{})
	c.requireShared()
	return SharedReader[T]{c.store.(*store[T])}
}

func columnTerm[T any](terms Terms, write bool) *store[T] {
	q := terms.query()
	c := q.mention(kindOf[T]{})
	c.refuseShared()
	q.scope.declare(c, asComponent, write)
	if write {
		q.written.add(c.id)
	}
	return c.store.(*store[T])
}

// In returns the chunk's components, or nil if it has none. They must not be changed; a build with
// the throngdebug tag checks that.
func (r Reader[T]) In(c *Chunk) []T { return r.store.in(c) }

// Changed reports whether the chunk's components were written, or its rows came or went, since the
// system last ran.
func (r Reader[T]) Changed(c *Chunk) bool { return r.store.changedIn(c) }

// Version returns a number that rises whenever Changed would become true, for a cache that several
// systems share. Versions from before a restore cannot be compared with those after it.
func (r Reader[T]) Version(c *Chunk) uint64 { return r.store.lastChange(c.table, c.lo/ChunkRows) }

// In returns the chunk's components, or nil if it has none, and marks them as changed.
func (w Writer[T]) In(c *Chunk) []T {
	rows := w.store.in(c)
	if rows != nil {
		mark(&w.store.stamps[c.table.id][c.lo/ChunkRows], c.version)
	}
	return rows
}

// Peek is In for reading only: it leaves the chunk unmarked.
func (w Writer[T]) Peek(c *Chunk) []T { return w.store.in(c) }

// Changed is as for [Reader.Changed].
func (w Writer[T]) Changed(c *Chunk) bool { return w.store.changedIn(c) }

// In returns the value that the chunk's entities share, and whether they have one.
func (r SharedReader[T]) In(c *Chunk) (value T, ok bool) {
	if column := r.store.columns[c.table.id]; column != nil {
		return column[0], true
	}
	return value, false
}

func (s *store[T]) in(c *Chunk) []T {
	if column := s.columns[c.table.id]; column != nil {
		return column[c.lo:c.hi:c.hi]
	}
	return nil
}

// mark is atomic because the parts of a finely cut chunk, and edits by entity, share a stamp.
func mark(at *stamp, now stamp) {
	if atomic.LoadUint64(at) != now {
		atomic.StoreUint64(at, now)
	}
}

func (c *component) changedIn(chunk *Chunk) bool {
	return chunk.Len() > 0 && c.changedSince(chunk.query.since(chunk.table), chunk.table, chunk.lo/ChunkRows)
}

func (c *component) changedSince(since stamp, t *table, chunk int) bool {
	return c.lastChange(t, chunk) > since
}

func (c *component) lastChange(t *table, chunk int) stamp {
	if stamps := c.stamps[t.id]; stamps != nil {
		return max(t.moved[chunk], atomic.LoadUint64(&stamps[chunk]))
	}
	return t.moved[chunk]
}

func (c *component) refuseShared() {
	if c.shared() {
		panic(fmt.Sprintf("arche: %s is shared; read it with ReadShared and change it with Add", c.name))
	}
}

func (c *component) requireShared() {
	if !c.shared() {
		panic(fmt.Sprintf("arche: %s is not shared; give it the Shared trait, or use Read", c.name))
	}
}
