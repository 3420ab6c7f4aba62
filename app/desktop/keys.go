//go:build cgo

package desktop

import (
	"github.com/go-gl/glfw/v3.3/glfw"

	"example.com/throng/sim/input"
)

// keyTable returns the button for each of GLFW's keys, and for the one that it doesn't know.
func keyTable() map[glfw.Key]input.Button {
	keys := map[glfw.Key]input.Button{
		glfw.KeyKPDecimal:    input.KeyNumpadDecimal,
		glfw.KeyKPDivide:     input.KeyNumpadDivide,
		glfw.KeyKPMultiply:   input.KeyNumpadMultiply,
		glfw.KeyKPSubtract:   input.KeyNumpadMinus,
		glfw.KeyKPAdd:        input.KeyNumpadPlus,
		glfw.KeyKPEnter:      input.KeyNumpadEnter,
		glfw.KeyKPEqual:      input.KeyNumpadEqual,
		glfw.KeyWorld1:       input.KeyWorld1,
		glfw.KeyWorld2:       input.KeyWorld2,
		glfw.KeyUnknown:      input.KeyOther,
		glfw.KeyLeft:         input.KeyLeft,
		glfw.KeyRight:        input.KeyRight,
		glfw.KeyUp:           input.KeyUp,
		glfw.KeyDown:         input.KeyDown,
		glfw.KeySpace:        input.KeySpace,
		glfw.KeyEnter:        input.KeyEnter,
		glfw.KeyEscape:       input.KeyEscape,
		glfw.KeyTab:          input.KeyTab,
		glfw.KeyBackspace:    input.KeyBackspace,
		glfw.KeyInsert:       input.KeyInsert,
		glfw.KeyDelete:       input.KeyDelete,
		glfw.KeyHome:         input.KeyHome,
		glfw.KeyEnd:          input.KeyEnd,
		glfw.KeyPageUp:       input.KeyPageUp,
		glfw.KeyPageDown:     input.KeyPageDown,
		glfw.KeyMinus:        input.KeyMinus,
		glfw.KeyEqual:        input.KeyEqual,
		glfw.KeyLeftBracket:  input.KeyLeftBracket,
		glfw.KeyRightBracket: input.KeyRightBracket,
		glfw.KeyBackslash:    input.KeyBackslash,
		glfw.KeySemicolon:    input.KeySemicolon,
		glfw.KeyApostrophe:   input.KeyApostrophe,
		glfw.KeyGraveAccent:  input.KeyGrave,
		glfw.KeyComma:        input.KeyComma,
		glfw.KeyPeriod:       input.KeyPeriod,
		glfw.KeySlash:        input.KeySlash,
		glfw.KeyLeftShift:    input.KeyLeftShift,
		glfw.KeyRightShift:   input.KeyRightShift,
		glfw.KeyLeftControl:  input.KeyLeftControl,
		glfw.KeyRightControl: input.KeyRightControl,
		glfw.KeyLeftAlt:      input.KeyLeftAlt,
		glfw.KeyRightAlt:     input.KeyRightAlt,
		glfw.KeyLeftSuper:    input.KeyLeftSuper,
		glfw.KeyRightSuper:   input.KeyRightSuper,
		glfw.KeyCapsLock:     input.KeyCapsLock,
		glfw.KeyNumLock:      input.KeyNumLock,
		glfw.KeyScrollLock:   input.KeyScrollLock,
		glfw.KeyPrintScreen:  input.KeyPrintScreen,
		glfw.KeyPause:        input.KeyPause,
		glfw.KeyMenu:         input.KeyMenu,
	}
	run := func(first, last glfw.Key, button input.Button) {
		for key := first; key <= last; key++ {
			keys[key] = button + input.Button(key-first)
		}
	}
	run(glfw.KeyA, glfw.KeyZ, input.KeyA)
	run(glfw.Key0, glfw.Key9, input.Key0)
	run(glfw.KeyF1, glfw.KeyF12, input.KeyF1)
	run(glfw.KeyF13, glfw.KeyF25, input.KeyF13)
	run(glfw.KeyKP0, glfw.KeyKP9, input.KeyNumpad0)
	return keys
}

// KeyName returns what the user's layout prints on a key, or "" if that is no character.
func (w *Window) KeyName(button input.Button) (name string) {
	if button == input.KeyOther || button >= input.KeyNumpad0 && button <= input.KeyNumpadEnter || button == input.KeyNumpadEqual {
		return "" // a keypad's 1 would pass for the other one
	}
	for key, b := range w.keys {
		if b == button && w.native != nil && glfw.GetKeyScancode(key) > 0 { // GLFW panics at a key that this keyboard lacks
			name = glfw.GetKeyName(key, 0)
		}
	}
	return name
}
