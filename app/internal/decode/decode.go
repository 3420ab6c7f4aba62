// Package decode fills Go values from typed JSON, in the spellings that people find natural.
// Whatever the JSON leaves out keeps the value that it had.
package decode

import (
	"encoding"
	"reflect"
	"slices"
	"strings"

	"example.com/throng/arche"
	"example.com/throng/internal/promoted"
	"example.com/throng/internal/typed"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/geom"
)

// A Decoder knows what the words in a file refer to.
type Decoder struct {
	Name   func(text string) arche.Name
	Entity func(v *typed.Value) (arche.Entity, error)
	Layers []string // the names of the collision layers, from 0 up
}

// Fill sets out, which must be settable, from v. Errors say where in the file they are.
func (d *Decoder) Fill(out reflect.Value, v *typed.Value) error {
	if v.Kind == typed.Null {
		return nil
	}
	if err := d.fill(out, v); err != nil {
		return err
	}
	if checker, ok := out.Addr().Interface().(interface{ Validate() error }); ok {
		if err := checker.Validate(); err != nil {
			return v.Errorf("%w", err)
		}
	}
	return nil
}

func (d *Decoder) fill(out reflect.Value, v *typed.Value) (err error) {
	switch p := out.Addr().Interface().(type) {
	case *arche.Entity:
		*p, err = d.Entity(v)
	case *arche.Name:
		var text string
		text, err = v.Path()
		*p = d.Name(text)
	case *arche.Group:
		err = d.group(p, v)
	case *geom.Quat:
		*p, err = d.rotation(v)
	case *collide.Mask:
		*p, err = d.mask(v)
	case *collide.Collider:
		err = d.collider(p, v)
	case *collide.Response:
		err = d.response(p, v)
	case *[layers]collide.Response:
		err = d.responses(p, v)
	case encoding.TextUnmarshaler:
		if v.Kind == typed.Object && promoted.Partial(out.Type(), unmarshalText) {
			return d.fillByKind(out, v) // text could set only the embedded field
		}
		if v.Kind == typed.Object && extendsText(out.Type()) {
			return d.fillStruct(out, v)
		}
		err = fromText(p, v)
	default:
		err = d.fillByKind(out, v)
	}
	return err
}

// extendsText reports whether t adds fields to an embedded type that is read from text. That type's
// method is then t's too, but can't set the rest.
func extendsText(t reflect.Type) bool {
	if t.Kind() != reflect.Struct || t.NumField() < 2 {
		return false
	}
	return slices.ContainsFunc(reflect.VisibleFields(t), func(f reflect.StructField) bool {
		return f.Anonymous && reflect.PointerTo(f.Type).Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
	})
}

func (d *Decoder) fillByKind(out reflect.Value, v *typed.Value) error {
	switch kind := out.Kind(); {
	case kind == reflect.Bool:
		b, err := v.Bool()
		out.SetBool(b)
		return err
	case kind == reflect.String:
		text, err := v.Text()
		out.SetString(text)
		return err
	case out.CanFloat():
		return fillFloat(out, v)
	case kind == reflect.Uint8 && v.Kind == typed.String && strings.EqualFold(v.Key, "layer") && out.Type().PkgPath() == "":
		layer, err := d.layer(v)
		out.SetUint(uint64(layer))
		return err
	case out.CanInt(), out.CanUint():
		return fillInteger(out, v)
	case kind == reflect.Struct && v.Kind != typed.Object:
		return d.fillShorthand(out, v)
	case kind == reflect.Struct:
		return d.fillStruct(out, v)
	case kind == reflect.Slice, kind == reflect.Array:
		return d.fillList(out, v)
	case kind == reflect.Map && out.Type().Key().Kind() == reflect.String:
		return d.fillMap(out, v)
	case kind == reflect.Pointer:
		out.Set(reflect.New(out.Type().Elem()))
		return d.fillFresh(out.Elem(), v)
	}
	return v.Errorf("%s has the type %v, which a file can't set", v.Subject(), out.Type())
}

// fillFresh fills a value that didn't exist before, starting from its defaults.
func (d *Decoder) fillFresh(out reflect.Value, v *typed.Value) error {
	if defaulter, ok := out.Addr().Interface().(arche.Defaulter); ok {
		defaulter.Defaults()
	}
	return d.Fill(out, v)
}

func (d *Decoder) fillStruct(out reflect.Value, v *typed.Value) error {
	fields := fieldsOf(out.Type())
	if len(fields) == 0 && len(v.Items) > 0 {
		return v.Items[0].Errorf("unknown key %q: %v has nothing to set; write {}", v.Items[0].Key, out.Type())
	}
	keys := make([]string, len(fields))
	for i, f := range fields {
		keys[i] = keyOf(f.Name)
	}
	if err := v.Only(keys...); err != nil {
		return err
	}
	for i, f := range fields {
		if member := v.Get(keys[i]); member != nil {
			field, err := out.FieldByIndexErr(f.Index)
			if err != nil {
				return member.Errorf("%s lies behind a nil pointer, so a file can't set it", member.Subject())
			}
			if err := d.Fill(field, member); err != nil {
				return err
			}
		}
	}
	return nil
}

// fieldsOf lists the fields that a file may set, those of embedded structs included.
func fieldsOf(t reflect.Type) (fields []reflect.StructField) {
	for _, f := range reflect.VisibleFields(t) {
		if f.IsExported() {
			fields = append(fields, f)
		}
	}
	return fields
}

// keyOf spells a field's name as messages suggest it: FlipX as flipX, and HP as hp.
func keyOf(field string) string {
	if strings.ToUpper(field) == field {
		return strings.ToLower(field)
	}
	letters := []rune(field)
	return strings.ToLower(string(letters[0])) + string(letters[1:])
}

func (d *Decoder) fillList(out reflect.Value, v *typed.Value) error {
	if err := v.Expect(typed.Array); err != nil {
		return err
	}
	if out.Kind() == reflect.Slice {
		out.Set(reflect.MakeSlice(out.Type(), len(v.Items), len(v.Items)))
	} else if len(v.Items) > out.Len() {
		return v.Errorf("%s has %d values, and there is room for %d", v.Subject(), len(v.Items), out.Len())
	}
	for i, item := range v.Items {
		if err := d.fillFresh(out.Index(i), item); err != nil {
			return err
		}
	}
	return nil
}

func (d *Decoder) fillMap(out reflect.Value, v *typed.Value) error {
	if err := v.Expect(typed.Object); err != nil {
		return err
	}
	out.Set(reflect.MakeMap(out.Type()))
	for _, member := range v.Items {
		key, element := reflect.ValueOf(member.Key).Convert(out.Type().Key()), reflect.New(out.Type().Elem()).Elem()
		if out.MapIndex(key).IsValid() {
			return member.Errorf("%q is given twice; remove one", member.Key)
		}
		if err := d.fillFresh(element, member); err != nil {
			return err
		}
		out.SetMapIndex(key, element)
	}
	return nil
}

func unmarshalText(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("UnmarshalText") }

func fromText(out encoding.TextUnmarshaler, v *typed.Value) error {
	text, err := v.Text()
	if err != nil {
		return err
	}
	if err := out.UnmarshalText([]byte(text)); err != nil {
		return v.Errorf("%w", err)
	}
	return nil
}
