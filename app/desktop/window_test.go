//go:build cgo

package desktop

import (
	"runtime"
	"strings"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"example.com/throng/internal/memtest"
	"example.com/throng/internal/xvfb"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

var display xvfb.Display

func TestMain(m *testing.M) { display.Main(m) }

// desk is a 320×200 window, and the input that has reached it.
type desk struct {
	*Window
	input.Latch
	t  *testing.T
	id string
}

func openDesk(t *testing.T) *desk {
	d := &desk{t: t}
	display.Do(t, func() {
		var err error
		if d.Window, err = Open(Config{Title: t.Name(), Width: 320, Height: 200}); err != nil {
			t.Fatal(err)
		}
	})
	t.Cleanup(func() { display.Do(t, d.Close) })
	d.id = display.Window(t, t.Name())
	return d
}

// after runs xdotool, with WINDOW standing for the window's id, and polls until done.
func (d *desk) after(command string, done func() bool) {
	d.t.Helper()
	display.Xdotool(d.t, strings.Fields(strings.ReplaceAll(command, "WINDOW", d.id))...)
	display.Until(d.t, "the effect of "+command, func() bool { return d.Poll(&d.Latch) && done() })
}

func (d *desk) measures(width, height int) bool {
	w, h := d.Backend().Size()
	return w == width && h == height
}

func TestKeysTextMouseAndWheelReachTheLatch(t *testing.T) {
	d := openDesk(t)
	in := &d.Frame
	d.after("key w shift+7 F12 Left", func() bool { return in.Released(input.KeyLeft) })
	for _, b := range []input.Button{input.KeyW, input.KeyLeftShift, input.Key7, input.KeyF12} {
		if !in.Pressed(b) || in.Held(b) {
			t.Errorf("the tap on %v was missed", b)
		}
	}
	if got := string(in.Text); got != "w&" {
		t.Errorf("typed %q", got)
	}
	d.after("mousemove --window WINDOW 30 40 click 4 click 4 mousedown 3", func() bool { return in.Held(input.MouseRight) })
	if in.Pointer != (geom.Vec2{X: 30, Y: 40}) || in.Wheel != (geom.Vec2{Y: 2}) {
		t.Errorf("pointer at %v, wheel at %v", in.Pointer, in.Wheel)
	}
	d.after("mouseup 3", func() bool { return in.Released(input.MouseRight) })
}

func TestResizingReachesTheBackend(t *testing.T) {
	d := openDesk(t)
	d.after("windowsize WINDOW 500 300", func() bool { return d.measures(500, 300) })
}

func TestPointerIsInScreenUnitsOnAHiDPIScreen(t *testing.T) {
	display.Scale(t, 2)
	d := openDesk(t)
	d.after("mousemove --window WINDOW 600 100", func() bool { return d.Frame.Pointer == geom.Vec2{X: 300, Y: 50} })
	if !d.measures(320, 200) || d.view.pixelW != 640 {
		t.Errorf("the view is %+v", d.view)
	}
}

func TestPointerIsInScreenUnitsWhereTheSystemCountsPoints(t *testing.T) {
	v := view{windowW: 320, windowH: 200, pixelW: 640, pixelH: 400, scale: 2, cursorX: 300, cursorY: 50}
	if got := v.pointer(); got != (geom.Vec2{X: 300, Y: 50}) {
		t.Errorf("pointer at %v", got)
	}
}

func TestMinimizedWindowHasNoSize(t *testing.T) {
	for _, v := range []view{{pixelW: 640, pixelH: 400, scale: 1, minimized: true, cursorX: 5}, {cursorX: 5}} {
		if w, h := v.units(); w != 0 || h != 0 || v.pointer() != (geom.Vec2{}) {
			t.Errorf("%+v measures %d×%d, with the pointer at %v", v, w, h, v.pointer())
		}
	}
}

func TestPollingAllocatesNothing(t *testing.T) {
	d := openDesk(t)
	display.Do(t, func() {
		memtest.Steady(t, 50, func() { d.Poll(&d.Latch); d.Present() })
	})
}

func TestGamepadMapsToButtonsWithADeadZone(t *testing.T) {
	var l input.Latch
	pad := glfw.GamepadState{Axes: [6]float32{
		glfw.AxisLeftX: 0.1, glfw.AxisRightY: -1, glfw.AxisLeftTrigger: -1, glfw.AxisRightTrigger: 1,
	}}
	pad.Buttons[glfw.ButtonY], pad.Buttons[glfw.ButtonDpadLeft] = glfw.Press, glfw.Press
	setGamepad(&l, pad)
	want := map[input.Button]float32{input.PadY: 1, input.PadLeft: 1, input.PadRightStickUp: 1, input.PadRightTrigger: 1}
	for b := input.PadA; b <= input.PadRightStickDown; b++ {
		if got := l.Tick.Value(b); got != want[b] {
			t.Errorf("%v = %v, want %v", b, got, want[b])
		}
	}
}

func TestOpenFailsWithOneLineOfCauseAndAWayOut(t *testing.T) {
	display.Require(t)
	for _, c := range []struct {
		env, value string
		config     Config
		want       string
	}{
		{"DISPLAY", "", Config{}, "xvfb-run"},
		{"UNUSED", "", Config{Width: -1}, "1 to 16384"},
	} {
		t.Run(c.want, func(t *testing.T) {
			if c.env == "DISPLAY" && runtime.GOOS == "windows" {
				t.Skip("Windows always has a display")
			}
			t.Setenv(c.env, c.value)
			display.Do(t, func() {
				if _, err := Open(c.config); err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "\n") {
					t.Errorf("got %v", err)
				}
			})
		})
	}
}
