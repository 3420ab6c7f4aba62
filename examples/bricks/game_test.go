//go:build cgo

package main

import (
	"testing"
	"time"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/input"
)

func TestBallBreaksBricksAndTheBatStopsAtTheWall(t *testing.T) {
	a, err := app.New(app.Config{})
	if err == nil {
		defer a.Close()
		err = setup(a)
	}
	if err != nil {
		t.Fatal(err)
	}
	arche.Resource[input.Latch](a.World).Set(input.KeyRight, 1)
	for range 3000 {
		a.Update(time.Second / 60)
	}
	bricks, bats := a.World.Query(), a.World.Query()
	arche.Require[Brick](bricks)
	if score := arche.Resource[Score](a.World).Bricks; score == 0 || score+bricks.Len() != 72 {
		t.Errorf("the score is %d with %d bricks left", score, bricks.Len())
	}
	arche.Require[Bat](bats)
	transforms := arche.Read[sim.Transform](bats)
	for c := range bats.Chunks {
		if x := transforms.In(c)[0].Position.X; x < 320 || x > 340 {
			t.Errorf("the bat is at %v", x)
		}
	}
}
