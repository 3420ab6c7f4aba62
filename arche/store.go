package arche

import (
	"reflect"
	"unsafe"

	"example.com/throng/arche/internal/schema"
)

// store holds every value of one type in a world. Typed slices let the compiler supply the write
// barriers, so any Go type is safe here.
type store[T any] struct {
	component
	world    *World
	columns  [][]T // by table: as long as its capacity, one value if shared, nil if absent
	values   []*T  // the distinct values of a shared component
	resource *T
	initial  T
	pointers bool // vacated rows must be cleared for the garbage collector
}

// anyStore is a store with its type erased.
type anyStore interface {
	addTables(n int)
	// share gives a table the shared value of that number.
	share(table uint32, value int)
	addShared(value unsafe.Pointer)
	grow(table uint32, rows, capacity int)
	at(table, row uint32) unsafe.Pointer
	put(table, row uint32, value unsafe.Pointer)
	// fill sets rows to separate copies of value, or to the default if it is nil.
	fill(table, row uint32, n int, value unsafe.Pointer)
	// move copies a row to another table, and fills its place with the last row.
	move(from, row, last, to, toRow uint32)
	// remove fills a row's place with the last row.
	remove(table, row, last uint32)
	copyRows(from, to, toRow uint32, n int)
	vacate(table, row uint32, n int)
	// resourceOrNil and defaultValue point to a T.
	resourceOrNil() unsafe.Pointer
	defaultValue() unsafe.Pointer
	setResource(value unsafe.Pointer)
	newBackup() backup
}

func newStore[T any](w *World) *component {
	t := reflect.TypeFor[T]()
	s := &store[T]{world: w, initial: *newDefault[T](), pointers: schema.HasPointers(t)}
	s.component = component{store: s, kind: kindOf[T]{}, name: kindOf[T]{}.name(), size: int(t.Size())}
	if traited, ok := any(new(T)).(Traited); ok {
		s.traits = traited.Traits()
	}
	s.schema, s.refusal = schema.Of(t, s.name, reflect.TypeFor[Name]())
	return &s.component
}

func (s *store[T]) addTables(n int) {
	s.columns, s.stamps = resized(s.columns, n), resized(s.stamps, n)
}

func (s *store[T]) share(table uint32, value int) {
	s.columns[table] = unsafe.Slice(s.values[value], 1)
}

func (s *store[T]) addShared(value unsafe.Pointer) {
	kept := new(T)
	s.copy(unsafe.Slice(kept, 1), unsafe.Slice((*T)(value), 1), schema.Fresh)
	s.values = append(s.values, kept)
}

func (s *store[T]) grow(table uint32, rows, capacity int) {
	column := make([]T, capacity)
	copy(column, s.columns[table][:rows])
	s.columns[table] = column
}

func (s *store[T]) at(table, row uint32) unsafe.Pointer {
	return unsafe.Pointer(&s.columns[table][row])
}

func (s *store[T]) put(table, row uint32, value unsafe.Pointer) {
	s.columns[table][row] = *(*T)(value)
}

func (s *store[T]) fill(table, row uint32, n int, value unsafe.Pointer) {
	if value == nil {
		value = s.defaultValue()
	}
	rows, one := s.columns[table][row:][:n], unsafe.Slice((*T)(value), 1)
	if s.deep() {
		for i := range rows {
			s.copy(rows[i:i+1], one, schema.Fresh)
		}
		return
	}
	// Doubling runs at the speed of memmove, and the cap keeps its source in the cache.
	for done := copy(rows, one); done < n; {
		done += copy(rows[done:], rows[:min(done, 256)])
	}
}

func (s *store[T]) move(from, row, last, to, toRow uint32) {
	s.columns[to][toRow] = s.columns[from][row]
	s.remove(from, row, last)
}

func (s *store[T]) remove(table, row, last uint32) {
	column := s.columns[table]
	column[row] = column[last]
	if s.pointers {
		var zero T
		column[last] = zero
	}
}

func (s *store[T]) copyRows(from, to, toRow uint32, n int) {
	copy(s.columns[to][toRow:], s.columns[from][:n])
}

func (s *store[T]) vacate(table, row uint32, n int) {
	if s.pointers {
		clear(s.columns[table][row:][:n])
	}
}

// deep reports whether a plain assignment would leave two values sharing memory that can change.
func (c *component) deep() bool { return c.refusal == nil && c.schema.Deep }

// copy makes dst a copy of src that shares nothing with it.
func (s *store[T]) copy(dst, src []T, mode schema.CopyMode) {
	if !s.deep() {
		copy(dst, src)
		return
	}
	for i := range src {
		s.schema.Copy(unsafe.Pointer(&dst[i]), unsafe.Pointer(&src[i]), mode)
	}
}

func (s *store[T]) defaultValue() unsafe.Pointer { return unsafe.Pointer(&s.initial) }

// sharedID numbers a shared value, by its encoding.
func (w *World) sharedID(c *component, value unsafe.Pointer) int {
	key := w.encoder(&w.scratch)
	key.Rows(c.schema, value, 1)
	id, known := c.sharedIDs[string(key.Bytes)]
	if !known {
		if c == w.groups {
			(*Group)(value).check()
		}
		if c.sharedIDs == nil {
			c.sharedIDs = map[string]int{}
		}
		id = len(c.sharedKeys)
		c.sharedKeys = append(c.sharedKeys, string(key.Bytes))
		c.sharedIDs[c.sharedKeys[id]] = id
		c.store.addShared(value)
	}
	return id
}
