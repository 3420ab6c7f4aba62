//go:build cgo

package horde

import (
	"strings"
	"testing"

	"example.com/throng/app/desktop"
	"example.com/throng/cmd/demo/internal/horde/rules"
	"example.com/throng/cmd/demo/internal/scene"
	"example.com/throng/internal/xvfb"
	"example.com/throng/sim/input"
)

var display xvfb.Display

func TestMain(m *testing.M) { display.Main(m) }

func TestRealKeysPlayFromTheTitleAndTheRunReplaysHeadless(t *testing.T) {
	if testing.Short() {
		t.Skip("drawing in software takes seconds")
	}
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	var (
		g    game
		stop func() *input.Recording
	)
	display.Do(t, func() {
		window, err := desktop.Open(desktop.Config{Title: "horde", Width: 480, Height: 270})
		check(t, err)
		t.Cleanup(func() { display.Do(t, window.Close) })
		g = openIn(t, window, 1).begin(600, scene.Options{Live: true, Fresh: true})
		stop = g.Record()
		g.frames(4)
	})
	id, hero := display.Window(t, "horde"), &g.night.Players[0]
	do := func(what, script string, done func() bool) {
		t.Helper()
		display.Xdotool(t, strings.Fields(script)...)
		display.Until(t, what, func() bool { g.frames(1); return done() })
		display.Do(t, func() { g.frames(2) })
	}
	do("a new game", "key Return", func() bool { return !g.shows("HORDE") })
	do("a walk", "keydown d", func() bool { return hero.At.X > g.field.Home.X+10 })
	do("a ballista", "keyup d key 2 mousemove --window "+id+" 290 150 click 1", func() bool { return g.night.Standing[rules.Ballista] == 1 })
	do("the pause", "key Escape", func() bool { return g.shows("Paused") })

	recording, err := input.ParseRecording(stop().Bytes())
	check(t, err)
	headless := play(t, 2, 600, scene.Options{})
	check(t, headless.Replay(recording, func(err error) { check(t, err) }))
	headless.frames(recording.Len())
	if d, differ := headless.World.Diff(g.World); differ {
		t.Error("the replay went another way:", d)
	}
}
