package promoted

import (
	"reflect"
	"testing"
)

type (
	value   struct{ A int }
	pointer struct{ A int }
	marker  struct{}

	extended struct {
		value
		B int
	}
	extendedPointer struct {
		B int
		pointer
	}
	marked struct {
		marker
		B int
	}
	wrapped         struct{ value }
	wrappedExtended struct{ extended }
	own             struct {
		value
		B int
	}
	ownPointer struct {
		value
		B int
	}
	forwarding struct {
		value
		B int
	}
	generic[T any] struct {
		value
		B T
	}
	ownGeneric[T any] struct {
		value
		B T
	}
	ownGenericPointer[T any] struct {
		value
		B T
	}
)

func (value) Kind() int                 { return 1 }
func (*pointer) Kind() int              { return 2 }
func (marker) Kind() int                { return 3 }
func (own) Kind() int                   { return 4 }
func (*ownPointer) Kind() int           { return 5 }
func (f forwarding) Kind() int          { return f.value.Kind() }
func (ownGeneric[T]) Kind() int         { return 6 }
func (*ownGenericPointer[T]) Kind() int { return 7 }

func kind(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("Kind") }

func TestOnlyAMethodOfPartOfTheDataIsPartial(t *testing.T) {
	for _, c := range []struct {
		value, owner interface{ Kind() int }
		partial      bool
	}{
		{&value{}, &value{}, false},
		{&extended{}, &value{}, true},
		{&extendedPointer{}, &pointer{}, true},
		{&marked{}, &marker{}, false},
		{&wrapped{}, &value{}, false},
		{&wrappedExtended{}, &value{}, true},
		{&own{}, &own{}, false},
		{&ownPointer{}, &ownPointer{}, false},
		{&forwarding{}, &forwarding{}, false},
		{&generic[int]{}, &value{}, true},
		{&ownGeneric[int]{}, &ownGeneric[int]{}, false},
		{&ownGenericPointer[int]{}, &ownGenericPointer[int]{}, false},
	} {
		typ := reflect.TypeOf(c.value).Elem()
		if got := Partial(typ, kind); got != c.partial {
			t.Errorf("%v: partial is %v", typ, got)
		}
		if got := Owner(typ, kind); got != reflect.TypeOf(c.owner).Elem() {
			t.Errorf("%v: the owner is %v", typ, got)
		}
	}
}
