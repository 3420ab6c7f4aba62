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

func showSettings(w *arche.World) {
	menu := ui.Spawn(w, arche.Entity{},
		arche.With(ui.Box{Width: 400, Anchor: geom.Vec2{X: 0.5, Y: 0.5}}),
		arche.With(ui.Panel{Padding: 20, Spacing: 10, Framed: true}),
		arche.With(ui.Scroll{}),
		arche.With(ui.Menu{Back: w.Name("close")}))
	row := func(label string, widget arche.Value) { ui.Spawn(w, menu, arche.With(ui.Label{Text: label}), widget) }
	row("Name", arche.With(ui.TextField{Text: "Player", Limit: 20}))
	row("Foes", arche.With(ui.Choice{Options: []string{"Few", "Many"}, Handler: w.Name("foes")}))
	row("Jump", arche.With(ui.Binding{Action: "jump"}))

	ui.Handle(w, "foes", func(w *arche.World, widget arche.Entity) {
		choice, _ := arche.Get[ui.Choice](w, widget)
		fmt.Println(choice.Options[choice.Selected], "foes")
	})
	ui.Handle(w, "close", func(w *arche.World, menu arche.Entity) { w.Despawn(menu) })
}

func ExampleMenu() {
	game, err := app.New(app.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer game.Close()
	w := game.World
	showSettings(w)
	w.Frame(0, 0)

	// A window would do this.
	keys := arche.Resource[input.Latch](w)
	for _, key := range []input.Button{input.KeyDown, input.KeyRight, input.KeyEscape} {
		keys.Set(key, 1)
		keys.Set(key, 0)
		w.Frame(0, 0)
		w.Step()
	}
	fmt.Println(w.Len(), "entities are left")
	// Output:
	// Many foes
	// 0 entities are left
}
