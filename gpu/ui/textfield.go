package ui

import (
	"slices"
	"strings"
	"unicode"

	"example.com/throng/arche"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

// A TextField takes one line of typing, with selection and the clipboard. A click or Enter begins, and
// Escape gives up. Enter, or leaving with a change, sets Text and calls the handler. On a gamepad, up
// and down choose the letter before the caret, right adds one and X deletes one.
type TextField struct {
	Text     string // shown as it is: braces are braces
	Limit    int    // the most code points that can be typed; 0 or more than 1,000 means 1,000
	Handler  arche.Name
	Disabled bool
}

// Companions implements [arche.Accompanied].
func (TextField) Companions() []arche.Type { return needsBox() }

// A finished text reaches the tick as widget events, so that recordings hold it: textStart, each code
// point, and textEnd. maxFieldLength lets those fit the events that a latch keeps.
const (
	textStart      = -1
	textEnd        = -2
	maxFieldLength = 1000
)

// spell takes the next of those events, and reports whether it has completed the text.
func (f *TextField) spell(spelt *[]rune, value float32) bool {
	switch value {
	case textStart:
		*spelt = (*spelt)[:0]
	case textEnd:
		f.Text = string(*spelt)
	default:
		*spelt = append(*spelt, rune(clamp(value, 0, unicode.MaxRune)))
	}
	return value == textEnd
}

func (k *keys) beginEditing(n *node) {
	limit := n.limit
	if limit <= 0 || limit > maxFieldLength {
		limit = maxFieldLength
	}
	k.editor = editor{field: n.entity, limit: maxFieldLength}
	k.editor.insert(n.text)
	k.editor.limit, k.editor.anchor, k.editor.original = limit, 0, k.editor.text
	k.setDetail(n, k.editor.text)
}

// finishEditing sends the text to the tick if it has changed, or if the player has confirmed it.
func (k *keys) finishEditing(confirm bool) {
	e := &k.editor
	n := k.tree.find(e.field)
	e.field = arche.Entity{}
	if n == nil || !confirm && e.text == e.original {
		return
	}
	k.send(n, textStart)
	for _, r := range e.text {
		k.send(n, float32(r))
	}
	k.send(n, textEnd)
	e.sent = n.entity
}

// edit applies this frame's input to the field, and reports whether the player is moving on from it.
func (k *keys) edit(step geom.Vec2, dt float32) (leaving bool) {
	e, in := &k.editor, k.in
	n := k.tree.find(e.field)
	if n == nil || pressedAny(in, input.KeyEscape, input.PadB) {
		e.field = arche.Entity{}
		return false
	}
	e.idle += dt
	k.setDetail(n, e.text)
	shaped, fromPad := &n.detail.Text, onPad(k.steering.button)
	switch {
	case k.shortcut():
	case in.Repeated(input.KeyBackspace) || in.Pressed(input.PadX):
		e.erase(shaped.PreviousOffset(e.caret))
	case in.Repeated(input.KeyDelete):
		e.erase(shaped.NextOffset(e.caret))
	case in.Pressed(input.KeyHome):
		e.moveTo(0, shifted(in))
	case in.Pressed(input.KeyEnd):
		e.moveTo(len(e.text), shifted(in))
	case in.Repeated(input.KeyLeft) || fromPad && step.X < 0:
		e.step(shaped.PreviousOffset(e.caret), min(e.caret, e.anchor), shifted(in))
	case fromPad && step.X > 0 && e.caret == len(e.text):
		e.moveTo(e.caret, false)
		e.insert(padLetters[:1])
	case in.Repeated(input.KeyRight) || fromPad && step.X > 0:
		e.step(shaped.NextOffset(e.caret), max(e.caret, e.anchor), shifted(in))
	case fromPad && step.Y != 0:
		e.spin(shaped.PreviousOffset(e.caret), -int(step.Y))
	}
	if len(in.Text) > 0 {
		e.insert(string(in.Text))
	}
	leaving = in.Pressed(input.KeyTab) || !fromPad && step.Y != 0
	if leaving || confirmed(in) {
		k.finishEditing(confirmed(in))
	}
	return leaving
}

// shortcut selects all, copies, cuts or pastes, and reports whether the player asked for any of those.
func (k *keys) shortcut() bool {
	in, e, desktop := k.in, &k.editor, k.latch.Desktop
	command := modified(in, input.KeyLeftControl, input.KeyRightControl) || modified(in, input.KeyLeftSuper, input.KeyRightSuper)
	if !command || modified(in, input.KeyLeftAlt, input.KeyRightAlt) { // Windows reports AltGr as both
		return false
	}
	switch letter := k.letterPressed(); {
	case letter == 'a':
		e.anchor, e.caret = 0, len(e.text)
	case desktop == nil:
		return false
	case letter == 'v':
		e.insert(desktop.Clipboard())
	case (letter == 'c' || letter == 'x') && e.caret != e.anchor:
		desktop.SetClipboard(e.selected())
		if letter == 'x' {
			e.insert("")
		}
	default:
		return false
	}
	return true
}

// letterPressed returns the Latin letter on the key that was pressed, or 0. On a layout with another
// alphabet, shortcuts stay where they are on a US keyboard.
func (k *keys) letterPressed() byte {
	for key := range input.MouseLeft {
		if !k.in.Repeated(key) {
			continue
		}
		if name := strings.ToLower(k.latch.ButtonName(key)); len(name) == 1 && unicode.IsLetter(rune(name[0])) {
			return name[0]
		}
		if input.KeyA <= key && key <= input.KeyZ {
			return 'a' + byte(key-input.KeyA)
		}
	}
	return 0
}

// pointAt puts the caret under a press, or drags a selection from there.
func (k *keys) pointAt(n *node, pressed bool) {
	e := &k.editor
	if pressed && e.field != n.entity {
		k.beginEditing(n)
	}
	if e.field != n.entity {
		return
	}
	k.setDetail(n, e.text)
	offsetAt := func(pointer geom.Vec2) int {
		return n.detail.OffsetAt(n.space.locate(k.view, pointer).X-n.textWindow().X+e.shift, 0)
	}
	if pressed {
		e.moveTo(offsetAt(k.in.PressedAt()), false)
	}
	e.moveTo(offsetAt(k.in.Pointer), true)
}

func (k *keys) showField(n *node) {
	e := &k.editor
	if e.sent == n.entity && !k.waiting(n) {
		e.sent = arche.Entity{}
	}
	if e.field != n.entity && e.sent != n.entity {
		k.setDetail(n, n.text)
		return
	}
	k.setDetail(n, e.text) // until a tick has set Text, or the old one would flash up
	if e.field != n.entity {
		return
	}
	const blink = 1.1 // seconds from on to on
	caret, width := n.detail.Caret(e.caret).X, n.textWindow().Width
	e.shift = clamp(clamp(e.shift, caret-width, caret), min(caret, 0), max(n.detail.Width, caret, width)-width)
	n.active = true
	n.cursor = cursor{caret: e.caret, shift: e.shift, lit: int(2*e.idle/blink)%2 == 0}
	n.detail.selection = n.detail.Selection(n.detail.selection[:0], e.anchor, e.caret)
}

// waiting reports whether any of a widget's events have yet to reach a tick.
func (k *keys) waiting(n *node) bool {
	its := func(event input.WidgetEvent) bool { return event.Widget == n.entity }
	return slices.ContainsFunc(k.in.Widgets, its) || slices.ContainsFunc(k.own.Tick.Widgets, its)
}

// A cursor is what painting needs to know of the field that is being edited.
type cursor struct {
	caret int
	shift float32
	lit   bool
}
