//go:build cgo

package desktop

import (
	"image"
	"strings"
	"testing"

	"example.com/throng/app"
	"example.com/throng/arche"
)

// A game is an app in a 320×200 window, as Run would make it, but with frames made by the test.
type game struct {
	*app.App
	window   *Window
	t        *testing.T
	id       string
	warnings []string
}

func startGame(t *testing.T, setup func(*app.Display)) *game {
	g := &game{t: t}
	display.Do(t, func() {
		var err error
		if g.window, err = openHidden(Config{Title: t.Name(), Width: 320, Height: 200}); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { display.Do(t, g.window.Close) })
		warn := func(err error) { g.warnings = append(g.warnings, err.Error()) }
		if g.App, err = app.New(app.Config{Window: g.window, World: arche.Config{Warn: warn}}); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { display.Do(t, g.Close) })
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

func (g *game) untilSize(width, height int) {
	g.t.Helper()
	g.until("the size "+image.Pt(width, height).String(), func() bool {
		w, h := g.window.Backend().Size()
		return w == width && h == height
	})
}

func (g *game) property(name string) string { return display.Run(g.t, "xprop", "-id", g.id, name) }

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
		g.untilSize(1920, 1200)
		if !strings.Contains(g.property("_NET_WM_STATE"), "FULLSCREEN") || g.Display.Width != 320 {
			t.Fatalf("%s with %+v", g.property("_NET_WM_STATE"), g.Display)
		}
		g.Display.Fullscreen = false
		g.untilSize(320, 200)
		g.until("the old place", func() bool { return image.Pt(g.window.native.GetPos()) == corner })
	}
}

func TestAGameCanStartFullscreen(t *testing.T) {
	display.WindowManager(t)
	g := startGame(t, func(d *app.Display) { d.Fullscreen, d.Width, d.Height = true, 640, 400 })
	g.untilSize(1920, 1200)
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
