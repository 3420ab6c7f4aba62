//go:build cgo && linux

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/throng/internal/xvfb"
)

var display xvfb.Display

func TestMain(m *testing.M) {
	if os.Getenv(asGame) != "" {
		playAndReport()
		return
	}
	display.Main(m)
}

// controls are the names of one device's buttons, and how to work them.
type controls struct {
	up, down, left, right, confirm, back, pause string

	tap  func(button string)
	hold func(button string, down bool)
	// spell replaces the text of a field that is being edited with "BA".
	spell func()
	// spare is a button that no action has, and bound is how the options then show "Right".
	spare, bound string
}

func TestKeyboardAloneGoesThroughEveryScreenAndOptionsOutlastARestart(t *testing.T) {
	playThrough(t, controls{
		up: "Up", down: "Down", left: "Left", right: "Right", confirm: "Return", back: "Escape", pause: "Escape",
		tap: func(key string) { display.Xdotool(t, "key", key) },
		hold: func(key string, down bool) {
			display.Xdotool(t, map[bool]string{true: "keydown", false: "keyup"}[down], key)
		},
		spell: func() { display.Xdotool(t, "type", "BA") },
		spare: "l", bound: "[L PadRight]",
	})
}

func TestGamepadAloneGoesThroughEveryScreenAndOptionsOutlastARestart(t *testing.T) {
	display.WithGamepad(t, func(pad *xvfb.Gamepad) {
		playThrough(t, controls{
			up: "PadLeftStickUp", down: "PadDown", left: "PadLeft", right: "PadLeftStickRight", confirm: "PadA", back: "PadB", pause: "PadStart",
			tap: func(button string) { pad.Tap(button) },
			hold: func(button string, down bool) {
				pad.Set(button, map[bool]float64{true: 1}[down])
			},
			spell: func() { pad.Tap("PadX", "PadUp", "PadUp", "PadRight") },
			spare: "PadY", bound: "[D PadY]",
		})
	})
}

func playThrough(t *testing.T, c controls) {
	display.WindowManager(t)
	display.Xdotool(t, "mousemove", "0", "0") // out of the way
	home := t.TempDir()
	chosen := []string{"name=BA ", "fullscreen=true", "size=1", "volumes=0.9,0.6,0.8", "right=" + c.bound}

	p := start(t, home, c)
	p.await("screen=Welcome, Wanderer", "focus=New game", "window=960x720")
	p.press(c.down, "focus=Options") // there is nothing to continue
	p.press(c.confirm, "screen=Options", "focus=Name")
	chooseOptions(p)
	p.await(chosen...)
	p.press(c.back, "screen=Welcome, BA")

	p.press(c.confirm, "screen= ", "x=0 ")
	c.hold(c.spare, true)
	p.await("walked=true")
	c.hold(c.spare, false)
	p.press(c.pause, "screen=Paused")
	place := p.field("x")
	p.press(c.down, "focus=Save")
	p.press(c.confirm, "screen=Saved", "focus=Resume")
	p.press(c.up, "focus=Leave")
	p.press(c.confirm, "screen=Welcome, BA")
	p.quit()

	p = start(t, home, c)
	p.await(append(chosen, "screen=Welcome, BA", "window=1920x1200", "x=0 ")...)
	p.press(c.down, "focus=Continue")
	p.press(c.confirm, "screen= ", place)
	p.press(c.pause, "screen=Paused")
	p.press(c.back, "screen= ")
	p.press(c.pause, "screen=Paused")
	p.press(c.up, "focus=Leave")
	p.press(c.confirm, "screen=Welcome, BA")
	p.quit()

	files, _ := filepath.Glob(filepath.Join(home, "Throng Wanderer", "*"))
	if got := fmt.Sprint(files); len(files) != 2 || !strings.Contains(got, "game.save") || !strings.Contains(got, "options.json") {
		t.Errorf("the game's folder holds %s", got)
	}
}

func chooseOptions(p *process) {
	c := p.controls
	p.activate()
	c.spell()
	p.press(c.confirm, "name=BA ")
	p.press(c.down, "focus=Fullscreen")
	p.press(c.confirm, "window=1920x1200")
	p.press(c.down, "focus=Menu size")
	p.press(c.right, "size=1")
	p.press(c.down, "focus=All sound")
	p.press(c.left, "volumes=0.9,0.5,1")
	p.press(c.down, "focus=Music")
	p.press(c.right, "volumes=0.9,0.6,1")
	p.press(c.down, "focus=Effects")
	p.press(c.left, "volumes=0.9,0.6,0.9")
	p.press(c.left, "volumes=0.9,0.6,0.8")
	p.press(c.down, "focus=Left")
	p.press(c.down, "focus=Right")
	p.activate()
	p.press(c.spare)
}
