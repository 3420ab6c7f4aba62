package arche

import (
	"reflect"

	"example.com/throng/arche/internal/storage"
	"example.com/throng/internal/raw"
)

// Type names a component type where a type parameter cannot. Types compare with ==.
type Type struct{ raw raw.Type }

// TypeOf returns the Type of T.
func TypeOf[T any]() Type { return Type{raw.TypeOf[T]()} }

// Name returns what the type is called in saves, scene files and messages, such as "sim.Transform".
func (t Type) Name() string {
	if named, ok := reflect.New(t.raw.Go()).Interface().(Named); ok {
		return named.TypeName()
	}
	return t.raw.Go().String()
}

// Make builds a Value of this type for loaders that learn types at run time. It passes fill a
// settable value that holds the type's defaults.
func (t Type) Make(fill func(reflect.Value) error) (Value, error) {
	box := t.raw.Boxes(1)[0]
	value := box.Value().Reflect(t.raw.Go())
	setDefaults(value)
	return Value{box}, fill(value.Elem())
}

// setDefaults is given a pointer to a zero value.
func setDefaults(pointer reflect.Value) {
	if d, ok := pointer.Interface().(Defaulter); ok {
		d.Defaults()
	}
}

// Value is a component on its way to an entity. Make one with [With].
type Value struct{ box *raw.Box }

// With wraps a component for [World.Spawn], [World.Add] and their kin. It does not allocate when
// written in the call itself.
func With[T any](component T) Value { return Value{raw.NewBox(component)} }

func storedValues(values []Value) []storage.Value { return raw.Cast[storage.Value](values) }
func storedTypes(types []Type) []storage.Type     { return raw.Cast[storage.Type](types) }
