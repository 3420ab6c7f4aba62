package bench

import (
	"math"
	"testing"
	"time"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// BenchmarkSpritesOffscreen samples, culls, orders and packs n moving sprites with history, of which
// one in a hundred is in a view that pans. They are lazy. A tick comes before each frame, and its time is
// reported apart.
func BenchmarkSpritesOffscreen(b *testing.B) {
	offscreen(b, arche.With(interp.History{}), arche.With(interp.Lazy{}))
}

// BenchmarkSpritesOffscreenEager is the same for sprites that are all sampled.
func BenchmarkSpritesOffscreenEager(b *testing.B) { offscreen(b, arche.With(interp.History{})) }

// BenchmarkSceneryOffscreen is the same for sprites that stand still and have no history.
func BenchmarkSceneryOffscreen(b *testing.B) { offscreen(b) }

const screenWidth, screenHeight = 1920, 1080

func offscreen(b *testing.B, history ...arche.Value) {
	atSizes(b, func(b *testing.B, n int) {
		w, screen := districtWorld(b, n, history)
		view := arche.Resource[gpu.View](w)
		frame := func() time.Duration {
			w.Step()
			view.Center = geom.Turn(float32(w.Tick()) / 200).Rotate(geom.XY(3*screenHeight, 0)).Vec2()
			start := time.Now()
			w.Frame(1.0/60, 0.5)
			return time.Since(start)
		}
		for range 3 {
			frame()
		}
		var drawing time.Duration
		b.ReportAllocs()
		for b.Loop() {
			drawing += frame()
		}
		b.ReportMetric(float64(drawing)/float64(b.N), "ns/op")
		b.ReportMetric(float64(drawing)/float64(b.N)/float64(n), "ns/entity")
		b.ReportMetric(float64(b.Elapsed()-drawing)/float64(b.N)/float64(n), "tick-ns")
		if share := float64(len(screen.Quads)) / float64(n); share < 0.009 || share > 0.0115 {
			b.Fatalf("%d of %d sprites were packed, want one in a hundred", len(screen.Quads), n)
		}
		checkSpriteOrder(b, screen.Quads, len(screen.Quads), false)
	}, 100_000, 1_000_000)
}

// districtWorld spreads Sprites' sprites over ten screens by ten, a quarter of a screen at a time.
func districtWorld(b *testing.B, n int, history []arche.Value) (*arche.World, *gpu.Headless) {
	const across = 20 // districts
	images, screen := atlas.New(nil), &gpu.Headless{Width: screenWidth, Height: screenHeight}
	systems := append(gpu.Systems(gpu.Config{Backend: screen, Atlas: images}), interp.Systems()...)
	w := storeWorld(b, append(systems, arche.System{Name: "pace", Setup: pace})...)
	names, random := addSpriteImages(b, w, images), w.Rand()
	size := geom.XY(screenWidth, screenHeight).Scale(10.0 / across)
	for i := range n {
		district, layer := i/(n/(across*across)), random.IntN(spriteLayers)
		at := geom.XY(float32(district%across-across/2)+random.Float32(), float32(district/across-across/2)+random.Float32()).Mul(size)
		values := []arche.Value{
			arche.With(sim.AtPoint(at).Turned(random.Range(0, 2*math.Pi))), arche.With(gpu.Order{Layer: int8(layer)}),
			arche.With(gpu.Sprite{Image: names[random.IntN(spriteImages)], Tint: gpu.RGB(uint8(layer), 255, 255)}),
			arche.With(sim.Velocity{Linear: geom.XY(random.Range(-60, 60), random.Range(-60, 60))}),
		}
		if history == nil {
			values = values[:3]
		}
		w.Spawn(append(values, history...)...)
	}
	return w, screen
}
