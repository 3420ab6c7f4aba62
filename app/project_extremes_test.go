package app_test

import (
	"fmt"
	"reflect"
	"testing"
)

// everyNumber spells a value of type t with all its numbers set to x, or as near as each can be.
func everyNumber(t reflect.Type, x float64) (text string) {
	v := reflect.New(t)
	if _, isWord := v.Interface().(fmt.Stringer); isWord {
		return "null"
	}
	switch v := v.Elem(); {
	case v.CanFloat():
		return fmt.Sprint(x)
	case v.CanInt():
		limit := float64(int64(1)<<(min(t.Bits(), 32)-1) - 1)
		return fmt.Sprint(int64(min(max(x, -limit), limit)))
	case v.CanUint() && t.PkgPath() == "":
		return fmt.Sprint(int(min(max(x, 0), 31)))
	case t.Kind() == reflect.Slice:
		return fmt.Sprintf("[%s, %s]", everyNumber(t.Elem(), x), everyNumber(t.Elem(), -x))
	case t.Kind() == reflect.Struct && t.Name() != "Quat" && t.Name() != "Name":
		for f := range t.Fields() {
			if f.IsExported() {
				text += fmt.Sprintf("%q: %s,", f.Name, everyNumber(f.Type, x))
			}
		}
		return "{" + text + "}"
	}
	return "null"
}

func TestNoNumberInASceneMakesABuiltInSystemPanic(t *testing.T) {
	if testing.Short() {
		t.Skip("it loads hundreds of scenes")
	}
	const body = `"Transform": {}, "Sprite": {"image": "white"}, "Velocity": {"linear": [1, 1]}, "RigidBody": {}, "Collider": {}`
	loaded := 0
	for kind := range loadedGame(t).World.Types {
		g := loadedGame(t)
		for _, x := range []float64{0, -1, 1e-40, 3e38, -3e38} {
			_, _ = kind.Make(func(v reflect.Value) error {
				part := fmt.Sprintf("%q: %s", kind.Name(), everyNumber(v.Type(), x))
				for _, scene := range []string{
					`{"resources": {` + part + `}, "entities": [{"components": {` + body + `}}]}`,
					`{"entities": [{"components": {` + part + `}, "children": [{"components": {"Label": {"text": "a"}}}]}]}`,
					`{"entities": [{"components": {` + body + `, ` + part + `}}, {"components": {` + body + `}}]}`,
				} {
					g.files[playFile].Data = []byte(scene)
					if g.load() == nil {
						g.Update(2 * oneTick)
						loaded++
					}
				}
				return nil
			})
		}
		g.Close()
	}
	if loaded < 300 {
		t.Errorf("only %d scenes loaded", loaded)
	}
}
