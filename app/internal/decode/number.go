package decode

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/throng/internal/typed"
)

// fillFloat takes a number, or an angle with its unit, which it gives in radians.
func fillFloat(out reflect.Value, v *typed.Value) error {
	x, isAngle := angle(v)
	if !isAngle {
		var err error
		if x, err = v.Float(); err != nil {
			return err
		}
	}
	if out.OverflowFloat(x) {
		return v.Errorf("%s is too large: %g", v.Subject(), x)
	}
	out.SetFloat(x)
	return nil
}

const radiansPerDegree = math.Pi / 180

func angle(v *typed.Value) (radians float64, ok bool) {
	if v.Kind != typed.String {
		return 0, false
	}
	text, _ := v.Text()
	text = strings.ToLower(strings.TrimSpace(text))
	number := strings.TrimRight(text, "°degra")
	x, err := strconv.ParseFloat(strings.TrimSpace(number), 32)
	if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
		return 0, false
	}
	switch text[len(number):] {
	case "deg", "°":
		return x * radiansPerDegree, true
	case "rad":
		return x, true
	}
	return 0, false
}

// fillInteger takes a number, or a word if the type is an enumeration: one that has a String method.
func fillInteger(out reflect.Value, v *typed.Value) error {
	if _, isEnum := out.Addr().Interface().(fmt.Stringer); isEnum && v.Kind == typed.String {
		return fillWord(out, v)
	}
	unused := 64 - out.Type().Bits()
	if out.CanInt() {
		n, err := v.Int(math.MinInt64>>unused, math.MaxInt64>>unused)
		out.SetInt(n)
		return err
	}
	if n, err := strconv.ParseUint(v.Literal(), 10, out.Type().Bits()); err == nil && v.Kind == typed.Number {
		out.SetUint(n) // Int stops short of the largest
		return nil
	}
	n, err := v.Int(0, int64(min(uint64(math.MaxUint64)>>unused, math.MaxInt64)))
	out.SetUint(uint64(n))
	return err
}

// fillWord asks the first few values of an enumeration for their names.
func fillWord(out reflect.Value, v *typed.Value) error {
	word, _ := v.Text()
	if out.Type() == reflect.TypeFor[time.Duration]() {
		duration, err := time.ParseDuration(word)
		out.SetInt(int64(duration))
		if err != nil {
			return v.Errorf(`%q is not a duration; write one like "1.5s"`, word)
		}
		return nil
	}
	var names []string
	for n := range 256 {
		out.Set(reflect.ValueOf(n).Convert(out.Type()))
		name := nameOf(out.Addr().Interface().(fmt.Stringer))
		if name == "" || strings.Contains(name, "(") || slices.Contains(names, name) { // as in "Phase(9)"
			continue
		}
		if strings.EqualFold(name, word) {
			return nil
		}
		names = append(names, name)
	}
	return v.Errorf("unknown %s %q%s", keyOf(out.Type().Name()), word, typed.Suggest(word, names))
}

// nameOf returns "" where String indexes past the end of its table of names.
func nameOf(value fmt.Stringer) (name string) {
	defer func() { _ = recover() }()
	return value.String()
}
