package decode

import (
	"math"
	"reflect"
	"slices"
	"strings"

	"example.com/throng/arche"
	"example.com/throng/internal/typed"
	"example.com/throng/sim/geom"
)

// fillShorthand reads a struct of numbers, such as a vector or a rectangle, from a list of them. A
// 3D vector may leave Z out. One number stands for all where that has an obvious meaning.
func (d *Decoder) fillShorthand(out reflect.Value, v *typed.Value) error {
	fields := fieldsOf(out.Type())
	keys := make([]string, len(fields))
	for i, f := range fields {
		keys[i] = keyOf(f.Name)
		if f.Type.Kind() < reflect.Int || f.Type.Kind() > reflect.Float64 || f.Type != fields[0].Type || len(f.Index) > 1 {
			return v.Expect(typed.Object)
		}
	}
	if len(fields) < 2 {
		return v.Expect(typed.Object)
	}
	items := v.Items
	switch {
	case v.Kind == typed.Number && isUniform(v.Key):
		items = slices.Repeat([]*typed.Value{v}, len(fields))
	case len(items) == len(fields), len(items) == 2 && out.Type() == reflect.TypeFor[geom.Vec3]():
	case out.Type() == reflect.TypeFor[geom.Vec3]():
		return v.Errorf("%s should be [x, y] or [x, y, z]", v.Subject())
	default:
		return v.Errorf("%s should be [%s], or an {object} with those keys", v.Subject(), strings.Join(keys, ", "))
	}
	for i, item := range items {
		if err := d.Fill(out.FieldByIndex(fields[i].Index), item); err != nil {
			return err
		}
	}
	return nil
}

func isUniform(key string) bool {
	return strings.EqualFold(key, "scale") || strings.EqualFold(key, "size")
}

// rotation reads degrees clockwise on screen, a turn about an axis, or a quaternion.
func (d *Decoder) rotation(v *typed.Value) (geom.Quat, error) {
	switch v.Kind {
	case typed.Array:
		var q geom.Quat
		if err := d.fillShorthand(reflect.ValueOf(&q).Elem(), v); err != nil {
			return q, err
		}
		length := geom.Sqrt(float32(q.X*q.X) + float32(q.Y*q.Y) + float32(q.Z*q.Z) + float32(q.W*q.W))
		if geom.Abs(length-1) > 0.05 {
			return q, v.Errorf("%s is a quaternion of length %g, not 1; for a turn in 2D, write the degrees alone", v.Subject(), length)
		}
		return geom.Quat{X: q.X / length, Y: q.Y / length, Z: q.Z / length, W: q.W / length}, nil
	case typed.Object:
		return d.turnAbout(v)
	}
	radians, err := degrees(v)
	return geom.Turn(radians), err
}

func (d *Decoder) turnAbout(v *typed.Value) (geom.Quat, error) {
	if err := v.Only("axis", "angle"); err != nil {
		return geom.Quat{}, err
	}
	if v.Get("axis") == nil || v.Get("angle") == nil {
		return geom.Quat{}, v.Errorf(`%s needs both "axis" and "angle"`, v.Subject())
	}
	var axis geom.Vec3
	if err := d.Fill(reflect.ValueOf(&axis).Elem(), v.Get("axis")); err != nil {
		return geom.Quat{}, err
	}
	if axis.Unit() == (geom.Vec3{}) {
		return geom.Quat{}, v.Get("axis").Errorf("the axis has no direction; [0, 0, 1] turns in the plane of the screen")
	}
	radians, err := degrees(v.Get("angle"))
	return geom.TurnAbout(axis.Unit(), radians), err
}

// degrees reads an angle in which a bare number is degrees, and returns radians.
func degrees(v *typed.Value) (float32, error) {
	if radians, ok := angle(v); ok {
		return float32(radians), nil
	}
	x, err := v.Float()
	return float32(math.Mod(x, 360) * radiansPerDegree), err
}

// group refuses the values that a world would panic on.
func (d *Decoder) group(g *arche.Group, v *typed.Value) error {
	if err := d.fillByKind(reflect.ValueOf(g).Elem(), v); err != nil {
		return err
	}
	if !slices.Contains([]uint8{1, 2, 4, 8, 16}, g.Period) || g.Phase >= g.Period {
		return v.Errorf("a group needs a period of 1, 2, 4, 8 or 16, and a phase below it")
	}
	return nil
}
