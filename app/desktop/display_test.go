//go:build cgo

package desktop

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/audio"
	"example.com/throng/internal/memtest"
	"example.com/throng/sim/input"
)

// A game is an app in a 320×200 window, as Run would make it, but with frames made by the test.
type game struct {
	*app.App
	window   *Window
	latch    *input.Latch
	t        *testing.T
	id       string
	warnings []string
}

func startGame(t *testing.T, setup func(*app.Display)) *game {
	return startGameWith(t, app.Config{}, setup)
}

func startGameWith(t *testing.T, config app.Config, setup func(*app.Display)) *game {
	g := &game{t: t}
	display.Do(t, func() {
		var err error
		if g.window, err = openHidden(Config{Title: t.Name(), Width: 320, Height: 200, App: config}); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { display.Do(t, g.window.Close) })
		config.Window = g.window
		config.World.Warn = func(err error) { g.warnings = append(g.warnings, err.Error()) }
		if g.App, err = app.New(config); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { display.Do(t, g.Close) })
		g.latch = arche.Resource[input.Latch](g.World)
		if setup != nil {
			setup(&g.Display)
		}
		g.Update(0)
	})
	g.id = display.Window(t, t.Name())
	return g
}

// until makes frames until done.
func (g *game) until(what string, done func() bool) {
	g.t.Helper()
	display.Until(g.t, what, func() bool { g.Update(0); return done() })
}

func (g *game) frames(count int) {
	display.Do(g.t, func() {
		for range count {
			g.Update(0)
		}
	})
}

// wantWarning checks that there has been just one since it was last called.
func (g *game) wantWarning(words string) {
	g.t.Helper()
	if len(g.warnings) != 1 || !strings.Contains(g.warnings[0], words) {
		g.t.Errorf("want one warning with %q, got %q", words, g.warnings)
	}
	g.warnings = nil
}

func (g *game) untilSize(width, height int) {
	g.t.Helper()
	g.until("the size "+image.Pt(width, height).String(), func() bool {
		w, h := g.window.Backend().Size()
		return w == width && h == height
	})
}

// untilFullscreen waits for the window manager too. Wine runs ahead of it, and loses track if the window
// changes again before it has answered.
func (g *game) untilFullscreen() {
	g.t.Helper()
	g.until("the window manager", func() bool {
		return strings.Contains(display.Run(g.t, "xprop", "-id", g.id, "_NET_WM_STATE"), "FULLSCREEN") &&
			strings.Contains(display.Xdotool(g.t, "getwindowgeometry", g.id), "1920x1200")
	})
	g.untilSize(1920, 1200)
}

func (g *game) corner() (at image.Point) {
	display.Do(g.t, func() { at.X, at.Y = g.window.native.GetPos() })
	return at
}

func TestFullscreenAndBackKeepsTheSizeAndThePlace(t *testing.T) {
	display.WindowManager(t)
	g := startGame(t, nil)
	corner := g.corner()
	for range 3 {
		g.Display.Fullscreen = true
		g.untilFullscreen()
		if g.Display.Width != 320 {
			t.Fatalf("the display is %+v", g.Display)
		}
		g.Display.Fullscreen = false
		g.until("the window manager", func() bool { return strings.Contains(display.Xdotool(t, "getwindowgeometry", g.id), "320x200") })
		g.untilSize(320, 200)
		g.until("the old place", func() bool { return image.Pt(g.window.native.GetPos()) == corner })
	}
}

func TestAGameCanStartFullscreen(t *testing.T) {
	display.WindowManager(t)
	g := startGame(t, func(d *app.Display) { d.Fullscreen, d.Width, d.Height = true, 640, 400 })
	g.untilFullscreen()
	g.Display.Fullscreen = false
	g.untilSize(640, 400)
}

