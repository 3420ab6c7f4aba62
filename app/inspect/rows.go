package inspect

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"example.com/throng/arche"
	"example.com/throng/internal/message"
)

// entityRows reads the selected entity's components.
func (in *inspector) entityRows() []row {
	w, e := in.app.World, in.selected
	rows := []row{{label: "Entity", field: field{kind: numbers}}}
	if !w.Alive(e) {
		return append(rows, row{field: field{text: "Click a sprite, or type an index"}})
	}
	rows[0].text = strconv.Itoa(int(e.Index()))
	for t := range w.Types {
		if !w.Has(e, t) {
			continue
		}
		// Remake hands over a copy, and nothing is made of it.
		_, _ = w.Remake(e, t, func(component reflect.Value) error {
			if !isBookkeeping(component) {
				rows = appendComponent(rows, t.Name(), fieldsOf(w, component))
			}
			return nil
		})
	}
	return rows
}

// isBookkeeping reports a private component that no save holds, such as a slot of history.
func isBookkeeping(component reflect.Value) bool {
	traited, ok := reflect.TypeAssert[arche.Traited](component.Addr())
	first, _ := utf8.DecodeRuneInString(component.Type().Name())
	return ok && traited.Traits()&arche.Unsaved == arche.Unsaved && unicode.IsLower(first)
}

func appendComponent(rows []row, name string, fields []field) []row {
	rows = append(rows, row{label: name, heading: true})
	for _, f := range fields {
		r := row{label: "  " + f.path, field: f, component: name}
		if f.kind == link {
			r.target, _ = reflect.TypeAssert[arche.Entity](f.value)
		}
		rows = append(rows, r)
	}
	return rows
}

// systemRows lists the systems in running order, with what each has cost a frame since the last list.
func (in *inspector) systemRows() (rows []row) {
	v, phase := &in.window, ""
	for s := range in.app.World.Systems {
		if s.Phase.String() != phase {
			phase = s.Phase.String()
			rows = append(rows, row{label: phase, heading: true})
		}
		cost := "off"
		last, known := v.totals[s.Name]
		if s.Enabled && !s.Skipped {
			spent := s.Last
			if known {
				spent = (s.Total - last) / time.Duration(v.frames)
			}
			cost = fmt.Sprintf("%.2f ms", spent.Seconds()*1000)
		}
		v.totals[s.Name] = s.Total
		rows = append(rows, row{label: "  " + s.Name, field: field{text: fmt.Sprintf("priority %d      %s", s.Priority, cost)}})
	}
	v.frames = 0
	return rows
}

// find selects the entity that has the typed index or, if none has, the next above it.
func (in *inspector) find(text string) error {
	index, err := strconv.ParseUint(strings.TrimSpace(text), 10, 32)
	if err != nil {
		return message.Errorf("%q is no entity's index", text)
	}
	found := in.picker.from(uint32(index))
	if found.IsZero() {
		return fmt.Errorf("no entity has an index of %d or more", index)
	}
	in.choose(found)
	return nil
}
