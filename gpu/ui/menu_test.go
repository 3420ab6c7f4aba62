package ui_test

import (
	"math/rand/v2"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/ui"
	"example.com/throng/internal/memtest"
	"example.com/throng/sim/input"
)

// tap presses and releases each button in a frame of its own, and runs a tick after each.
func (r *rig) tap(buttons ...input.Button) {
	for _, b := range buttons {
		r.latch.Set(b, down)
		r.latch.Set(b, up)
		r.frame()
		r.Step()
	}
	r.frame()
}

// menu shows a menu of the given layout with a widget for each value, and returns them.
func (r *rig) menu(panel ui.Panel, widgets ...arche.Value) (menu arche.Entity, spawned []arche.Entity) {
	menu = r.spawn(screen, at(0, 0, 400, 300), arche.With(panel), arche.With(ui.Menu{}))
	for _, widget := range widgets {
		spawned = append(spawned, r.spawn(menu, widget))
	}
	r.frame()
	return menu, spawned
}

func buttons(n int) (values []arche.Value) {
	for range n {
		values = append(values, arche.With(ui.Button{}))
	}
	return values
}

var column = ui.Panel{Layout: ui.Vertical}

func (r *rig) wantFocus(widgets []arche.Entity, want int) {
	r.t.Helper()
	for i, e := range widgets {
		if r.box(e).Focused() != (i == want) {
			r.t.Fatalf("widget %d: focused = %v, but the focus should be on %d", i, i != want, want)
		}
	}
}

func TestFocusWalksAGridAsItsRowsAndColumnsSay(t *testing.T) {
	const columns, rows = 4, 9
	for _, scrolling := range []bool{false, true} {
		r := newRig(t)
		menu, cells := r.menu(ui.Panel{Layout: ui.Grid, Columns: columns, Spacing: 4}, buttons(columns*rows)...)
		if scrolling {
			r.Add(menu, arche.With(ui.Scroll{}), at(0, 0, 400, 100))
		}
		moves := []struct {
			button input.Button
			x, y   int
		}{
			{input.KeyLeft, -1, 0}, {input.KeyRight, 1, 0}, {input.KeyUp, 0, -1}, {input.KeyDown, 0, 1},
			{input.PadLeft, -1, 0}, {input.PadDown, 0, 1}, {input.PadLeftStickUp, 0, -1}, {input.PadLeftStickRight, 1, 0},
		}
		random, x, y := rand.New(rand.NewPCG(1, 2)), 0, 0
		for range 200 {
			move := moves[random.IntN(len(moves))]
			r.tap(move.button)
			x, y = (x+move.x+columns)%columns, (y+move.y+rows)%rows
			r.wantFocus(cells, y*columns+x)
			if cell, frame := r.box(cells[y*columns+x]).Rect(), r.box(menu).Rect(); cell.Y < -0.01 || cell.Y+cell.Height > frame.Height+0.01 {
				t.Fatalf("the focus is at %v, outside %v", cell, frame)
			}
		}
	}
}

func TestFocusPassesOverWhatCannotBeWorkedAndTabGoesInReadingOrder(t *testing.T) {
	r := newRig(t)
	_, w := r.menu(column, arche.With(ui.Label{Text: "title"}), arche.With(ui.Button{}), arche.With(ui.Button{Disabled: true}),
		arche.With(ui.Checkbox{}), arche.With(ui.Slider{}))
	r.wantFocus(w, 1)
	r.tap(input.KeyDown)
	r.wantFocus(w, 3)
	r.tap(input.KeyTab, input.KeyTab)
	r.wantFocus(w, 1)
	r.latch.Set(input.KeyLeftShift, down)
	r.tap(input.KeyTab)
	r.wantFocus(w, 4)
	r.Despawn(w[4])
	r.frame()
	r.wantFocus(w[:4], 1)
}

func TestFocusGoesThroughAllOfAListBeforeWhatLiesBelowIt(t *testing.T) {
	r := newRig(t)
	menu, w := r.menu(column, arche.With(ui.Scroll{}), arche.With(ui.Button{}))
	var order []arche.Entity
	for range 20 {
		order = append(order, r.spawn(w[0], arche.With(ui.Button{})))
	}
	order = append(order, w[1])
	ui.Focus(r.World, order[0])
	r.frame()
	for i := range 2 * len(order) {
		r.wantFocus(order, i%len(order))
		r.tap(input.KeyDown)
	}
	r.tap(input.KeyUp, input.KeyUp)
	r.wantFocus(order, 19)
	r.wantRect(menu, 0, 0, 400, 300)
}

func TestHeldDirectionRepeats(t *testing.T) {
	r := newRig(t)
	_, w := r.menu(column, buttons(10)...)
	for frame := range 32 {
		r.latch.Set(input.PadDown, down)
		r.frame()
		if frame == 20 {
			r.wantFocus(w, 1)
		}
	}
	r.wantFocus(w, 3)
}

