//go:build cgo

package desktop

import (
	"image"
	"image/color"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"example.com/throng/app"
	"example.com/throng/internal/testenv"
	"example.com/throng/sim/input"
)

func TestRareKeysAndMouseButtonsArrive(t *testing.T) {
	d := openDesk(t)
	// The keys go by X11's codes, and the last is one that turns the volume up.
	for command, b := range map[string]input.Button{
		"key 191": input.KeyF13, "key 202": input.KeyF24, "key 125": input.KeyNumpadEqual, "key 94": input.KeyWorld1, "key 123": input.KeyOther,
		"mousemove --window WINDOW 5 5 click 10": input.Mouse6,
	} {
		d.after(command, func() bool { return d.Frame.Released(b) })
	}
}

func TestAKeyHasItsNameInAFrenchLayout(t *testing.T) {
	display.Run(t, "setxkbmap", "fr")
	t.Cleanup(func() { display.Run(t, "setxkbmap", "us") })
	d := openDesk(t)
	display.Do(t, func() {
		if got := d.KeyName(input.KeyQ) + d.KeyName(input.Key2); got != "aé" {
			t.Errorf("Q and 2 are called %q", got)
		}
	})
}

func TestTheCursorIsAnImageHiddenOrTheSystems(t *testing.T) {
	show := filepath.Join(t.TempDir(), "cursor")
	display.Run(t, "gcc", "-o", show, "testdata/cursor.c", "-lXfixes", "-lX11")
	display.WindowManager(t)
	g := startGame(t, nil)
	display.Xdotool(t, "mousemove", "--window", g.id, "100", "100")
	shows := func(what string) func() bool {
		return func() bool { return strings.HasSuffix(display.Run(t, show), what) }
	}
	systems := display.Run(t, show)
	g.Display.CursorImage, g.Display.CursorHotSpot = square(24, color.NRGBA{R: 0xff, G: 0x80, A: 0xff}), image.Pt(3, 20)
	g.until("the image", shows("24x24 at 3,20 is ffff8000"))
	g.Display.Cursor = app.CursorHidden
	g.until("no cursor", shows("is 00000000"))
	g.Display.Cursor, g.Display.CursorHotSpot.X = app.CursorNormal, 5
	g.until("the image again", shows("24x24 at 5,20 is ffff8000"))
	g.Display.CursorImage = nil
	g.until("the system's cursor", shows(systems))
}

func TestAClipboardWhoseOwnerHangsReadsAsEmpty(t *testing.T) {
	d := openDesk(t)
	testenv.Program(t, "xclip")
	owner := exec.CommandContext(t.Context(), "xclip", "-quiet", "-selection", "clipboard")
	owner.Stdin = strings.NewReader("copied")
	if err := owner.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = owner.Wait() })
	for _, c := range []struct {
		signal syscall.Signal
		want   string
	}{{syscall.SIGCONT, "copied"}, {syscall.SIGSTOP, ""}, {syscall.SIGCONT, "copied"}} {
		if err := owner.Process.Signal(c.signal); err != nil {
			t.Fatal(err)
		}
		if c.signal == syscall.SIGSTOP {
			_, _ = syscall.Wait4(owner.Process.Pid, nil, syscall.WUNTRACED, nil) // until it has stopped
		}
		display.Until(t, "the text "+c.want, func() bool { return d.Poll(&d.Latch) && d.Clipboard() == c.want })
	}
}

func TestWithNoWindowManagerAWindowMayOutgrowTheScreen(t *testing.T) {
	startGame(t, func(d *app.Display) { d.Width, d.Height = 2500, 100 }).untilSize(2500, 100)
}

func TestFullscreenTogglesFasterThanTheSystemAnswersLoseNoSize(t *testing.T) {
	display.WindowManager(t)
	g := startGame(t, nil)
	for range 20 {
		g.Display.Fullscreen = !g.Display.Fullscreen
		g.frames(1)
	}
	g.untilSize(320, 200)
	g.until("the display's size", func() bool { return g.Display.Width == 320 && g.Display.Height == 200 })
}
