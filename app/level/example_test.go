package level_test

import (
	"fmt"
	"image"
	"log"
	"os"

	"example.com/throng/app"
	"example.com/throng/app/level"
	"example.com/throng/arche"
	"example.com/throng/sim/collide"
	"example.com/throng/sim/tile"
)

func ExampleLoad() {
	a, err := app.New(app.Config{Files: os.DirFS("testdata"), World: arche.Config{Warn: func(error) {}}})
	if err != nil {
		log.Fatal(err)
	}
	defer a.Close()
	w := a.World

	type Chest struct{ Gold int }
	chest := w.Spawn(arche.With(arche.Disabled{}), arche.With(Chest{}), arche.With(collide.Collider{Solid: collide.All}))
	town, err := level.Load(a, "maps/town.tmx", level.Config{
		Prefabs: map[string]arche.Entity{"Chest": chest},
		Kinds:   map[string]tile.Kind{"Wall": tile.Solid()},
	})
	if err != nil {
		log.Panic(err)
	}
	rich, err := town.Object("rich")
	if err != nil {
		log.Panic(err)
	}
	fmt.Println(arche.Edit[Chest](w, rich.Entity).Gold, "gold")

	ground, err := town.Layer("ground")
	if err != nil {
		log.Panic(err)
	}
	arche.Edit[tile.Map](w, ground.Entity).Set(ground.Index, image.Pt(0, 2), 0)
	// Output: 99 gold
}
