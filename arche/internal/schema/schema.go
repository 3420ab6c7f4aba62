// Package schema describes Go types field by field, so that their values can be hashed, copied and
// saved without the user writing code for it.
package schema

import (
	"encoding"
	"fmt"
	"reflect"

	"github.com/zeebo/xxh3"

	"example.com/throng/internal/derived"
	"example.com/throng/internal/promoted"
)

// Kind is how a value is encoded. The numbers are part of the save format.
type Kind uint8

// The kinds. Go's int and uint are encoded in 64 bits on every platform.
const (
	Bool Kind = iota
	Int
	Uint
	Float
	String
	Name   // an interned string, as the 64-bit digest of its text
	Binary // whatever the type's AppendBinary gives
	Array
	Slice
	Struct
	kinds
)

// Type is the shape of a value: of a Go type, or of one that a file describes.
type Type struct {
	Kind   Kind
	Width  int // encoded bytes of a number
	Len    int // of an array
	Elem   *Type
	Fields []Field

	Go   reflect.Type // nil in a file's types
	Size uintptr
	// Deep says that an assignment would leave the copy sharing memory that can change.
	Deep  bool
	plain bool // holds no pointers at all
	// immutable says that a Binary type is copied by assignment, and hashed by its own digest.
	immutable bool
	// embeddedCodec names the field from which a struct gets binary methods that it may not use. A
	// save that was written through them holds that field alone.
	embeddedCodec string
}

// Field is a named part of a struct.
type Field struct {
	Name   string
	Type   *Type
	offset uintptr
	digest uint64 // of the name
}

type binaryCodec interface {
	encoding.BinaryAppender
	encoding.BinaryUnmarshaler
}

// digester is arche.Immutable.
type digester interface{ ImmutableDigest() uint64 }

// Of describes t, or says which part of it cannot be described. path names t in that error, and
// name is the type of interned strings.
func Of(t reflect.Type, path string, name reflect.Type) (*Type, error) {
	return describer{name, map[reflect.Type]*Type{}}.describe(t, path)
}

type describer struct {
	name reflect.Type
	seen map[reflect.Type]*Type // lets a type hold a slice of itself
}

func (d describer) describe(goType reflect.Type, path string) (t *Type, err error) {
	if t := d.seen[goType]; t != nil {
		return t, nil
	}
	t = &Type{Go: goType, Size: goType.Size(), plain: !hasPointers(goType), Deep: isDeep(goType)}
	d.seen[goType] = t
	switch kind := goType.Kind(); {
	case goType == d.name:
		t.Kind = Name
	case hasCodec(goType):
		t.Kind, t.immutable = Binary, isImmutable(goType)
	case kind == reflect.Bool:
		t.Kind, t.Width = Bool, 1
	case kind == reflect.String:
		t.Kind = String
	case kind >= reflect.Int && kind <= reflect.Float64:
		t.Kind, t.Width = numberKind(goType)
	case kind == reflect.Complex64:
		t.Kind, t.Len = Array, 2
		t.Elem, err = d.describe(reflect.TypeFor[float32](), path)
	case kind == reflect.Complex128:
		t.Kind, t.Len = Array, 2
		t.Elem, err = d.describe(reflect.TypeFor[float64](), path)
	case kind == reflect.Array:
		t.Kind, t.Len = Array, goType.Len()
		t.Elem, err = d.describe(goType.Elem(), path+"[]")
	case kind == reflect.Slice:
		t.Kind = Slice
		t.Elem, err = d.describe(goType.Elem(), path+"[]")
	case kind == reflect.Struct:
		t.Kind = Struct
		if source, ok := promoted.From(goType, unmarshalBinary); ok {
			t.embeddedCodec = source.Name
		}
		t.Fields, err = d.fields(goType, path)
	default:
		err = fmt.Errorf("%s is a %v, which cannot be hashed, copied or saved", path, goType)
	}
	return t, err
}

func (d describer) fields(goType reflect.Type, path string) ([]Field, error) {
	var fields []Field
	for f := range goType.Fields() {
		if f.Name == "_" || derived.IsPointer(f.Type) {
			continue
		}
		t, err := d.describe(f.Type, path+"."+f.Name)
		if err != nil {
			return nil, err
		}
		fields = append(fields, Field{f.Name, t, f.Offset, xxh3.HashString(f.Name)})
	}
	return fields, nil
}

func numberKind(t reflect.Type) (Kind, int) {
	switch kind := t.Kind(); {
	case kind == reflect.Int:
		return Int, 8
	case kind == reflect.Uint || kind == reflect.Uintptr:
		return Uint, 8
	case kind <= reflect.Int64:
		return Int, int(t.Size())
	case kind <= reflect.Uint64:
		return Uint, int(t.Size())
	}
	return Float, int(t.Size())
}

// hasCodec reports whether t has binary methods that cover all of it.
func hasCodec(t reflect.Type) bool {
	covers := func(method promoted.Method) bool {
		return !promoted.Partial(t, method) && promoted.Owner(t, method).Size() > 0
	}
	return reflect.PointerTo(t).Implements(reflect.TypeFor[binaryCodec]()) && covers(appendBinary) && covers(unmarshalBinary)
}

// isImmutable reports whether a type that has a codec has a digest too, from the same source.
func isImmutable(t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[digester]()) && promoted.Owner(t, immutableDigest) == promoted.Owner(t, appendBinary)
}

func immutableDigest(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("ImmutableDigest") }
func appendBinary(t reflect.Type) (reflect.Method, bool)    { return t.MethodByName("AppendBinary") }
func unmarshalBinary(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("UnmarshalBinary") }

// CallsUser reports whether encoding a t can call a method of the user's, which may keep its receiver.
func (t *Type) CallsUser() bool { return holds(t.Go, hasCodec) }

func hasPointers(t reflect.Type) bool {
	return holds(t, func(t reflect.Type) bool {
		return t.Kind() > reflect.Complex128 && t.Kind() != reflect.Array && t.Kind() != reflect.Struct
	})
}

func isDeep(t reflect.Type) bool {
	return holds(t, func(t reflect.Type) bool {
		return t.Kind() == reflect.Slice || hasCodec(t) && hasPointers(t) && !isImmutable(t)
	})
}

// holds reports whether t, or any field or array element within it, passes the test.
func holds(t reflect.Type, test func(reflect.Type) bool) bool {
	if test(t) {
		return true
	}
	if t.Kind() == reflect.Struct {
		for f := range t.Fields() {
			if holds(f.Type, test) {
				return true
			}
		}
	}
	return t.Kind() == reflect.Array && holds(t.Elem(), test)
}
