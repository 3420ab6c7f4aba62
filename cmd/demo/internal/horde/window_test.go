//go:build cgo

package horde

import (
	"fmt"
	"strings"
	"testing"

	"example.com/throng/app"
	"example.com/throng/app/desktop"
	"example.com/throng/arche"
	"example.com/throng/internal/xvfb"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

var display xvfb.Display

func TestMain(m *testing.M) { display.Main(m) }

func TestHeroFollowsARealPointerAndTheRunReplaysHeadless(t *testing.T) {
	if testing.Short() {
		t.Skip("drawing in software takes seconds")
	}
	const seekers = 200
	var (
		p    player
		stop func() *input.Recording
	)
	display.Do(t, func() {
		window, err := desktop.Open(desktop.Config{Title: "horde", Width: 480, Height: 270})
		check(t, err)
		t.Cleanup(func() { display.Do(t, window.Close) })
		p = play(t, seekers, app.Config{Window: window})
		stop = p.Record()
		p.frames(1)
	})
	id := display.Window(t, "horde")
	do := func(what, script string, done func() bool) {
		t.Helper()
		display.Xdotool(t, strings.Fields(script)...)
		display.Until(t, what, func() bool { p.frames(1); return done() })
	}
	to := func(cells geom.Vec3) string {
		at := p.screenAt(cells)
		return fmt.Sprintf("mousemove --window %s %.0f %.0f", id, at.X, at.Y)
	}
	do("the pointer's arrival", to(geom.XY(3, 3)), func() bool { return p.Frame.Pointer != geom.Vec2{} && p.hero.Pointer == p.Frame.Pointer })
	beyondTheDoor := geom.XY(22, 12)
	do("a walk to the pointer", to(beyondTheDoor), func() bool { return p.hero.Led && p.hero.At.Sub(beyondTheDoor).Len() < 0.5 })
	do("a return to his patrol", "key space", func() bool { return !p.hero.Led })

	recording, err := input.ParseRecording(stop().Bytes())
	check(t, err)
	headless := play(t, seekers, app.Config{World: arche.Config{Workers: 3}})
	check(t, headless.Replay(recording, func(err error) { check(t, err) }))
	headless.frames(recording.Len())
	if headless.World.Hash() != p.World.Hash() {
		t.Errorf("the window ended with %+v\nthe replay with %+v", *p.hero, *headless.hero)
	}
}