func TestKeysWorkEachKindOfWidget(t *testing.T) {
	r := newRig(t)
	name, calls := r.handler("any")
	_, w := r.menu(column, arche.With(ui.Button{Handler: name}), arche.With(ui.Checkbox{Handler: name}),
		arche.With(ui.Slider{Min: 0, Max: 100, Step: 10, Value: 80, Handler: name}),
		arche.With(ui.Choice{Options: []string{"a", "b", "c"}, Handler: name}))
	r.tap(input.KeyEnter, input.KeyDown, input.PadA, input.KeyDown, input.KeyRight, input.KeyRight, input.KeyRight, input.PadLeft)
	r.tap(input.KeyDown, input.KeyLeft, input.KeyLeft)
	r.wantCalls(calls, 8)
	if c, s, o := get[ui.Checkbox](r, w[1]), get[ui.Slider](r, w[2]), get[ui.Choice](r, w[3]); !c.Checked || s.Value != 90 || o.Selected != 1 {
		t.Errorf("checked %v, value %v, selected %d", c.Checked, s.Value, o.Selected)
	}
}

func TestSliderKeepsStepsThatComeFasterThanTicks(t *testing.T) {
	r := newRig(t)
	_, w := r.menu(column, arche.With(ui.Slider{}))
	for range 5 {
		r.latch.Set(input.KeyRight, down)
		r.latch.Set(input.KeyRight, up)
		r.frame()
	}
	r.Step()
	if got := get[ui.Slider](r, w[0]).Value; got != 0.25 {
		t.Errorf("five twentieths made %v", got)
	}
}

func TestClickStepsAChoiceTowardsItsArrow(t *testing.T) {
	r := newRig(t)
	e := r.spawn(screen, at(0, 0, 300, 30), arche.With(ui.Choice{Options: []string{"a", "b", "c"}}))
	for _, c := range []struct {
		x    float32
		want int
	}{{10, 2}, {290, 0}, {150, 1}} {
		r.mouse(c.x, 15, down, up)
		r.Step()
		if got := get[ui.Choice](r, e).Selected; got != c.want {
			t.Errorf("a click at %v selected %d, want %d", c.x, got, c.want)
		}
	}
}

func TestTopmostMenuHasTheKeysAndTheOneBelowKeepsItsPlace(t *testing.T) {
	r := newRig(t)
	_, below := r.menu(column, buttons(3)...)
	r.tap(input.KeyDown)
	back, calls := r.handler("back")
	dialog, above := r.menu(column, buttons(3)...)
	r.Add(dialog, arche.With(ui.Menu{Back: back}), arche.With(gpu.Order{Layer: 5}))
	r.tap(input.KeyUp, input.KeyEscape, input.PadB)
	r.wantFocus(above, 2)
	r.wantFocus(below, -1)
	r.wantCalls(calls, 2)
	r.Despawn(dialog)
	r.frame()
	r.wantFocus(below, 1)
}

func TestPressThatOpensAMenuDoesNotCloseIt(t *testing.T) {
	r := newRig(t)
	back, calls := r.handler("back")
	r.latch.Set(input.KeyEscape, down)
	r.Step()
	r.spawn(screen, arche.With(ui.Menu{Back: back}))
	r.frame()
	r.Step()
	r.wantCalls(calls, 0)
}

func TestTicksGetKeysOnlyWhileNoMenuIsShown(t *testing.T) {
	r := newRig(t)
	name, calls := r.handler("play")
	state := arche.Resource[input.State](r.World)
	menu, _ := r.menu(column, arche.With(ui.Button{Handler: name}))
	r.tap(input.KeySpace)
	if state.Pressed(input.KeySpace) {
		t.Error("the menu's Space reached the game")
	}
	r.Remove(menu, arche.TypeOf[ui.Menu]())
	r.frame()
	r.tap(input.KeySpace)
	if !state.Pressed(input.KeySpace) {
		t.Error("Space did not reach the game")
	}
	r.wantCalls(calls, 1)
}

func TestFocusFollowsAPointerThatMoves(t *testing.T) {
	r := newRig(t)
	_, w := r.menu(column, buttons(3)...)
	for range 60 {
		r.frame()
	}
	r.mouse(50, 250)
	r.wantFocus(w, 2)
	r.tap(input.KeyUp)
	r.wantFocus(w, 1)

	r.backend.Width = 1920 // going fullscreen moves the window under the mouse
	r.frame()
	r.mouse(50, 50)
	r.wantFocus(w, 1)
}

func TestFocusOnTheFirstWidgetBringsTheHeadingBack(t *testing.T) {
	r := newRig(t)
	menu, w := r.menu(column, append([]arche.Value{arche.With(ui.Label{Text: "title"})}, buttons(30)...)...)
	r.Add(menu, arche.With(ui.Scroll{}))
	r.tap(input.KeyUp, input.KeyDown)
	if y := r.box(w[0]).Rect().Y; y != 0 {
		t.Errorf("the heading is at %v", y)
	}
}

func TestShownMenuAllocatesNothing(t *testing.T) {
	r := newRig(t)
	arche.Resource[input.Bindings](r.World).Bind("jump", input.KeySpace, input.PadA)
	menu, w := r.menu(column, arche.With(ui.TextField{Text: "name"}), arche.With(ui.Binding{Action: "jump"}),
		arche.With(ui.Choice{Options: []string{"a"}}), arche.With(ui.Slider{}))
	r.Add(menu, arche.With(ui.Scroll{}))
	r.Add(w[3], arche.With(ui.Slot{Size: 500}))
	r.tap(input.KeyEnter)
	memtest.None(t, func() {
		r.Step()
		r.frame()
	})
}
