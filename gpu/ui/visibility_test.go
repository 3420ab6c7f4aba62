package ui_test

import (
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/ui"
)

func TestAWidgetInAHiddenFamilyKeepsItsPlaceButIsNotThereForThePointer(t *testing.T) {
	r := newRig(t)
	menu := r.spawn(screen, at(100, 100, 200, 50), arche.With(gpu.Visibility{}))
	button := r.spawn(menu, at(0, 0, 200, 40), arche.With(ui.Button{}))
	r.mouse(150, 120)
	r.wantState(button, "hovered")
	place := r.box(button).Rect()
	arche.Edit[gpu.Visibility](r.World, menu).Hidden = true
	r.mouse(150, 121)
	r.wantState(button, "")
	if len(r.backend.Quads) > 0 || r.box(button).Rect() != place {
		t.Errorf("%d quads are drawn, and the button is at %v", len(r.backend.Quads), r.box(button).Rect())
	}
}
