package ui_test

import (
	"fmt"
	"slices"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu/ui"
	"example.com/throng/sim/input"
)

// controls shows a menu that rebinds "jump" and "fire", and returns the count of its handler's calls.
func (r *rig) controls() (calls *int) {
	game := arche.Resource[input.Bindings](r.World)
	game.Bind("jump", input.KeySpace, input.PadA)
	game.Bind("fire", input.KeyF, input.PadX)
	name, calls := r.handler("rebound")
	r.menu(column, arche.With(ui.Binding{Action: "jump", Handler: name}), arche.With(ui.Binding{Action: "fire", Handler: name}))
	return calls
}

func (r *rig) wantButtons(want string) {
	r.t.Helper()
	game := arche.Resource[input.Bindings](r.World)
	got := fmt.Sprintf("%v %v", slices.Collect(r.latch.Buttons(game, 0, "jump")), slices.Collect(r.latch.Buttons(game, 0, "fire")))
	if got != want {
		r.t.Errorf("the buttons are %s, want %s", got, want)
	}
}

func TestPressReplacesTheButtonsOfItsOwnDeviceAndSwapsWithAClash(t *testing.T) {
	r := newRig(t)
	calls := r.controls()
	r.tap(input.KeyEnter, input.KeyDown)
	r.wantButtons("[Down PadA] [F PadX]")
	r.tap(input.PadA, input.PadX)
	r.wantButtons("[Down PadX] [F PadA]")
	r.mouse(200, 200, down, up)
	r.mouse(200, 200, down)
	r.mouse(200, 200, up)
	r.tap(input.KeyG)
	r.wantButtons("[Down PadX] [MouseLeft PadA]")
	r.wantCalls(calls, 3)
}

func TestRebindingGivesUpOnEscapeAndAfterAWhile(t *testing.T) {
	r := newRig(t)
	calls := r.controls()
	r.tap(input.KeyEnter, input.KeyEscape, input.KeyG, input.PadA)
	for range 6 {
		r.Frame(1, 0)
	}
	r.tap(input.KeyG)
	r.wantButtons("[Space PadA] [F PadX]")
	r.wantCalls(calls, 0)
}

func TestButtonsAreNamedAsThePlayersLayoutHasThem(t *testing.T) {
	latch := input.Latch{Desktop: &host{layout: map[input.Button]string{input.KeyW: "z", input.KeyNumpad1: "1"}}}
	for b, want := range map[input.Button]string{
		input.KeyW: "Z", input.KeyLeftShift: "Left Shift", input.KeyNumpad1: "Numpad 1", input.KeyF13: "F13", input.PadA: "Pad A",
	} {
		if got := latch.ButtonName(b); got != want {
			t.Errorf("%v is shown as %q, want %q", b, got, want)
		}
	}
}
