package ui_test

import (
	"strings"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu/ui"
	"example.com/throng/sim/input"
)

// host is a clipboard, and a keyboard layout that differs from the US one.
type host struct {
	clipboard string
	layout    map[input.Button]string
}

func (h *host) Clipboard() string               { return h.clipboard }
func (h *host) SetClipboard(text string)        { h.clipboard = text }
func (h *host) KeyName(key input.Button) string { return h.layout[key] }

func (r *rig) typeIn(text string) {
	for _, c := range text {
		r.latch.Type(c)
	}
	r.frame()
}

func (r *rig) chord(modifier input.Button, keys ...input.Button) {
	r.latch.Set(modifier, down)
	r.tap(keys...)
	r.latch.Set(modifier, up)
	r.frame()
}

// editing returns a field that has begun to take typing, with all its text selected.
func (r *rig) editing(field ui.TextField) arche.Entity {
	_, w := r.menu(column, arche.With(field), arche.With(ui.Button{}))
	r.tap(input.KeyEnter)
	return w[0]
}

func (r *rig) wantText(field arche.Entity, want string) {
	r.t.Helper()
	if got := get[ui.TextField](r, field).Text; got != want {
		r.t.Errorf("the text is %.80q, want %.80q", got, want)
	}
}

func TestFieldTakesTypingAndCallsItsHandlerOnEnter(t *testing.T) {
	r := newRig(t)
	name, calls := r.handler("named")
	e := r.editing(ui.TextField{Text: "old", Handler: name})
	r.typeIn("Zoë {} 雨😀")
	r.Step()
	r.wantText(e, "old")
	r.tap(input.KeyEnter)
	r.wantText(e, "Zoë {} 雨😀")
	r.wantCalls(calls, 1)

	r.typeIn("typing begins too")
	r.tap(input.KeyEscape)
	r.wantText(e, "Zoë {} 雨😀")
	r.typeIn("left")
	r.tap(input.KeyDown)
	r.wantText(e, "left")
	r.wantFocus([]arche.Entity{e}, -1)
	r.wantCalls(calls, 2)
}

func TestEditingKeysRepeatAndTakeALetterWithItsAccent(t *testing.T) {
	r := newRig(t)
	e := r.editing(ui.TextField{Text: "abcde\u0301f"})
	r.tap(input.KeyEnd)
	r.latch.Set(input.KeyBackspace, down)
	for range 3 {
		r.frame()
		r.frame()
		r.latch.Repeat(input.KeyBackspace)
	}
	r.latch.Set(input.KeyBackspace, up)
	r.tap(input.KeyHome, input.KeyRight, input.KeyDelete, input.KeyEnter)
	r.wantText(e, "ac")
}

func TestSelectionIsCutAndPastedWithTheLayoutsOwnShortcuts(t *testing.T) {
	r := newRig(t)
	french := &host{layout: map[input.Button]string{input.KeyQ: "a", input.KeyA: "q"}}
	r.latch.Desktop = french
	e := r.editing(ui.TextField{Text: "one two"})
	r.tap(input.KeyRight)
	r.chord(input.KeyLeftShift, input.KeyLeft, input.KeyLeft, input.KeyLeft)
	r.chord(input.KeyLeftControl, input.KeyX)
	r.tap(input.KeyHome)
	r.chord(input.KeyRightControl, input.KeyV, input.KeyQ, input.KeyC)
	r.tap(input.KeyEnter)
	r.wantText(e, "twoone ")
	if french.clipboard != "twoone " {
		t.Errorf("the clipboard holds %q", french.clipboard)
	}
}

func TestPasteIsMadeOneLineAndCutToTheLimit(t *testing.T) {
	for _, c := range []struct {
		limit        int
		pasted, want string
	}{
		{0, "a\r\nb\tc\x1b\x00\r\n", "a b c"},
		{3, "éèêë", "éèê"},
		{0, strings.Repeat("x", 1<<20), strings.Repeat("x", 1000)},
	} {
		r := newRig(t)
		r.latch.Desktop = &host{clipboard: c.pasted}
		e := r.editing(ui.TextField{Limit: c.limit})
		r.chord(input.KeyLeftControl, input.KeyV)
		r.tap(input.KeyEnter)
		r.wantText(e, c.want)
	}
}

func TestMouseSelectsInAFieldThatIsInNoMenu(t *testing.T) {
	r := newRig(t)
	e := r.spawn(screen, at(0, 0, 300, 30), arche.With(ui.TextField{Text: "abc"}))
	r.mouse(250, 15, down, up)
	r.typeIn("d")
	r.typeIn("e")
	r.Step()
	if typed := arche.Resource[input.State](r.World).Text; len(typed) > 0 {
		t.Errorf("the game got %q", string(typed))
	}
	r.mouse(500, 500, down, up)
	r.Step()
	r.wantText(e, "abcde")

	r.mouse(250, 15, down)
	r.mouse(17, 15) // after the first letter
	r.mouse(17, 15, up)
	r.tap(input.KeyBackspace, input.KeyEnter)
	r.wantText(e, "a")
}

func TestGamepadSpellsAName(t *testing.T) {
	r := newRig(t)
	e := r.editing(ui.TextField{Text: "old"})
	r.tap(input.PadX, input.PadUp, input.PadUp, input.PadRight, input.PadRight, input.PadDown, input.PadRight, input.PadX, input.PadA)
	r.wantText(e, "BA-")
}

func TestTypedTextIsInTheRecordedInput(t *testing.T) {
	r := newRig(t)
	e := r.editing(ui.TextField{})
	r.typeIn("नमस्ते")
	r.latch.Set(input.KeyEnter, down)
	r.frame()
	var recording input.Recording
	recording.Append(&r.latch.Tick)

	replay := newRig(t)
	replay.menu(column, arche.With(ui.TextField{}))
	recording.Play().Next(&replay.latch.Tick)
	replay.Step()
	replay.wantText(e, "नमस्ते")
}

func TestLeavingAFieldUntouchedKeepsWhatTheGameHasPutThereSince(t *testing.T) {
	r := newRig(t)
	e := r.editing(ui.TextField{Text: "old"})
	arche.Edit[ui.TextField](r.World, e).Text = "new"
	r.tap(input.KeyTab)
	r.wantText(e, "new")
}
