package typed

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/throng/internal/message"
)

// Kind is the JSON type of a value.
type Kind uint8

// The kinds of value.
const (
	Null Kind = iota
	Bool
	Number
	String
	Array
	Object
)

func (k Kind) String() string {
	return [...]string{"null", "true or false", "a number", "text in quotes", "a [list]", "an {object}"}[k]
}

// Value is one value of a parsed file.
type Value struct {
	Kind  Kind
	Key   string   // its key, if it is a member of an object
	Items []*Value // the elements of an array or the members of an object, in file order

	raw    string
	source *File
	offset int
}

// File returns the file that v is in.
func (v *Value) File() *File { return v.source }

// Errorf returns an error that starts with the file, line and column of v, or
// of its key if it has one.
func (v *Value) Errorf(format string, args ...any) error {
	return v.source.errorf(v.offset, format, args...)
}

// Expect returns an error unless v is of the given kind.
func (v *Value) Expect(kind Kind) error {
	if v.Kind == kind {
		return nil
	}
	return v.Errorf("%s should be %v, not %v", v.Subject(), kind, v.Kind)
}

// Subject names v in a message: by its key, if it has one.
func (v *Value) Subject() string {
	if v.Key == "" {
		return "this value"
	}
	return message.Quote(v.Key)
}

// Get returns the member with the given key in any letter case. It returns nil
// if there is none, if it is null, or if v is nil or no object, so calls can be
// chained.
func (v *Value) Get(key string) *Value {
	if v == nil || v.Kind != Object {
		return nil
	}
	for _, m := range v.Items {
		if m.Kind != Null && strings.EqualFold(m.Key, key) {
			return m
		}
	}
	return nil
}

// Only returns an error unless v is an object whose keys are all among the
// known ones, in any letter case, and none of them repeated.
func (v *Value) Only(known ...string) error {
	if err := v.Expect(Object); err != nil {
		return err
	}
	seen := make([]bool, len(known))
	for _, m := range v.Items {
		i := slices.IndexFunc(known, func(key string) bool { return strings.EqualFold(key, m.Key) })
		switch {
		case i < 0:
			return m.Errorf("unknown key %q%s", m.Key, Suggest(m.Key, known))
		case seen[i]:
			return m.Errorf("%q is given twice; remove one", m.Key)
		}
		seen[i] = true
	}
	return nil
}

// Bool returns v as true or false.
func (v *Value) Bool() (bool, error) {
	return v.raw == "true", v.Expect(Bool)
}

// Float returns v as a finite number.
func (v *Value) Float() (float64, error) {
	if err := v.Expect(Number); err != nil {
		return 0, err
	}
	f, err := strconv.ParseFloat(v.raw, 64)
	if err != nil {
		return 0, v.Errorf("%s is too large: %.40s", v.Subject(), v.raw)
	}
	return f, nil
}

// Int returns v as a whole number from low to high. It accepts 2.0 and 1e3.
func (v *Value) Int(low, high int64) (int64, error) {
	f, err := v.Float()
	if err != nil {
		return 0, err
	}
	n, err := strconv.ParseInt(v.raw, 10, 64)
	whole := err == nil
	if !whole && f == math.Trunc(f) && math.Abs(f) <= 1<<53 {
		n, whole = int64(f), true
	}
	if !whole || n < low || n > high {
		return 0, v.Errorf("%s should be a whole number from %d to %d, not %.40s", v.Subject(), low, high, v.raw)
	}
	return n, nil
}

// Text returns v as a string. A backslash that starts no escape stands for itself.
func (v *Value) Text() (string, error) {
	if err := v.Expect(String); err != nil {
		return "", err
	}
	return unescape(v.raw), nil
}

// Path returns v as a path with forward slashes. Single backslashes separate
// folders too, even in "art\new\tiles.png", which JSON reads as a line break
// and a tab.
func (v *Value) Path() (string, error) {
	if err := v.Expect(String); err != nil {
		return "", err
	}
	return unescapePath(v.raw), nil
}

// Literal returns a number, true, false or null as it was typed.
func (v *Value) Literal() string { return v.raw }
