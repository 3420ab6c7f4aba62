package arche

import (
	"fmt"

	"example.com/throng/arche/internal/storage"
	"example.com/throng/internal/raw"
)

// Reader is a handle for reading a component chunk by chunk.
type Reader[T any] struct{ component *storage.Component }

// Writer is a handle for changing a component chunk by chunk.
type Writer[T any] struct{ component *storage.Component }

// SharedReader is a handle for reading a shared component.
type SharedReader[T any] struct{ component *storage.Component }

// Read makes the query require a T, and lets its job read it.
func Read[T any](terms Terms) Reader[T] {
	Require[T](terms)
	return MaybeRead[T](terms)
}

// MaybeRead lets the query's job read T where there is one.
func MaybeRead[T any](terms Terms) Reader[T] {
	return Reader[T]{terms.query().column(raw.TypeOf[T](), false)}
}

// Write makes the query require a T, and lets its job change it.
func Write[T any](terms Terms) Writer[T] {
	Require[T](terms)
	return MaybeWrite[T](terms)
}

// MaybeWrite lets the query's job change T where there is one.
func MaybeWrite[T any](terms Terms) Writer[T] {
	return Writer[T]{terms.query().column(raw.TypeOf[T](), true)}
}

// ReadShared lets the query's job read the shared component T where there is one.
func ReadShared[T any](terms Terms) SharedReader[T] {
	c := terms.query().mention(raw.TypeOf[T]())
	requireShared(c)
	return SharedReader[T]{c}
}

func (q *Query) column(t raw.Type, write bool) *storage.Component {
	c := q.mention(t)
	refuseShared(c)
	q.scope.declare(c, asComponent, write)
	q.columns = append(q.columns, c)
	if write {
		q.world.refuseWrite(c)
		q.written = append(q.written, c)
	}
	return c
}

// In returns the chunk's components, or nil if it has none. They must not be changed; a build with
// the throngdebug tag checks that.
func (r Reader[T]) In(c *Chunk) []T { return rowsIn[T](r.component.In(c.table.ID), c) }

// Changed reports whether the chunk's components were written, or its rows came or went, since the
// system last ran.
func (r Reader[T]) Changed(c *Chunk) bool { return c.changed(r.component) }

// Version returns a number that rises whenever Changed would become true, for a cache that several
// systems share. A restore or a load may lower it, but a chunk that has the same version again has
// the same rows and components. It differs between runs, so the simulation must not depend on it.
func (r Reader[T]) Version(c *Chunk) uint64 {
	const clockBits = 44 // the store's clock takes decades to overflow this many bits
	return c.table.Era<<clockBits + c.lastChange(r.component)
}

// In returns the chunk's components, or nil if it has none, and marks them as changed.
func (w Writer[T]) In(c *Chunk) []T {
	column := w.component.In(c.table.ID)
	if column != nil {
		column.Mark(c.lo/ChunkRows, c.version)
	}
	return rowsIn[T](column, c)
}

// Peek is In for reading only: it leaves the chunk unmarked.
func (w Writer[T]) Peek(c *Chunk) []T { return rowsIn[T](w.component.In(c.table.ID), c) }

// Changed is as for [Reader.Changed].
func (w Writer[T]) Changed(c *Chunk) bool { return c.changed(w.component) }

// In returns the value that the chunk's entities share, and whether they have one.
func (r SharedReader[T]) In(c *Chunk) (value T, ok bool) {
	if column := r.component.In(c.table.ID); column != nil {
		return *raw.As[T](column.Base), true
	}
	return value, false
}

func rowsIn[T any](column *storage.Column, c *Chunk) []T {
	if column == nil {
		return nil
	}
	return raw.Slice[T](column.Base, column.Cap)[c.lo:c.hi:c.hi]
}

func refuseShared(c *storage.Component) {
	if c.Shared {
		panic(fmt.Sprintf("arche: %s is shared; read it with ReadShared and change it with Add", c.Name))
	}
}

func requireShared(c *storage.Component) {
	if !c.Shared {
		panic(fmt.Sprintf("arche: %s is not shared; give it the Shared trait, or use Read", c.Name))
	}
}
