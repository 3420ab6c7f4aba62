package ui_test

import (
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu/ui"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

func TestSlotsAreFixedFittedOrWeighted(t *testing.T) {
	r := newRig(t)
	row := r.spawn(screen, at(0, 0, 500, 40), arche.With(ui.Panel{Layout: ui.Horizontal, Spacing: 10}))
	fixed := r.spawn(row, arche.With(ui.Box{}), arche.With(ui.Slot{Size: 100}))
	fitted := r.spawn(row, at(0, 0, 70, 0), arche.With(ui.Slot{}))
	one := r.spawn(row, arche.With(ui.Box{}))
	two := r.spawn(row, arche.With(ui.Box{}), arche.With(ui.Slot{Weight: 2}))
	r.frame()
	r.wantRect(fixed, 0, 0, 100, 40)
	r.wantRect(fitted, 110, 0, 70, 40)
	r.wantRect(one, 190, 0, 100, 40)
	r.wantRect(two, 300, 0, 200, 40)

	r.Add(row, at(0, 0, 40, 150), arche.With(ui.Panel{Layout: ui.Vertical}))
	r.frame()
	r.wantRect(fitted, 0, 100, 40, 32) // as high as a button
	r.wantRect(two, 0, 138, 40, 12)
}

func TestFirstRowOfAGridSetsItsColumns(t *testing.T) {
	r := newRig(t)
	grid := r.spawn(screen, at(0, 0, 300, 100), arche.With(ui.Panel{Layout: ui.Grid, Columns: 2}))
	r.spawn(grid, arche.With(ui.Box{}), arche.With(ui.Slot{Size: 50}))
	r.spawn(grid, arche.With(ui.Box{}))
	r.spawn(grid, arche.With(ui.Box{}))
	last := r.spawn(grid, arche.With(ui.Box{}))
	r.frame()
	r.wantRect(last, 50, 50, 250, 50)
}

// list shows rows 40 high in a list in the middle of the view.
func (r *rig) list(rows int) (list, last arche.Entity) {
	list = r.spawn(screen, arche.With(ui.Box{Width: 200, Anchor: geom.Vec2{X: 0.5, Y: 0.5}}),
		arche.With(ui.Panel{Layout: ui.Vertical, Padding: 20}), arche.With(ui.Scroll{}))
	for range rows {
		last = r.spawn(list, at(0, 0, 0, 40), arche.With(ui.Button{}))
	}
	r.frame()
	return list, last
}

func TestShortListShrinksRoundItsRows(t *testing.T) {
	r := newRig(t)
	list, last := r.list(3)
	r.wantRect(list, 300, 220, 200, 160)
	r.wantRect(last, 320, 320, 160, 40)
}

func TestLongListScrollsByWheelAndBarAndStaysInRange(t *testing.T) {
	r := newRig(t)
	list, last := r.list(30)
	r.wantRect(list, 300, 0, 200, 600)
	r.latch.Scroll(0, -2)
	r.mouse(400, 300)
	r.frame()
	r.wantRect(last, 320, 1180-96, 160, 40)

	r.mouse(494, 200, down)
	r.mouse(100, 900)
	r.mouse(100, 900, up)
	r.wantRect(last, 320, 540, 160, 40)

	r.latch.Scroll(0, 100)
	r.mouse(100, 300) // beside the list
	r.frame()
	r.wantRect(last, 320, 540, 160, 40)

	r.Despawn(last)
	r.frame()
	if got := get[ui.Scroll](r, list).Offset; got != 600 {
		t.Errorf("with a row fewer the offset is %v, want 600", got)
	}
	r.wantState(list, "")
	r.tap(input.KeyDown) // it is no menu
	if got := get[ui.Scroll](r, list).Offset; got != 600 {
		t.Errorf("a key scrolled it to %v", got)
	}
}
