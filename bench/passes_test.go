package bench

import (
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu"
)

// BenchmarkSpritesFlashing is BenchmarkSprites with a material on every sprite.
func BenchmarkSpritesFlashing(b *testing.B) {
	atSizes(b, func(b *testing.B, n int) {
		w, screen := spriteWorld(b, n, false)
		w.AddBatch(w.Query(), arche.With(gpu.Effect{Material: w.Name(gpu.Flash), Values: [4]float32{1}}))
		measure(b, n, func() { w.Frame(1.0/60, 0) })
		checkSpriteOrder(b, screen.Quads, n, false)
		if len(screen.Batches) != 1 || len(screen.Shading) != n {
			b.Fatalf("%d draw calls shaded %d sprites", len(screen.Batches), len(screen.Shading))
		}
	}, 10_000, 100_000, 1_000_000)
}

// BenchmarkSpritesInPasses is BenchmarkSprites with a minimap of a layer that is not the crowd's.
func BenchmarkSpritesInPasses(b *testing.B) {
	atSizes(b, func(b *testing.B, n int) {
		w, screen := spriteWorld(b, n, false)
		arche.Resource[gpu.Pipeline](w).Passes = []gpu.Pass{
			{World: gpu.LayerRange(0, spriteLayers-1)},
			{View: &gpu.View{Zoom: 0.2}, Area: gpu.Rect{Width: 0.2, Height: 0.2}, World: gpu.LayerRange(spriteLayers, spriteLayers)},
		}
		measure(b, n, func() { w.Frame(1.0/60, 0) })
		checkSpriteOrder(b, screen.Quads, n, false)
	}, 10_000, 100_000, 1_000_000)
}
