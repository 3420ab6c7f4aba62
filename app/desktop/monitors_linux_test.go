//go:build cgo

package desktop

import (
	"testing"

	"example.com/throng/app"
	"example.com/throng/internal/testenv"
)

func startOnTwoMonitors(t *testing.T, setup func(*app.Display)) *game {
	testenv.Long(t)
	display.TwoMonitors(t)
	display.WindowManager(t)
	return startGame(t, setup)
}

func (g *game) untilWindowedOnSecond(second bool) {
	g.t.Helper()
	g.untilSize(320, 200)
	g.until("the other monitor", func() bool {
		x, _ := g.window.native.GetPos()
		return x >= 1024 == second
	})
}

func TestTheWindowMovesBetweenMonitors(t *testing.T) {
	g := startOnTwoMonitors(t, func(d *app.Display) { d.Monitor = "DUMMY1" })
	g.untilWindowedOnSecond(true)
	g.Display.Monitor, g.Display.Fullscreen = "", true
	g.untilSize(800, 600)
	g.Display.Monitor = "DUMMY0"
	g.untilSize(1024, 768)
	g.Display.Fullscreen = false
	g.untilWindowedOnSecond(false)
	g.Display.Monitor, g.Display.Fullscreen = "DUMMY1", true
	g.untilSize(800, 600)
}

func TestAFullscreenGameStartsOnItsMonitorAndOutlastsIt(t *testing.T) {
	g := startOnTwoMonitors(t, func(d *app.Display) { d.Monitor, d.Fullscreen = "DUMMY1", true })
	g.untilSize(800, 600)
	display.Run(t, "xrandr", "--output", "DUMMY1", "--off")
	g.until("one monitor", func() bool { return len(g.Monitors()) == 1 && g.window.native.GetMonitor() != nil })
	g.untilSize(1024, 768)
	g.Display.Fullscreen = false
	g.untilWindowedOnSecond(false)
}
