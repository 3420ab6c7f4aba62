//go:build cgo

package gallery

import (
	"fmt"
	"strings"
	"testing"

	"example.com/throng/app"
	"example.com/throng/app/desktop"
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/ui"
	"example.com/throng/internal/xvfb"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

var display xvfb.Display

func TestMain(m *testing.M) { display.Main(m) }

func TestARunInARealWindowReplaysHeadlessToTheSameHash(t *testing.T) {
	if testing.Short() {
		t.Skip("drawing in software takes seconds")
	}
	var (
		v    visit
		stop func() *input.Recording
	)
	display.Do(t, func() {
		window, err := desktop.Open(desktop.Config{Title: "gallery", Width: 640, Height: 360})
		check(t, err)
		t.Cleanup(func() { display.Do(t, window.Close) })
		v = start(t, app.Config{Window: window})
		stop = v.Record()
		v.run(1)
	})
	id, view := display.Window(t, "gallery"), arche.Resource[gpu.View](v.World)
	to := func(p geom.Vec2) string { return fmt.Sprintf("mousemove --window %s %.0f %.0f ", id, p.X, p.Y) }
	do := func(what, script string, done func() bool) {
		t.Helper()
		display.Xdotool(t, strings.Fields(script)...)
		display.Until(t, what, func() bool { v.run(1); return done() })
	}
	zoom := func() float32 { return get[ui.Slider](v, v.g.Zoom).Value }

	do("a click on a button", to(v.on(v.labelled("Add a slime"), 0.5))+"click 1", func() bool { return v.g.Slimes == 4 })
	do("a press on a slider", to(v.on(v.g.Zoom, 0.5))+"mousedown 1", func() bool { return zoom() == 4 })
	do("a drag past its end", to(geom.Vec2{X: 400, Y: 30}), func() bool { return zoom() == 6 })
	do("its release", "mouseup 1", func() bool { return !get[ui.Box](v, v.g.Zoom).Held() })
	do("a tap on a key", "key space", func() bool { return v.g.Slimes == 5 })
	do("a resize", "windowsize "+id+" 900 450", func() bool { return view.Size == geom.Vec2{X: 900, Y: 450} })
	do("a click on a button that the resize moved", to(v.on(v.labelled("G"), 0.5))+"click 1", func() bool { return v.g.Notes == 1 })
	do("a pick", to(geom.Vec2{X: 450, Y: 225})+"click 1", func() bool { return v.g.Picked == v.g.Hero })
	if v.g.Picks != 1 {
		t.Errorf("%d clicks reached the meadow, want 1", v.g.Picks)
	}

	recording, err := input.ParseRecording(stop().Bytes())
	check(t, err)
	headless := start(t, app.Config{World: arche.Config{Workers: 3}})
	check(t, headless.Replay(recording, func(err error) { check(t, err) }))
	headless.run(recording.Len())
	if headless.World.Hash() != v.World.Hash() || *headless.g != *v.g {
		t.Errorf("the window ended with %+v\nthe replay with %+v", *v.g, *headless.g)
	}
}
