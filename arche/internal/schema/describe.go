package schema

import (
	"math"
	"slices"

	"example.com/throng/internal/raw"
)

func (k Kind) String() string {
	return [kinds]string{"a bool", "an integer", "an integer", "a float", "a string", "a Name", "binary data", "an array", "a slice", "a struct"}[k]
}

// Type appends the description of t: a list of the types within it, t first, that refer to each
// other by position.
func (e *Encoder) Type(t *Type) {
	list := []*Type{t}
	add := func(t *Type) {
		if t != nil && !slices.Contains(list, t) {
			list = append(list, t)
		}
	}
	for i := 0; i < len(list); i++ { //nolint:intrange // the list grows
		add(list[i].Elem)
		for _, f := range list[i].Fields {
			add(f.Type)
		}
	}
	e.Count(len(list))
	e.Spend(len(list), int(raw.SizeOf[Type]()))
	for _, t := range list {
		e.Count(int(t.Kind))
		switch t.Kind {
		case Bool, Int, Uint, Float:
			e.Count(t.Width)
		case Array:
			e.Count(t.Len)
			fallthrough
		case Slice:
			e.Count(slices.Index(list, t.Elem))
		case Struct:
			e.Count(len(t.Fields))
			for _, f := range t.Fields {
				e.Text(f.Name)
				e.Count(slices.Index(list, f.Type))
			}
		}
	}
}

// Type reads a description. After an error the result is a struct with no fields.
func (d *Decoder) Type() *Type {
	n := d.Count()
	if n == 0 || !d.Spend(n, int(raw.SizeOf[Type]())) {
		d.Fail("it describes a type with nothing in it")
		return &Type{Kind: Struct}
	}
	list := make([]Type, n)
	for i := range list {
		d.describe(&list[i], func() *Type { return &list[max(d.Index(n), 0)] })
	}
	if d.Err != nil {
		return &Type{Kind: Struct}
	}
	return &list[0]
}

func (d *Decoder) describe(t *Type, other func() *Type) {
	t.Kind = Kind(d.Varint(uint64(kinds - 1)))
	switch t.Kind {
	case Bool, Int, Uint, Float:
		t.Width = int(d.Varint(8))
		if t.Width == 0 || t.Width&(t.Width-1) != 0 || t.Kind == Float && t.Width < 4 {
			d.Fail("it describes a number of %d bytes", t.Width)
		}
	case Array:
		t.Len = int(d.Varint(math.MaxInt32))
		fallthrough
	case Slice:
		t.Elem = other()
	case Struct:
		for n := d.Count(); n > 0 && d.Err == nil; n-- {
			t.Fields = append(t.Fields, Field{Name: d.Text(), Type: other()})
		}
	}
}