func TestSizeFollowsTheGameAndTheUser(t *testing.T) {
	display.WindowManager(t)
	display.Scale(t, 2)
	g := startGame(t, nil)
	g.Display.Width, g.Display.Height = 400, 300
	g.untilSize(400, 300)
	display.Xdotool(t, "windowsize", g.id, "500", "400")
	g.untilSize(250, 200)
	if g.Display.Width != 250 || g.Display.Height != 200 {
		t.Errorf("the display is %+v", g.Display)
	}
}

func TestAWindowShowsOnlyOnceSetupHasReturned(t *testing.T) {
	display.WindowManager(t)
	display.Do(t, func() {
		err := Run(Config{Title: t.Name(), App: app.Config{Sound: new(audio.Memory)}}, func(a *app.App) error {
			if glfw.GetCurrentContext().GetAttrib(glfw.Visible) == glfw.True {
				t.Error("the window shows already")
			}
			a.Display.Fullscreen = true
			a.Step = func() {
				if w := glfw.GetCurrentContext(); w.GetAttrib(glfw.Visible) == glfw.False || w.GetMonitor() == nil {
					t.Error("the first tick has no fullscreen window")
				}
				a.Quit()
			}
			return nil
		})
		if err != nil {
			t.Error(err)
		}
	})
}

func TestAMaximisedWindowKeepsItsOwnSizeAndCanBeResized(t *testing.T) {
	display.WindowManager(t)
	g := startGame(t, nil)
	display.Run(t, "wmctrl", "-i", "-r", g.id, "-b", "add,maximized_vert,maximized_horz")
	g.until("the screen's width", func() bool { return g.window.view.pixelW > 1900 })
	if g.Display.Width != 320 {
		t.Errorf("the display is %+v", g.Display)
	}
	g.Display.Width = 500
	g.untilSize(500, 200)
}

// checkWithinScreen checks that the window shows whole, title bar and all, and has kept its shape.
func (g *game) checkWithinScreen(shape float64) {
	g.t.Helper()
	g.until("a large window within the screen", func() bool {
		x, y := g.window.native.GetPos()
		width, height := g.window.native.GetSize()
		left, top, right, bottom := g.window.native.GetFrameSize()
		whole := rectangle(x-left, y-top, left+width+right, top+height+bottom)
		return top > 0 && whole.In(image.Rect(0, 0, 1920, 1200)) && (whole.Dx() > 1900 || whole.Dy() > 1180)
	})
	g.until("the news of that size", func() bool {
		width, height := g.window.Backend().Size()
		return g.window.view.pixelH > 1000 && width == g.Display.Width && height == g.Display.Height
	})
	if got := float64(g.Display.Width) / float64(g.Display.Height); math.Abs(got-shape) > 0.01 {
		g.t.Errorf("the display is %+v", g.Display)
	}
}

func TestTheDefaultSizeFitsTheDesktopAt150Percent(t *testing.T) {
	display.WindowManager(t)
	display.Scale(t, 1.5)
	startGame(t, func(d *app.Display) { d.Width, d.Height = 0, 0 }).checkWithinScreen(16.0 / 9)
}

func TestASizeFromALargerScreenShrinksToFit(t *testing.T) {
	display.WindowManager(t)
	g := startGame(t, nil)
	g.Display.Width, g.Display.Height = 3000, 3000
	g.checkWithinScreen(1)
}

func TestASizeSetInFullscreenFitsAfterIt(t *testing.T) {
	display.WindowManager(t)
	g := startGame(t, func(d *app.Display) { d.Fullscreen, d.Width, d.Height = true, 3000, 3000 })
	g.untilFullscreen()
	g.Display.Fullscreen = false
	g.checkWithinScreen(1)
}

func TestMonitorsAreListedAndChosenByName(t *testing.T) {
	display.WindowManager(t)
	g := startGame(t, nil)
	var list []app.Monitor
	display.Do(t, func() { list = g.Monitors() })
	if len(list) != 1 || list[0].Name == "" || list[0].Width != 1920 || list[0].Height != 1200 || list[0].Scale != 1 {
		t.Fatalf("the monitors are %+v", list)
	}
	g.Display.Monitor, g.Display.Fullscreen = list[0].Name, true
	g.untilFullscreen()
	g.Display.Monitor = "unplugged"
	g.frames(3)
	g.wantWarning(`no monitor "unplugged"`)
	g.untilFullscreen()
}

