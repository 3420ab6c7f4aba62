package ui

import (
	"maps"
	"slices"

	"example.com/throng/arche"
	"example.com/throng/internal/message"
	"example.com/throng/internal/typed"
	"example.com/throng/sim/input"
)

// A Handler responds to a widget. It runs alone, early in the tick after the click or the drag, and
// may change the world freely. It keeps no state of its own, for a snapshot would not find it.
type Handler func(w *arche.World, widget arche.Entity)

// Handle makes handler the one that widgets mean by name. A save holds only the names, so register
// handlers along with systems.
func Handle(w *arche.World, name string, handler Handler) {
	arche.Resource[handlers](w).byName[name] = handler
}

type handlers struct{ byName map[string]Handler }

func (handlers) Traits() arche.Traits { return arche.External }
func (h *handlers) Defaults()         { h.byName = map[string]Handler{} }

func setUpHandlers(s *arche.Scope) arche.Job {
	needBoxes(s)
	w, in, known := s.World(), arche.ReadResource[input.State](s), arche.ReadResource[handlers](s)
	return func(*arche.Chunk) {
		var spelt []rune
		for _, event := range in.Live().Widgets {
			name := w.Text(operate(w, event, &spelt))
			if handler := known.byName[name]; handler != nil {
				handler(w, event.Widget)
			} else if name != "" {
				w.Warn(message.Errorf("ui: no handler %q was given to ui.Handle%s", name, typed.Suggest(name, slices.Collect(maps.Keys(known.byName)))))
			}
		}
	}
}

// operate applies an event to its widget, and returns the handler to call. The widget may have been
// disabled or despawned since the frame that saw it. A text field's events gather in spelt.
func operate(w *arche.World, event input.WidgetEvent, spelt *[]rune) (handler arche.Name) {
	if w.Has(event.Widget, arche.TypeOf[arche.Disabled]()) {
		return handler
	}
	if b, ok := arche.Get[Button](w, event.Widget); ok && !b.Disabled {
		return b.Handler
	}
	if c := arche.Edit[Checkbox](w, event.Widget); c != nil && !c.Disabled {
		c.Checked = !c.Checked
		return c.Handler
	}
	if s := arche.Edit[Slider](w, event.Widget); s != nil && !s.Disabled {
		s.Value = s.clamp(event.Value)
		return s.Handler
	}
	if c := arche.Edit[Choice](w, event.Widget); c != nil && !c.Disabled {
		c.turn(event.Value)
		return c.Handler
	}
	if f := arche.Edit[TextField](w, event.Widget); f != nil && !f.Disabled && f.spell(spelt, event.Value) {
		return f.Handler
	}
	if b, ok := arche.Get[Binding](w, event.Widget); ok && !b.Disabled {
		return b.Handler
	}
	if m, ok := arche.Get[Menu](w, event.Widget); ok {
		return m.Back
	}
	return handler
}
