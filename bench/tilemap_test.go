package bench

import (
	"image"
	"math"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/gpu/tilemap"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/tile"
)

const mapLayers, tileSide, sheetSide = 3, 16, 16

// BenchmarkTileMap is a frame of a map of three full layers of n cells, in a 1920×1080 view that pans.
func BenchmarkTileMap(b *testing.B) {
	atSizes(b, func(b *testing.B, n int) {
		w := arche.NewWorld(arche.Config{Seed: 1})
		b.Cleanup(w.Close)
		images, screen := atlas.New(nil), &gpu.Headless{Width: 1920, Height: 1080}
		if err := images.AddImage("tiles", image.NewRGBA(image.Rect(0, 0, sheetSide*tileSide, sheetSide*tileSide))); err != nil {
			b.Fatal(err)
		}
		if err := w.AddSystems(append(gpu.Systems(gpu.Config{Backend: screen, Atlas: images}), tilemap.System())...); err != nil {
			b.Fatal(err)
		}
		side := int(math.Sqrt(float64(n)))
		spawnMap(b, w, side)
		view, middle, angle := arche.Resource[gpu.View](w), float32(side*tileSide/2), float32(0)
		measure(b, n, func() {
			angle += 0.002 // 13 pixels a frame
			view.Center = geom.Heading(angle).Scale(0.8 * middle).Add(geom.Vec2{X: middle, Y: middle})
			w.Frame(1.0/60, 0)
		})
		seen := view.Bounds()
		for _, q := range screen.Quads {
			if away := q.Center.Sub(seen.Center()).Abs(); away.X > seen.Width/2+tileSide || away.Y > seen.Height/2+tileSide {
				b.Fatalf("the quad %+v is out of view", q)
			}
		}
		if len(screen.Quads) < mapLayers*1920*1080/tileSide/tileSide {
			b.Fatalf("%d quads do not fill the view", len(screen.Quads))
		}
	}, 1_000_000)
}

// spawnMap fills every cell with a random tile, and flips one in sixteen.
func spawnMap(b *testing.B, w *arche.World, side int) arche.Entity {
	m, err := tile.New(tile.Spec{CellSize: geom.Vec2{X: tileSide, Y: tileSide}, Layers: make([]tile.Layer, mapLayers)})
	if err != nil {
		b.Fatal(err)
	}
	cells, random := make([]tile.Cell, side*side), w.Rand()
	for layer := range mapLayers {
		for i := range cells {
			cells[i] = tile.Cell(1 + random.IntN(sheetSide*sheetSide))
			if random.IntN(16) == 0 {
				cells[i] |= tile.Cell(1+random.IntN(7)) * tile.Transpose
			}
		}
		m.Write(layer, image.Rect(0, 0, side, side), cells)
	}
	sheet := tilemap.Sheet{First: 1, Count: sheetSide * sheetSide, Image: w.Name("tiles"), Tile: gpu.Crop{Width: tileSide, Height: tileSide}}
	return w.Spawn(arche.With(sim.At(0, 0)), arche.With(m), arche.With(tilemap.Look{}), arche.With(tilemap.Tileset{Sheets: []tilemap.Sheet{sheet}}))
}
