package bench

import (
	"math"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/sim"
)

// BenchmarkScattered draws n sprites in no order, of which one in 64 is in view.
func BenchmarkScattered(b *testing.B) { scattered(b, false) }

// BenchmarkScatteredCrops gives each of them a crop of its own.
func BenchmarkScatteredCrops(b *testing.B) { scattered(b, true) }

func scattered(b *testing.B, cropped bool) {
	atSizes(b, func(b *testing.B, n int) {
		images, screen := atlas.New(nil), &gpu.Headless{Width: screenWidth, Height: screenHeight}
		w := storeWorld(b, gpu.Systems(gpu.Config{Backend: screen, Atlas: images})...)
		names, random := addSpriteImages(b, w, images), w.Rand()
		for range n {
			at := sim.At(random.Range(-4, 4)*screenWidth, random.Range(-4, 4)*screenHeight).Turned(random.Range(0, 2*math.Pi))
			e := w.Spawn(arche.With(at), arche.With(gpu.Sprite{Image: names[random.IntN(spriteImages)]}))
			if cropped {
				w.Add(e, arche.With(gpu.Crop{X: int32(random.IntN(4)), Y: int32(random.IntN(4)), Width: 4, Height: 4}))
			}
		}
		measure(b, n, func() { w.Frame(1.0/60, 0) })
		if shown := len(screen.Quads); shown < n/80 || shown > n/50 {
			b.Fatalf("%d of %d sprites were packed, want one in 64", shown, n)
		}
	}, 65_536)
}
