//go:build cgo

package desktop

import (
	"math"

	"github.com/go-gl/glfw/v3.3/glfw"

	"example.com/throng/sim/input"
)

// deadZone is how far a stick or trigger may be from its rest and still count as resting.
const deadZone = 0.15

// followInput latches from callbacks, because polling misses a tap that is over within one frame.
func (w *Window) followInput() {
	keys := keyTable()
	w.native.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, _ glfw.ModifierKey) {
		w.latch.Set(keys[key], depth(action))
	})
	w.native.SetMouseButtonCallback(func(_ *glfw.Window, b glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
		if b <= glfw.MouseButton5 {
			w.latch.Set(input.MouseLeft+input.Button(b), depth(action))
		}
	})
	w.native.SetCharCallback(func(_ *glfw.Window, r rune) { w.latch.Type(r) })
	w.native.SetScrollCallback(func(_ *glfw.Window, x, y float64) { w.latch.Scroll(float32(x), float32(y)) })
	w.native.SetFocusCallback(func(_ *glfw.Window, focused bool) { w.focused = focused })
}

func depth(action glfw.Action) float32 {
	if action == glfw.Release {
		return 0
	}
	return 1
}

// firstGamepad returns the state of the first gamepad, or one at rest if none is plugged in.
func firstGamepad() glfw.GamepadState {
	for stick := glfw.Joystick1; stick <= glfw.JoystickLast; stick++ {
		if !stick.IsGamepad() {
			continue
		}
		if state := stick.GetGamepadState(); state != nil {
			return *state
		}
	}
	return glfw.GamepadState{Axes: [6]float32{glfw.AxisLeftTrigger: -1, glfw.AxisRightTrigger: -1}}
}

func setGamepad(latch *input.Latch, pad glfw.GamepadState) {
	for i, action := range pad.Buttons {
		latch.Set(input.PadA+input.Button(i), depth(action))
	}
	setStick(latch, input.PadLeftStickLeft, pad.Axes[glfw.AxisLeftX], pad.Axes[glfw.AxisLeftY])
	setStick(latch, input.PadRightStickLeft, pad.Axes[glfw.AxisRightX], pad.Axes[glfw.AxisRightY])
	latch.Set(input.PadLeftTrigger, pastDeadZone((pad.Axes[glfw.AxisLeftTrigger]+1)/2))
	latch.Set(input.PadRightTrigger, pastDeadZone((pad.Axes[glfw.AxisRightTrigger]+1)/2))
}

// setStick sets a stick's four directions. The dead zone is round, so that it doesn't bend the aim.
func setStick(latch *input.Latch, left input.Button, x, y float32) {
	length := float32(math.Hypot(float64(x), float64(y)))
	gain := pastDeadZone(length) / max(length, deadZone)
	for i, value := range [...]float32{-x, x, -y, y} {
		latch.Set(left+input.Button(i), value*gain)
	}
}

func pastDeadZone(travel float32) float32 { return min(max(travel-deadZone, 0)/(1-deadZone), 1) }
