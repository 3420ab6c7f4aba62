package arche

import "reflect"

// Remake returns a changed copy of e's component of type t, for tools such as an inspector that know the
// type only at run time. fill changes the copy, which starts from the defaults if e has none. Pass the
// result to [World.Add]. The copy shares its slices with e's, so fill must replace any that it changes.
func (w *World) Remake(e Entity, t Type, fill func(reflect.Value) error) (Value, error) {
	return t.Make(func(v reflect.Value) error {
		if w.Has(e, t) {
			c, at := w.store.Types.Find(t.raw), w.store.Find(e.stored())
			v.Set(c.Bases[at.Table].Add(uintptr(at.Row) * c.Stride).Reflect(v.Type()).Elem())
		}
		return fill(v)
	})
}
