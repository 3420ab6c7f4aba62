//go:build cgo

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"example.com/throng/app"
	"example.com/throng/app/desktop"
	"example.com/throng/app/level"
	"example.com/throng/arche"
	"example.com/throng/audio"
	"example.com/throng/gpu"
	"example.com/throng/internal/testenv"
	"example.com/throng/internal/xvfb"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

var display xvfb.Display

func TestMain(m *testing.M) { display.Main(m) }

type player struct {
	*app.App
	t *testing.T
}

func start(t *testing.T) player {
	a, err := app.New(app.Config{Files: assets, World: arche.Config{Warn: func(err error) { t.Error(err) }}})
	if err == nil {
		t.Cleanup(a.Close)
		err = setup(a)
	}
	if err != nil {
		t.Fatal(err)
	}
	return player{a, t}
}

func placeOf[T any](w *arche.World) geom.Vec3 {
	q := w.Query()
	arche.Require[T](q)
	transforms := arche.Read[sim.Transform](q)
	for c := range q.Chunks {
		return transforms.In(c)[0].Position
	}
	return geom.Vec3{}
}

func (p player) hero() geom.Vec3 { return placeOf[Hero](p.World) }

func (p player) until(what string, done func() bool, held ...input.Button) {
	p.t.Helper()
	latch := arche.Resource[input.Latch](p.World)
	for _, button := range held {
		latch.Set(button, 1)
		defer latch.Set(button, 0)
	}
	for range 600 {
		p.Update(time.Second/60 + 1)
		if done() {
			return
		}
	}
	p.t.Fatalf("the hero is at %v, and never %s", p.hero(), what)
}

func (p player) runTo(x float32, held ...input.Button) {
	p.t.Helper()
	p.until("gets further", func() bool { return p.hero().X >= x }, append(held, input.KeyRight)...)
}

func (p player) wait(ticks int64, held ...input.Button) {
	end := p.World.Tick() + ticks
	p.until("waits", func() bool { return p.World.Tick() == end }, held...)
}

func (p player) wantFeetAt(y float32) {
	p.t.Helper()
	if got := p.hero().Y + 8; geom.Abs(got-y) > 0.5 {
		p.t.Fatalf("the hero's feet are at %v, want %v", got, y)
	}
}

func TestTheMeadowCanBePlayedToItsFlag(t *testing.T) {
	p := start(t)
	game := arche.Resource[Game](p.World)
	p.runTo(184)
	p.wait(50, input.KeySpace) // up through a plank, and onto it
	p.wantFeetAt(176)
	p.wait(30, input.KeyDown)
	p.wantFeetAt(208)
	p.until("meets the spikes", func() bool { return p.hero().X < 100 }, input.KeyRight)

	p.runTo(346)
	p.runTo(420, input.KeySpace)
	p.runTo(565)
	p.until("sees the lift come", func() bool { return placeOf[Lift](p.World).X < 596 })
	p.runTo(592)
	p.until("is carried over the water", func() bool { return p.hero().X > 712 })
	p.wantFeetAt(208)
	for range 12 {
		p.wait(1)
		p.wait(40, input.KeyRight, input.KeySpace)
	}
	if !game.Won || game.Coins < 2 {
		t.Errorf("the hero is at %v, and the game is %+v", p.hero(), *game)
	}
}

func TestRealKeysMoveTheHeroInAWindow(t *testing.T) {
	display.Xdotool(t, "mousemove", "100", "100")
	defer display.Xdotool(t, "keyup", "Right")
	settings := config()
	settings.App.Sound, settings.NoVsync = new(audio.Memory), true
	var quads, coins int
	display.Do(t, func() {
		err := desktop.Run(settings, func(a *app.App) error {
			a.Step = func() {
				a.World.Step()
				if a.World.Tick() == 2 {
					display.Xdotool(t, "keydown", "Right")
				}
				quads, coins = arche.Resource[gpu.Stats](a.World).Quads, arche.Resource[Game](a.World).Coins
				if coins > 0 || a.World.Tick() > 3000 {
					a.Quit()
				}
			}
			return setup(a)
		})
		if err != nil {
			t.Fatal(err)
		}
	})
	if coins == 0 || quads < 100 {
		t.Errorf("the hero has %d coins, among %d quads", coins, quads)
	}
}

func TestTiledOpensTheMapAndSavesItWithNothingLost(t *testing.T) {
	testenv.Long(t)
	testenv.Program(t, "tiled")
	folder := t.TempDir()
	if err := os.CopyFS(folder, assets); err != nil {
		t.Fatal(err)
	}
	tiled := exec.CommandContext(t.Context(), "tiled", "--export-map", "--embed-tilesets", "--detach-templates", "json", "meadow.tmx", "meadow.json")
	tiled.Dir, tiled.Env = filepath.Join(folder, "assets"), append(os.Environ(), "QT_QPA_PLATFORM=offscreen", "HOME="+folder)
	if said, err := tiled.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	ours, _ := level.Inspect(assets, "assets/meadow.tmx")
	theirs, err := level.Inspect(os.DirFS(folder), "assets/meadow.json")
	if err != nil || len(theirs.Warnings) > 0 || theirs.Objects != 14 || theirs.Tiles != ours.Tiles || theirs.Layers != ours.Layers {
		t.Errorf("Tiled saves %+v, %v; want %+v", theirs, err, ours)
	}
}
