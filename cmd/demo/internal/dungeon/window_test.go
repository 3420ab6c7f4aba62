//go:build cgo

package dungeon

import (
	"strings"
	"testing"

	"example.com/throng/app"
	"example.com/throng/app/desktop"
	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/dungeon/rules"
	"example.com/throng/internal/xvfb"
	"example.com/throng/sim"
	"example.com/throng/sim/input"
)

var display xvfb.Display

func TestMain(m *testing.M) { display.Main(m) }

// A desk is the game in a real window, with xdotool at the keys.
type desk struct {
	*game
	window *desktop.Window
	id     string
}

func openDesk(t *testing.T) (d desk) {
	display.Do(t, func() {
		var err error
		if d.window, err = desktop.Open(desktop.Config{Title: t.Name(), Width: 640, Height: 360}); err != nil {
			t.Fatal(err)
		}
		d.game = open(t, app.Config{Window: d.window}, false)
		d.frames(1)
	})
	t.Cleanup(func() { display.Do(t, func() { d.Close(); d.window.Close() }) })
	d.id = display.Window(t, t.Name())
	return d
}

// after runs xdotool, with WINDOW standing for the window's id, and plays until done.
func (d desk) after(command string, done func() bool) {
	d.t.Helper()
	display.Xdotool(d.t, strings.Fields(strings.ReplaceAll(command, "WINDOW", d.id))...)
	display.Until(d.t, "the effect of "+command, func() bool {
		// Events take their own time to arrive. Ticks wait for them, so that a bullet can't outrun a test.
		d.window.Poll(d.latch())
		if d.pending() {
			d.frames(2)
		}
		return done()
	})
}

func (d desk) pending() bool {
	for _, b := range []input.Button{input.MouseLeft, input.KeyEscape, input.KeyD} {
		if d.latch().Frame.Pressed(b) || d.latch().Frame.Held(b) {
			return true
		}
	}
	return false
}

// brightness returns the mean of the red on screen that is above the pause's veil, which lightens the void.
func (d desk) brightness() (mean int) {
	display.Do(d.t, func() {
		picture, err := d.window.Screenshot()
		if err != nil {
			d.t.Fatal(err)
		}
		for i := 0; i < len(picture.Pix); i += 4 {
			mean += max(int(picture.Pix[i])-0x14, 0)
		}
		mean /= len(picture.Pix) / 4
	})
	return mean
}

func TestNewPlayerStartsMovesShootsPausesAndResumes(t *testing.T) {
	d := openDesk(t)
	d.after("mousemove --window WINDOW 320 176 click 1", func() bool { return d.scene() == "play" })
	display.Do(t, func() { d.frames(2) })
	hero := d.run.Hero
	start := d.at(hero)
	d.after("keydown d", func() bool { return d.at(hero).X > start.X+10 })
	d.after("keyup d", func() bool { return !d.latch().Frame.Held(input.KeyD) })

	d.after("mousemove --window WINDOW 10 190 click 1", func() bool { return d.tally().Shots == 1 })
	bullets, _ := each[rules.Projectile](d.game, false)
	if v, _ := arche.Get[sim.Velocity](d.World, bullets[0]); len(bullets) != 1 || v.Linear.X > -300 {
		t.Fatalf("%d bullets, the first at %v; want one going left", len(bullets), v.Linear)
	}

	lit := d.brightness()
	d.after("key Escape", func() bool { return d.scene() == "pause" })
	bullet, tick := d.at(bullets[0]), d.World.Tick()
	start = d.at(hero)
	d.after("keydown d", func() bool { return d.World.Tick() > tick+10 })
	if d.at(bullets[0]) != bullet || d.at(hero) != start || !d.World.Alive(bullets[0]) {
		t.Error("something moved while paused")
	}
	if dimmed := d.brightness(); lit < 5 || dimmed >= lit {
		t.Errorf("the screen's brightness is %d in play, and %d while paused", lit, dimmed)
	}

	d.after("key Escape", func() bool { return d.scene() == "play" && d.at(hero).X > start.X && d.at(bullets[0]) != bullet })
	display.Xdotool(t, "keyup", "d")
}
