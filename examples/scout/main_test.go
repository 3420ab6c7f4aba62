//go:build cgo

package main

import (
	"image"
	"testing"
	"time"

	"example.com/throng/app"
	"example.com/throng/app/desktop"
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/internal/xvfb"
	"example.com/throng/sim/geom"
)

var display xvfb.Display

func TestMain(m *testing.M) { display.Main(m) }

func TestTheScoutLeavesATrailInTheFogAndOnTheMinimap(t *testing.T) {
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	display.Xdotool(t, "mousemove", "1270", "360") // the window opens in the screen's corner
	display.Do(t, func() {
		window, err := desktop.Open(desktop.Config{})
		must(err)
		defer window.Close()
		a, err := app.New(app.Config{Window: window, Files: files, World: arche.Config{Warn: func(err error) { t.Error(err) }}})
		must(err)
		defer a.Close()
		must(setup(a))
		for range 6 {
			for range 20 {
				a.World.Step()
			}
			a.Update(time.Second / 60)
		}
		shot, err := window.Screenshot()
		must(err)
		checkPicture(t, shot, arche.Resource[gpu.View](a.World))
	})
}

func checkPicture(t *testing.T, shot *image.RGBA, view *gpu.View) {
	onMap := func(p geom.Vec2) geom.Vec2 {
		return p.Scale(1.0 * mapSide / worldSide).Add(geom.Vec2{X: 16 + mapSide/2, Y: 16 + mapSide/2})
	}
	for where, show := range map[string]func(geom.Vec2) geom.Vec2{"in the window": view.FromWorld, "on the minimap": onMap} {
		for world, explored := range map[geom.Vec2]bool{{}: true, {X: 300, Y: 100}: true, {X: 300, Y: -300}: false, {X: 950}: false} {
			if at := show(world); shot.RGBAAt(int(at.X), int(at.Y)).G > 80 != explored {
				t.Errorf("%v is %v %s; explored: %v", world, shot.RGBAAt(int(at.X), int(at.Y)), where, explored)
			}
		}
	}
	lake, shades := view.FromWorld(geom.Vec2{X: 300, Y: 100}), map[uint8]bool{}
	for i := range 40 * 40 {
		shades[shot.RGBAAt(int(lake.X)+i%40, int(lake.Y)+i/40).R] = true
	}
	if len(shades) < 10 {
		t.Errorf("the lake has %d shades, so no waves", len(shades))
	}
}
