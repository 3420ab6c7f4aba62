package ui_test

import (
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/ui"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

func TestAClipFollowsItsBoxAndHidesWidgetsFromThePointer(t *testing.T) {
	r := newRig(t)
	list := r.spawn(screen, at(100, 100, 200, 50), arche.With(gpu.Clip{}))
	button := r.spawn(list, at(0, 30, 200, 40), arche.With(ui.Button{}), arche.With(ui.Label{Text: "half hidden"}))
	r.mouse(150, 140)
	r.wantState(button, "hovered")
	r.mouse(150, 160)
	r.wantState(button, "")
	if calls := r.backend.Passes[0].Calls; len(calls) != 1 || !calls[0].Clipped || calls[0].Clip != r.box(list).Rect() {
		t.Errorf("the list is drawn by %+v", calls)
	}
}

func TestALabelInTheWorldIsPaintedForAViewOtherThanTheMainOne(t *testing.T) {
	r := newRig(t)
	r.Spawn(arche.With(sim.At(5000, 0)), arche.With(ui.Label{Text: "far"}))
	arche.Resource[gpu.Pipeline](r.World).Passes = []gpu.Pass{{View: &gpu.View{Center: geom.Vec2{X: 5000}}, World: gpu.AllLayers()}}
	r.frame()
	if n := len(r.backend.Quads); n != len("far") {
		t.Errorf("%d glyphs were drawn", n)
	}
}
