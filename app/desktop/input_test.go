//go:build cgo

package desktop

import (
	"strings"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"example.com/throng/app"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

func TestEveryKeyHasAButtonOfItsOwn(t *testing.T) {
	d := openDesk(t)
	taken := map[input.Button]bool{0: true}
	for key, button := range d.keys {
		if taken[button] {
			t.Errorf("key %d has %v, which is no button of its own", key, button)
		}
		taken[button] = true
	}
	display.Do(t, func() {
		for key := glfw.KeySpace; key <= glfw.KeyLast; key++ {
			if glfw.GetKeyScancode(key) > 0 && d.keys[key] == 0 {
				t.Errorf("key %d has no button", key)
			}
		}
	})
}

func TestAHeldKeyRepeatsWithoutBeingPressedAgain(t *testing.T) {
	d := openDesk(t)
	t.Cleanup(func() { display.Xdotool(t, "keyup", "BackSpace") })
	d.after("keydown BackSpace", func() bool { return d.Frame.Held(input.KeyBackspace) })
	d.EndFrame()
	display.Until(t, "a repeat", func() bool { return d.Poll(&d.Latch) && d.Frame.Repeated(input.KeyBackspace) })
	if !d.Frame.Held(input.KeyBackspace) {
		t.Error("the key is not held")
	}
}

func TestAPressKeepsItsPlaceThoughThePointerMovesOnWithinTheFrame(t *testing.T) {
	d := openDesk(t)
	t.Cleanup(func() { display.Xdotool(t, "mouseup", "1") })
	d.after("mousemove --window WINDOW 10 20 mousedown 1 mousemove --window WINDOW 200 100", func() bool {
		return d.Frame.Held(input.MouseLeft) && d.Frame.Pointer == geom.Vec2{X: 200, Y: 100}
	})
	if got := d.Frame.PressedAt(); got != (geom.Vec2{X: 10, Y: 20}) {
		t.Errorf("pressed at %v", got)
	}
}

func TestLosingTheFocusReleasesEverythingAndIsToldOnce(t *testing.T) {
	display.WindowManager(t)
	d := openDesk(t)
	t.Cleanup(func() { display.Xdotool(t, "keyup", "d", "mouseup", "1") })
	d.after("mousemove --window WINDOW 10 20 mousedown 1 keydown d", func() bool {
		return d.Frame.Held(input.KeyD) && d.Frame.Held(input.MouseLeft)
	})
	d.EndFrame()
	d.EndTick()
	d.after("windowminimize WINDOW", func() bool { return d.Tick.Pressed(input.FocusLost) })
	if !d.Tick.Released(input.KeyD) || !d.Tick.Released(input.MouseLeft) || d.Tick.Held(input.KeyD) {
		t.Error("the releases did not come with the loss of focus")
	}
	d.EndTick()
	display.Until(t, "a window with no size", func() bool { return d.Poll(&d.Latch) && d.measures(0, 0) })
	if d.Tick.Pressed(input.FocusLost) {
		t.Error("the focus was lost twice")
	}
	d.after("keyup d mouseup 1 windowactivate WINDOW", func() bool { return d.focused && d.measures(320, 200) })
}

func TestARequestToCloseQuitsUnlessTheGameStaysOpen(t *testing.T) {
	display.WindowManager(t)
	g := startGame(t, func(d *app.Display) { d.StayOpen = true })
	display.Run(t, "wmctrl", "-i", "-c", g.id)
	g.until("the request", func() bool { return g.latch.Tick.Pressed(input.CloseRequested) })
	display.Do(t, func() {
		if !g.Update(0) {
			t.Fatal("the game quit")
		}
	})
	g.Display.StayOpen = false
	display.Run(t, "wmctrl", "-i", "-c", g.id)
	g.until("the end", func() bool { return !g.Update(0) })
}

func TestACapturedCursorMovesBeyondTheScreen(t *testing.T) {
	display.WindowManager(t)
	g := startGame(t, nil)
	pointer := &g.latch.Frame.Pointer
	display.Xdotool(t, "mousemove", "--window", g.id, "100", "100")
	g.until("the pointer", func() bool { return *pointer == geom.Vec2{X: 100, Y: 100} })
	g.Display.Cursor = app.CursorCaptured
	g.frames(3)
	for moves := 0; pointer.X < 2500; moves++ {
		if moves == 500 {
			t.Fatalf("the pointer got only to %v", *pointer)
		}
		display.Xdotool(t, "mousemove_relative", "100", "0")
		g.frames(2)
	}
	g.Display.Cursor = app.CursorNormal
	g.until("the pointer's return", func() bool { return pointer.X < 320 })
}

func TestKeysAreNamedByTheLayout(t *testing.T) {
	g := startGame(t, nil)
	display.Do(t, func() {
		for b := range 256 {
			want, listed := map[input.Button]string{
				input.KeyQ: "q", input.KeySemicolon: ";", input.KeyNumpad1: "", input.KeySpace: "", input.KeyF25: "", input.PadA: "",
			}[input.Button(b)]
			if got := g.latch.Desktop.KeyName(input.Button(b)); listed && !strings.EqualFold(got, want) {
				t.Errorf("%v is called %q", input.Button(b), got)
			}
		}
	})
}

func TestTheClipboardWorksBothWays(t *testing.T) {
	g := startGame(t, nil)
	host := g.latch.Desktop
	display.Run(t, "sh", "-c", "printf 'from outside ü雨' | xclip -selection clipboard >/dev/null 2>&1")
	g.until("the other program's text", func() bool { return host.Clipboard() == "from outside ü雨" })

	display.Do(t, func() {
		host.SetClipboard("from inside ü雨")
		if got := host.Clipboard(); got != "from inside ü雨" {
			t.Errorf("read back %q", got)
		}
	})
	pasted := make(chan string, 1)
	go func() { // the game must make frames to answer
		defer close(pasted)
		pasted <- display.Run(t, "sh", "-c", "until xclip -selection clipboard -o 2>/dev/null | grep inside; do sleep 0.1; done")
	}()
	g.until("the paste", func() bool { return len(pasted) > 0 || t.Failed() })
	if got := <-pasted; got != "from inside ü雨" {
		t.Errorf("pasted %q", got)
	}
}
