package ui_test

import (
	"fmt"
	"log"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/gpu/ui"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

func Example() {
	game, err := app.New(app.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer game.Close()
	w := game.World

	menu := ui.Spawn(w, arche.Entity{},
		arche.With(ui.Box{Width: 240, Height: 130, Anchor: geom.Vec2{X: 0.5, Y: 0.5}}),
		arche.With(ui.Panel{Layout: ui.Vertical, Padding: 16, Spacing: 10, Framed: true}))
	ui.Spawn(w, menu, arche.With(ui.Label{Text: "Best score {,}", Values: [4]float64{12500}, AlignX: ui.Center}))
	ui.Spawn(w, menu, arche.With(ui.Button{Handler: w.Name("play")}), arche.With(ui.Label{Text: "Play"}))
	ui.Handle(w, "play", func(w *arche.World, _ arche.Entity) {
		fmt.Println("play, on tick", w.Tick())
	})

	// A window would do this.
	mouse := arche.Resource[input.Latch](w)
	mouse.Frame.Pointer = geom.Vec2{X: 640, Y: 390}
	mouse.Set(input.MouseLeft, 1)
	mouse.Set(input.MouseLeft, 0)
	w.Frame(0, 0)
	w.Step()
	// Output: play, on tick 1
}

func ExampleProfiler() {
	game, err := app.New(app.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer game.Close()

	arche.Resource[ui.Profiler](game.World).Key = input.KeyF3
	game.Run()
}