func TestTheMonitorIsTheNamedOneOrHoldsMostOfTheWindow(t *testing.T) {
	all := []monitor{{bounds: image.Rect(0, 0, 100, 100)}, {bounds: image.Rect(-100, 0, 0, 100)}}
	all[0].Name, all[1].Name = "main", "left"
	for _, c := range []struct {
		name string
		x    int
		want string
	}{{"left", 50, "left"}, {"", -15, "left"}, {"", -5, "main"}, {"gone", -15, "left"}, {"", 500, "main"}} {
		if got := choose(all, c.name, rectangle(c.x, 0, 20, 20)).Name; got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func square(side int, c color.Color) image.Image {
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	draw.Draw(picture, picture.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	return picture
}

func TestTitleAndIconChangeWhileRunning(t *testing.T) {
	display.WindowManager(t)
	g := startGame(t, nil)
	g.Display.Title, g.Display.Icon = "雨 100%s\x00 \xff", square(32, color.NRGBA{R: 0x12, G: 0x34, B: 0x56, A: 0xff})
	for deadline := time.Now().Add(time.Minute); ; g.frames(1) {
		title := display.Run(t, "env", "LC_ALL=C.UTF-8", "xprop", "-id", g.id, "_NET_WM_NAME")
		icon := display.Run(t, "xprop", "-id", g.id, "-len", "64", "-f", "_NET_WM_ICON", "32x", "=$0+", "_NET_WM_ICON")
		if strings.Contains(title, "\"雨 100%s \uFFFD\"") && strings.Contains(icon, "0xff123456") {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("%s\n%s", title, icon)
		}
	}
}

// unequal is an image that == would panic on.
type unequal struct {
	image.Image
	notes []string
}

func TestBadValuesGiveOneWarningAndChangeNothing(t *testing.T) {
	g := startGame(t, nil)
	good := g.Display
	for words, spoil := range map[string]func(*app.Display){
		"-5×200":            func(d *app.Display) { d.Width = -5 },
		"1 to 16384":        func(d *app.Display) { d.Height = math.MaxInt },
		"-1 frames":         func(d *app.Display) { d.FrameCap = -1 },
		"cursor of kind 9":  func(d *app.Display) { d.Cursor = 9 },
		"icon can't measur": func(d *app.Display) { d.Icon = new(image.RGBA) },
		"nil *image.RGBA":   func(d *app.Display) { d.Icon = (*image.RGBA)(nil) },
		"1 to 1024 pixels":  func(d *app.Display) { d.CursorImage = image.Black },
		"hot spot (8,0)":    func(d *app.Display) { d.CursorImage, d.CursorHotSpot.X = square(8, color.White), 8 },
	} {
		spoil(&g.Display)
		g.frames(3)
		g.wantWarning(words)
		if g.Display != good {
			t.Errorf("after %q the display is %+v", words, g.Display)
		}
	}
}

func TestAnUnchangedDisplayAllocatesNothing(t *testing.T) {
	g := startGame(t, func(d *app.Display) {
		d.Icon, d.CursorImage, d.FrameCap = square(8, color.White), unequal{square(8, color.White), nil}, 1000
	})
	display.Do(t, func() { memtest.Steady(t, 50, func() { g.window.Poll(g.latch); g.window.Present() }) })
}

// A busy machine only makes frames slower, so it cannot fail this.
func TestFramesComeNoFasterThanTheCap(t *testing.T) {
	g := startGame(t, func(d *app.Display) { d.NoVsync, d.FrameCap = true, 20 })
	start := app.Now()
	g.frames(11)
	if took := app.Now().Sub(start); took < 450*time.Millisecond {
		t.Errorf("11 frames took %v", took)
	}
}
