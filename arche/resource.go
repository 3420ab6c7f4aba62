package arche

import (
	"fmt"
	"unsafe"

	"example.com/throng/arche/internal/schema"
)

// Resource returns the world's one value of type T, creating it at its default. The pointer is
// good for the life of the world, across restores and loads. Systems use [ReadResource] and
// [WriteResource] instead.
func Resource[T any](w *World) *T {
	if w.inJobs {
		panic(fmt.Sprintf("arche: Resource[%s] inside a job; use ReadResource or WriteResource in Setup", kindOf[T]{}.name()))
	}
	return storeOf[T](w).ensureResource()
}

// SetResource replaces the resource of the value's type. It is for values from [Type.Make].
func (w *World) SetResource(value Value) {
	w.mustBeIdle("SetResource", "Do")
	w.component(value.kind).store.setResource(value.data)
}

// ReadResource lets a system read the resource T.
func ReadResource[T any](s *Scope) *T {
	store := storeOf[T](s.world)
	s.declare(&store.component, asResource, false)
	return store.ensureResource()
}

// WriteResource lets a system change the resource T. A parallel chunk job may not: it uses [Reduce].
func WriteResource[T any](s *Scope) *T {
	store := storeOf[T](s.world)
	s.declare(&store.component, asResource, true)
	s.own.unsafeInParallel("writes the resource %s; use Reduce", store.name)
	return store.ensureResource()
}

func (s *store[T]) ensureResource() *T {
	if s.resource == nil {
		s.resource = newDefault[T]()
	}
	return s.resource
}

func (s *store[T]) resourceOrNil() unsafe.Pointer { return unsafe.Pointer(s.resource) }

func (s *store[T]) setResource(value unsafe.Pointer) {
	s.copy(unsafe.Slice(s.ensureResource(), 1), unsafe.Slice((*T)(value), 1), schema.KeepEqual)
}
