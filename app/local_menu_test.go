package app_test

import (
	"slices"
	"testing"
	"time"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/gpu/ui"
	"example.com/throng/sim/input"
)

func TestMenuInTheLocalWorldHasTheKeysBeforeTheGamesAndRebindsItsActions(t *testing.T) {
	a, err := app.New(app.Config{LocalWorld: true})
	if err != nil {
		t.Fatal(err)
	}
	defer a.Close()
	latch, bindings := arche.Resource[input.Latch](a.World), arche.Resource[input.Bindings](a.World)
	bindings.Bind("jump", input.KeySpace)
	clicks := 0
	ui.Handle(a.World, "game", func(*arche.World, arche.Entity) { clicks++ })
	ui.Spawn(a.World, arche.Entity{}, arche.With(ui.Menu{}), arche.With(ui.Button{Handler: a.World.Name("game")}))
	own := ui.Spawn(a.Local, arche.Entity{}, arche.With(ui.Menu{}), arche.With(ui.Binding{Action: "jump"}))
	tap := func(keys ...input.Button) {
		for _, key := range keys {
			a.Update(time.Second / 50)
			latch.Set(key, 1)
			latch.Set(key, 0)
			a.Update(time.Second / 50)
		}
		a.Update(time.Second / 50)
	}

	tap(input.KeyEnter, input.KeyJ)
	if got := slices.Collect(latch.Buttons(bindings, 0, "jump")); !slices.Equal(got, []input.Button{input.KeyJ}) || clicks != 0 {
		t.Errorf("jump is on %v, and the game's menu got %d clicks", got, clicks)
	}
	a.Local.Despawn(own)
	tap(input.KeyEnter)
	if clicks != 1 {
		t.Errorf("the game's menu got %d clicks", clicks)
	}
}
