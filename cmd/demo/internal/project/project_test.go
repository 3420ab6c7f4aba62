package project

import (
	"os"
	"testing"
	"time"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/audio"
	"example.com/throng/sim"
	"example.com/throng/sim/input"
)

func TestExampleProjectMovesPausesRestartsAndSounds(t *testing.T) {
	a, err := app.New(app.Config{Files: os.DirFS("../../../../examples/project"), World: arche.Config{Warn: func(err error) { t.Error(err) }}})
	if err != nil {
		t.Fatal(err)
	}
	defer a.Close()
	if err := a.LoadProject("project.json", Constructors()); err != nil {
		t.Fatal(err)
	}
	latch, voices := arche.Resource[input.Latch](a.World), 0
	hold := func(key input.Button, ticks int) (playerX float32) {
		latch.Set(key, 1)
		for range ticks {
			a.Update(time.Second/60 + 1)
			voices = max(voices, arche.Resource[audio.Stats](a.World).Voices)
		}
		latch.Set(key, 0)
		q := a.World.Query()
		arche.Require[Steered](q)
		poses := arche.Read[sim.Transform](q)
		for c := range q.Chunks {
			playerX = poses.In(c)[0].Position.X
		}
		return playerX
	}
	if x := hold(input.KeyLeft, 15); x < -341 || x > -339 {
		t.Errorf("a quarter of a second to the left ends at %v", x)
	}
	if paused := hold(input.KeyP, 1); hold(input.KeyLeft, 5) != paused || hold(input.KeyR, 1) != paused {
		t.Error("the player moved while paused")
	}
	if resumed := hold(input.KeyP, 1); hold(input.KeyLeft, 5) >= resumed {
		t.Error("the player didn't move after resuming")
	}
	if x := hold(input.KeyR, 1); x != -260 {
		t.Errorf("a restart leaves the player at %v", x)
	}
	hold(input.KeyUp, 600)
	if voices == 0 {
		t.Error("no impact was heard")
	}
}
