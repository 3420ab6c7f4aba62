package app_test

import (
	"fmt"
	"log"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/gpu/ui"
	"example.com/throng/interp"
	"example.com/throng/sim"
)

func Example_playersOwn() {
	type Unit struct{ Health int }
	type Selected struct{}

	a, err := app.New(app.Config{LocalWorld: true})
	if err != nil {
		log.Fatal(err)
	}
	defer a.Close()
	w := a.World

	arche.Dress[Unit](w, arche.With(gpu.Sprite{Image: w.Name(atlas.White)}), arche.With(interp.History{}))
	unit := w.Spawn(arche.With(Unit{Health: 10}), arche.With(sim.At(0, 0)))
	before := w.Hash()

	selection := arche.Resource[arche.Local[Selected]](w)
	selection.Set(unit, Selected{})

	ui.Spawn(a.Local, arche.Entity{}, arche.With(ui.Label{Text: "1 selected"}))

	fmt.Println(w.Hash() == before)
	// Output: true
}
