package tilemap_test

import (
	"fmt"
	"image"
	"log"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/tilemap"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/tile"
)

func Example() {
	a, err := app.New(app.Config{})
	if err != nil {
		log.Fatal(err)
	}
	defer a.Close()
	if err := a.Atlas.AddImage("tiles.png", image.NewRGBA(image.Rect(0, 0, 64, 64))); err != nil {
		log.Panic(err)
	}
	cells, _ := tile.New(tile.Spec{CellSize: geom.Vec2{X: 16, Y: 16}, Layers: make([]tile.Layer, 1)})
	cells.Write(0, image.Rect(0, 0, 3, 1), []tile.Cell{1, 2, 2 | tile.FlipX})
	w := a.World

	if err := w.AddSystems(tilemap.System()); err != nil {
		log.Panic(err)
	}
	sheet := tilemap.Sheet{First: 1, Count: 16, Image: w.Name("tiles.png"), Tile: gpu.Crop{Width: 16, Height: 16}}
	w.Spawn(arche.With(sim.At(0, 0)), arche.With(cells),
		arche.With(tilemap.Tileset{Sheets: []tilemap.Sheet{sheet}}),
		arche.With(tilemap.Look{Layers: []tilemap.Layer{{Order: -1}}}))

	a.Update(0)
	fmt.Println(arche.Resource[gpu.Stats](w).Quads, "tiles")
	// Output: 3 tiles
}
