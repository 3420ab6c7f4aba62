package ui_test

import (
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/ui"
)

func TestABoxAButtonAndALabelCanBeWhite(t *testing.T) {
	for name, values := range map[string]func(white bool) []arche.Value{
		"box": func(white bool) []arche.Value { return []arche.Value{arche.With(ui.Box{White: white})} },
		"button": func(white bool) []arche.Value {
			return []arche.Value{arche.With(ui.Box{White: white}), arche.With(ui.Button{})}
		},
		"label": func(white bool) []arche.Value { return []arche.Value{arche.With(ui.Label{Text: "x", White: white})} },
	} {
		for _, white := range []bool{false, true} {
			r := newRig(t)
			r.spawn(screen, values(white)...)
			r.frame()
			if quads := r.backend.Quads; white != (len(quads) > 0 && quads[0].Tint == gpu.RGB(255, 255, 255)) {
				t.Errorf("a %s whose White is %v is drawn as %+v", name, white, quads)
			}
		}
	}
}
