//go:build cgo

package desktop

/*
typedef struct { unsigned char buttons[15]; float axes[6]; } GLFWgamepadstate;
int glfwGetGamepadState(int jid, GLFWgamepadstate *state);

// The binding's own function allocates at each call, and a result by value does not.
typedef struct { int found; GLFWgamepadstate state; } reading;
static reading readGamepad(int jid) {
	reading r;
	r.found = glfwGetGamepadState(jid, &r.state);
	return r;
}
*/
import "C"

import (
	"fmt"
	"math"

	"github.com/go-gl/glfw/v3.3/glfw"

	"example.com/throng/sim/input"
)

// deadZone is how far a stick or trigger may be from its rest and still count as resting.
const deadZone = 0.15

func (w *Window) followGamepads() {
	for stick := glfw.Joystick1; stick <= glfw.JoystickLast; stick++ {
		if stick.Present() {
			w.plugged = append(w.plugged, stick)
		}
	}
	glfw.SetJoystickCallback(func(stick glfw.Joystick, event glfw.PeripheralEvent) {
		if event == glfw.Connected {
			w.plugged = append(w.plugged, stick)
		}
	})
}

// greetGamepads names each newly plugged pad that will do nothing, and says what would make it work.
func (w *Window) greetGamepads() {
	for _, err := range w.faults {
		w.warn(err)
	}
	for _, stick := range w.plugged {
		if stick.Present() && !stick.IsGamepad() {
			w.warn(fmt.Errorf("desktop: the gamepad %q (%s) is not known, so it is ignored; put a mapping for it in %s or %s",
				stick.GetName(), stick.GetGUID(), mappingsVariable, mappingsFile))
		}
	}
	w.faults, w.plugged = nil, nil
}

// firstGamepad returns the state of the first gamepad, or one at rest if none is plugged in.
func firstGamepad() (pad glfw.GamepadState) {
	for stick := glfw.Joystick1; stick <= glfw.JoystickLast; stick++ {
		reading := C.readGamepad(C.int(stick))
		if reading.found == 0 {
			continue
		}
		for i, action := range reading.state.buttons {
			pad.Buttons[i] = glfw.Action(action)
		}
		for i, value := range reading.state.axes {
			pad.Axes[i] = float32(value)
		}
		return pad
	}
	pad.Axes[glfw.AxisLeftTrigger], pad.Axes[glfw.AxisRightTrigger] = -1, -1
	return pad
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
