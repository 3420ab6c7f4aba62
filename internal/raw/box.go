package raw

import (
	"reflect"
	"unsafe"
)

// Type carries a type parameter through code that is not generic. Types compare with ==.
//
// Escape analysis assumes that an interface's methods keep their arguments, so only memory that is
// on the heap anyway is passed to these.
type Type interface {
	Go() reflect.Type
	// Make returns n zero values in a row.
	Make(n int) Pointer
	// Copy and Clear act on n values, with the compiler's own write barriers.
	Copy(to, from Pointer, n int)
	Clear(p Pointer, n int)
	// Boxes returns n boxes that hold zero values.
	Boxes(n int) []*Box
}

// TypeOf returns the Type of T.
func TypeOf[T any]() Type { return (*typeOf[T])(nil) }

// typeOf is used by pointer, since for values the compiler makes each method twice.
type typeOf[T any] struct{}

func (*typeOf[T]) Go() reflect.Type             { return reflect.TypeFor[T]() }
func (*typeOf[T]) Make(n int) Pointer           { return To(unsafe.SliceData(Large[T](n, n))) }
func (*typeOf[T]) Copy(to, from Pointer, n int) { copy(Slice[T](to, n), Slice[T](from, n)) }
func (*typeOf[T]) Clear(p Pointer, n int)       { clear(Slice[T](p, n)) }

func (t *typeOf[T]) Boxes(n int) []*Box {
	all, boxes := make([]boxed[T], n), make([]*Box, n)
	for i := range all {
		all[i].Type, boxes[i] = t, &all[i].Box
	}
	return boxes
}

// Key returns a number that identifies t, and is 0 only for nil. It is the interface's first word,
// which == compares too. It is never turned back into a pointer, and what it points to never moves.
func Key(t Type) uintptr { return *(*uintptr)(unsafe.Pointer(&t)) }

// A Box is a value with its type. It may be on the caller's stack.
//
// The type is inside the box, not beside the pointer to it, because escape analysis does not tell a
// struct's fields apart. Calling a method of Type then leaks only what the box holds, which is about
// to be stored anyway, and the box itself needs no allocation. Nothing is hidden from the compiler:
// code that lets a box escape is still right, and only slower.
type Box struct{ Type Type }

type boxed[T any] struct {
	_ [0]func() // spares each type a function for ==
	Box
	value T
}

// NewBox boxes a value.
func NewBox[T any](value T) *Box { return &(&boxed[T]{Box: Box{TypeOf[T]()}, value: value}).Box }

// Value points to what the box holds. Every Box is the start of a boxed, and two words are a
// multiple of any type's alignment, so the value follows it directly.
func (b *Box) Value() Pointer { return Pointer{unsafe.Add(unsafe.Pointer(b), unsafe.Sizeof(Box{}))} }
