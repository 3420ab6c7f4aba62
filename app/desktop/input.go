//go:build cgo

package desktop

import (
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"

	"example.com/throng/sim/input"
)

// followInput latches from callbacks, because polling misses a tap that is over within one frame.
func (w *Window) followInput() {
	w.keys = keyTable()
	w.native.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, _ glfw.ModifierKey) {
		// GLFW reports the repeats of a key that it doesn't know as presses.
		if button := w.keys[key]; action != glfw.Release && w.latch.Frame.Held(button) {
			w.latch.Repeat(button)
		} else {
			w.latch.Set(button, depth(action))
		}
	})
	w.native.SetMouseButtonCallback(func(_ *glfw.Window, b glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
		w.latch.Frame.Pointer = w.view.pointer() // it may have moved on by the end of the frame
		w.latch.Set(input.MouseLeft+input.Button(b), depth(action))
	})
	w.native.SetCharCallback(func(_ *glfw.Window, r rune) { w.latch.Type(r) })
	w.native.SetScrollCallback(func(_ *glfw.Window, x, y float64) { w.latch.Scroll(float32(x), float32(y)) })
	w.native.SetFocusCallback(func(_ *glfw.Window, focused bool) {
		if w.focused && !focused {
			w.latch.ReleaseAll() // the releases go to whichever window has the focus now
		}
		w.focused = focused
		w.rewired = true // no event tells of a new refresh rate, but the user had to leave to set one
	})
	w.native.SetCloseCallback(func(*glfw.Window) {
		w.latch.Set(input.CloseRequested, 1)
		w.latch.Set(input.CloseRequested, 0)
		w.native.SetShouldClose(!w.display.StayOpen)
	})
}

func depth(action glfw.Action) float32 {
	if action == glfw.Release {
		return 0
	}
	return 1
}

// Clipboard returns the text that was last copied in any program, or "".
func (w *Window) Clipboard() string {
	if w.native == nil || !w.clipboard.answers() {
		return ""
	}
	return strings.ToValidUTF8(glfw.GetClipboardString(), "\uFFFD")
}

// SetClipboard offers text to other programs.
func (w *Window) SetClipboard(text string) {
	if w.native != nil {
		glfw.SetClipboardString(cText(text))
		w.clipboard.noteOwn()
	}
}

// cText returns text that C reads to its end, and that every system takes for UTF-8.
func cText(text string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", ""), "\uFFFD")
}
