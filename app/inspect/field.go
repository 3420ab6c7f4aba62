package inspect

import (
	"encoding"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"

	"example.com/throng/arche"
	"example.com/throng/internal/message"
	"example.com/throng/internal/promoted"
)

// These keep a huge component from stalling the frame.
const (
	maxElements = 32  // of one list
	maxFields   = 200 // of one component
	maxText     = 200 // bytes of a string that can still be edited
)

type kind uint8

const (
	note    kind = iota // what can only be described
	link                // an entity
	flag                // a bool
	numbers             // one, or a few that belong together, such as a vector
	words               // a string, a name, or a type that is spelt as text
)

func (k kind) editable() bool { return k >= flag }

// A field is one line of a component.
type field struct {
	path  string // such as "Points[2].Speed"; empty for a component that is a single value
	kind  kind
	text  string
	value reflect.Value
}

type spelt interface {
	encoding.TextMarshaler
	encoding.TextUnmarshaler
}

// fieldsOf lists the exported fields of a copy of a component. It gives the copy slices of its own, so
// that setting a field leaves the original alone.
func fieldsOf(w *arche.World, component reflect.Value) []field {
	l := lister{world: w}
	l.add("", component)
	return l.fields
}

type lister struct {
	world  *arche.World
	fields []field
}

func (l *lister) add(path string, v reflect.Value) {
	if len(l.fields) >= maxFields || len(path) > maxText {
		return
	}
	if kind, text, ok := describe(l.world, v); ok {
		l.fields = append(l.fields, field{path, kind, text, v})
		return
	}
	if v.Kind() == reflect.Struct {
		for f, member := range v.Fields() {
			if f.IsExported() {
				l.add(strings.TrimPrefix(path+"."+f.Name, "."), member)
			}
		}
		return
	}
	if v.Kind() == reflect.Slice {
		v.Set(reflect.AppendSlice(reflect.Zero(v.Type()), v))
	}
	for i := range v.Len() {
		l.add(fmt.Sprintf("%s[%d]", path, i), v.Index(i))
	}
}

// describe reports false for a struct or a list that needs a line for each of its parts.
func describe(w *arche.World, v reflect.Value) (k kind, text string, ok bool) {
	switch p := v.Addr().Interface().(type) {
	case *arche.Entity:
		return link, p.String(), true
	case *arche.Name:
		return words, w.Text(*p), true
	case spelt:
		if text, err := p.MarshalText(); err == nil && !promoted.Partial(v.Type(), marshalText) {
			return words, string(text), true
		}
	}
	if parts := numbersIn(v); parts != nil {
		texts := make([]string, len(parts))
		for i, part := range parts {
			texts[i] = formatNumber(part)
		}
		return numbers, strings.Join(texts, ", "), true
	}
	switch k := v.Kind(); {
	case k == reflect.Bool:
		return flag, strconv.FormatBool(v.Bool()), true
	case k == reflect.String && v.Len() <= maxText:
		return words, v.String(), true
	case k == reflect.Struct, (k == reflect.Slice || k == reflect.Array) && v.Len() > 0 && v.Len() <= maxElements:
		return note, "", false
	case k == reflect.String, k == reflect.Slice, k == reflect.Array, k == reflect.Map:
		return note, fmt.Sprintf("%v of length %d", v.Type(), v.Len()), true
	}
	return note, v.Type().String(), true
}

func marshalText(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("MarshalText") }

// numbersIn returns v if it is a number, its fields if it is a vector of up to four floats, or else nil.
func numbersIn(v reflect.Value) (parts []reflect.Value) {
	if v.CanInt() || v.CanUint() || v.CanFloat() {
		return []reflect.Value{v}
	}
	if v.Kind() != reflect.Struct || v.NumField() > 4 {
		return nil
	}
	for f, part := range v.Fields() {
		if !f.IsExported() || !part.CanFloat() || len(f.Name) > 1 { // longer names must be shown
			return nil
		}
		parts = append(parts, part)
	}
	return parts
}

func formatNumber(v reflect.Value) string {
	switch {
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10)
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10)
	}
	return strconv.FormatFloat(v.Float(), 'g', -1, v.Type().Bits())
}

func (f field) set(w *arche.World, text string) error {
	switch f.kind {
	case flag:
		f.value.SetBool(text == "true")
		return nil
	case numbers:
		return setNumbers(numbersIn(f.value), text)
	}
	switch p := f.value.Addr().Interface().(type) {
	case *arche.Name:
		*p = w.Name(text)
	case spelt:
		return p.UnmarshalText([]byte(text))
	default:
		f.value.SetString(text)
	}
	return nil
}

func setNumbers(parts []reflect.Value, text string) error {
	typed := strings.Split(text, ",")
	if len(typed) != len(parts) {
		return message.Errorf("%q has %d numbers, and %d are needed; commas go between them, and decimals take a point", text, len(typed), len(parts))
	}
	for i, part := range parts {
		if !setNumber(part, strings.TrimSpace(typed[i])) {
			return message.Errorf("%q is no %v", strings.TrimSpace(typed[i]), part.Kind())
		}
	}
	return nil
}

func setNumber(v reflect.Value, text string) bool {
	switch {
	case v.CanInt():
		n, err := strconv.ParseInt(text, 10, v.Type().Bits())
		v.SetInt(n)
		return err == nil
	case v.CanUint():
		n, err := strconv.ParseUint(text, 10, v.Type().Bits())
		v.SetUint(n)
		return err == nil
	}
	x, err := strconv.ParseFloat(text, v.Type().Bits())
	v.SetFloat(x)
	return err == nil && !math.IsNaN(x) && !math.IsInf(x, 0)
}
