package arche

import (
	"reflect"
	"unsafe"
)

// Type names a component type where a type parameter cannot. Types compare with ==.
type Type struct{ kind kind }

// TypeOf returns the Type of T.
func TypeOf[T any]() Type { return Type{kindOf[T]{}} }

// Name returns what the type is called in saves, scene files and messages, such as "sim.Transform".
func (t Type) Name() string { return t.kind.name() }

// Make builds a Value of this type for loaders that learn types at run time. It passes fill a
// settable value that holds the type's defaults.
func (t Type) Make(fill func(reflect.Value) error) (Value, error) {
	v := t.kind.newDefault()
	return Value{t.kind, v.UnsafePointer()}, fill(v.Elem())
}

// Value is a component on its way to an entity. Make one with [With].
type Value struct {
	kind kind
	data unsafe.Pointer
}

// With wraps a component for [World.Spawn], [World.Add] and their kin. It does not allocate when
// written in the call itself.
func With[T any](component T) Value {
	if never != nil {
		// Whatever the component points to will be stored, so it must not stay on the stack.
		*(*T)(never) = component
	}
	return Value{kindOf[T]{}, unsafe.Pointer(&component)}
}

// never is always nil, which the compiler cannot know.
var never unsafe.Pointer

// borrowed hides values from escape analysis, which assumes that interface methods keep their
// arguments and would move every component to the heap. Callers copy the values and keep no pointer.
// The result needs a variable of its own, since the analysis does not follow reassignment.
func borrowed(values []Value) []Value {
	address := uintptr(unsafe.Pointer(unsafe.SliceData(values)))
	return unsafe.Slice(*(**Value)(unsafe.Pointer(&address)), len(values))
}

// kind carries a type parameter through code that is not generic.
type kind interface {
	name() string
	newDefault() reflect.Value
	newStore(w *World) *component
	newStash() stash
}

type kindOf[T any] struct{}

func (kindOf[T]) name() string {
	if named, ok := any(new(T)).(Named); ok {
		return named.TypeName()
	}
	return reflect.TypeFor[T]().String()
}

func (kindOf[T]) newDefault() reflect.Value    { return reflect.ValueOf(newDefault[T]()) }
func (kindOf[T]) newStore(w *World) *component { return newStore[T](w) }
func (kindOf[T]) newStash() stash              { return new(stashOf[T]) }

func newDefault[T any]() *T {
	v := new(T)
	if d, ok := any(v).(Defaulter); ok {
		d.Defaults()
	}
	return v
}
