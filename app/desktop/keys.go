//go:build cgo

package desktop

import (
	"github.com/go-gl/glfw/v3.3/glfw"

	"example.com/throng/sim/input"
)

// keyTable returns the button for each of GLFW's keys, or zero where there is none.
func keyTable() map[glfw.Key]input.Button {
	keys := map[glfw.Key]input.Button{
		glfw.KeyKPDecimal:    input.KeyNumpadDecimal,
		glfw.KeyKPDivide:     input.KeyNumpadDivide,
		glfw.KeyKPMultiply:   input.KeyNumpadMultiply,
		glfw.KeyKPSubtract:   input.KeyNumpadMinus,
		glfw.KeyKPAdd:        input.KeyNumpadPlus,
		glfw.KeyKPEnter:      input.KeyNumpadEnter,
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
	run(glfw.KeyKP0, glfw.KeyKP9, input.KeyNumpad0)
	return keys
}
