package arche_test

import (
	"reflect"
	"testing"

	"example.com/throng/arche"
)

func TestRemakeStartsFromTheEntitysOwnValue(t *testing.T) {
	type span struct{ From, To int }
	w := arche.NewWorld(arche.Config{Workers: 1})
	defer w.Close()
	w.Spawn(arche.With(span{}), arche.With(arche.Group{Period: 4}))
	e := w.Spawn(arche.With(span{1, 2}), arche.With(arche.Group{Period: 4}))
	setSecond := func(v reflect.Value) error {
		v.Field(1).Set(reflect.ValueOf(3).Convert(v.Field(1).Type()))
		return nil
	}
	own, _ := w.Remake(e, arche.TypeOf[span](), setSecond)
	shared, _ := w.Remake(e, arche.TypeOf[arche.Group](), setSecond)
	if got, _ := arche.Get[span](w, e); got != (span{1, 2}) {
		t.Errorf("before Add, the component is %v", got)
	}
	w.Add(e, own, shared)
	got, _ := arche.Get[span](w, e)
	if group, _ := arche.Get[arche.Group](w, e); got != (span{1, 3}) || group != (arche.Group{Period: 4, Phase: 3}) {
		t.Errorf("the components are %v and %v", got, group)
	}
}
