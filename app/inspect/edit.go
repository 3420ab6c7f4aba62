package inspect

import (
	"cmp"
	"errors"
	"reflect"

	"example.com/throng/arche"
	"example.com/throng/internal/message"
	"example.com/throng/sim/input"
)

// An edit is the command that sets one field. Recordings hold it, so its name and fields can't change.
type edit struct {
	Entity    arche.Entity
	Component string
	Path      string // as a field has it
	Text      string // as it was typed
}

func setUpEdits(s *arche.Scope) arche.Job {
	w, in := s.World(), arche.ReadResource[input.State](s)
	return func(*arche.Chunk) {
		for _, e := range input.Commands[edit](in.Live()) {
			value, err := e.result(w)
			if err != nil {
				w.Warn(message.Errorf("inspect: an edit of %q is dropped: %w", e.Component, err))
				continue
			}
			w.Add(e.Entity, value)
		}
	}
}

// result returns the component as the edit would leave it, and changes nothing.
func (e edit) result(w *arche.World) (arche.Value, error) {
	for t := range w.Types {
		if t.Name() != e.Component || !w.Has(e.Entity, t) {
			continue
		}
		return w.Remake(e.Entity, t, func(component reflect.Value) error {
			for _, f := range fieldsOf(w, component) {
				if f.path == e.Path && f.kind.editable() {
					return cmp.Or(f.set(w, e.Text), validate(component))
				}
			}
			return message.Errorf("it has no field %q to edit", e.Path)
		})
	}
	return arche.Value{}, errors.New("the entity no longer has that component")
}

// validate asks a component that checks itself, as a scene file does.
func validate(component reflect.Value) error {
	if checker, ok := reflect.TypeAssert[interface{ Validate() error }](component.Addr()); ok {
		return checker.Validate()
	}
	return nil
}
