package arche

import (
	"reflect"
	"unsafe"

	"example.com/throng/arche/internal/schema"
	"example.com/throng/internal/buffer"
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
}

// anyStore is a store with its type erased.
type anyStore interface {
	addTables(n int)
	// share gives a table the shared value of that number.
	share(table uint32, value int)
	addShared(value unsafe.Pointer)
	grow(table uint32, rows, capacity int)
	// assign is *to = *from, or the zero value if from is nil.
	assign(to, from unsafe.Pointer)
	// fill sets rows to separate copies of value, or to the default if it is nil.
	fill(table, row uint32, n int, value unsafe.Pointer)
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
	s := &store[T]{world: w, initial: *newDefault[T]()}
	s.component = component{store: s, kind: kindOf[T]{}, name: kindOf[T]{}.name(), size: int(t.Size()), pointers: schema.HasPointers(t)}
	s.small = isSmall(s.size, s.pointers)
	if traited, ok := any(new(T)).(Traited); ok {
		s.traits = traited.Traits()
	}
	s.schema, s.refusal = schema.Of(t, s.name, reflect.TypeFor[Name]())
	return &s.component
}

func (s *store[T]) addTables(n int) {
	s.columns, s.bases, s.stamps = buffer.Resized(s.columns, n), buffer.Resized(s.bases, n), buffer.Resized(s.stamps, n)
}

func (s *store[T]) share(table uint32, value int) {
	s.columns[table], s.bases[table] = unsafe.Slice(s.values[value], 1), unsafe.Pointer(s.values[value])
}

func (s *store[T]) addShared(value unsafe.Pointer) {
	kept := new(T)
	s.copy(unsafe.Slice(kept, 1), unsafe.Slice((*T)(value), 1), schema.Fresh)
	s.values = append(s.values, kept)
}

func (s *store[T]) grow(table uint32, rows, capacity int) {
	column := make([]T, capacity)
	copy(column, s.columns[table][:rows])
	s.columns[table], s.bases[table] = column, unsafe.Pointer(&column[0])
}

func (s *store[T]) assign(to, from unsafe.Pointer) {
	if from == nil {
		clear(unsafe.Slice((*T)(to), 1))
		return
	}
	*(*T)(to) = *(*T)(from)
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
