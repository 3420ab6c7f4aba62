package bench

import (
	"image"
	"math"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/gpu/particle"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// BenchmarkParticles draws a frame of n live particles from 100 emitters, all in view. They live for
// a second on average, so a sixtieth of them are born and as many die in each frame.
func BenchmarkParticles(b *testing.B) {
	atSizes(b, func(b *testing.B, n int) {
		w, screen := particleWorld(b, n)
		for range 240 { // until births and deaths balance
			w.Frame(1.0/60, 0)
		}
		measure(b, n, func() { w.Frame(1.0/60, 0) })
		if drawn := len(screen.Quads); drawn < n-n/50 || drawn > n+n/50 {
			b.Fatalf("%d particles were packed, want about %d", drawn, n)
		}
		view, faded := arche.Resource[gpu.View](w).Bounds(), 0
		for _, q := range screen.Quads {
			if !view.Contains(q.Center) {
				b.Fatalf("a particle is out of view, at %v", q.Center)
			}
			if q.Tint.NRGBA().A < 128 {
				faded++
			}
		}
		if faded < n/5 || faded > n/3 {
			b.Fatalf("%d of %d are in the last quarter of their lives", faded, n)
		}
	}, 10_000, 100_000, 1_000_000)
}

func particleWorld(b *testing.B, n int) (*arche.World, *gpu.Headless) {
	const emitters = 100
	w := arche.NewWorld(arche.Config{Seed: 1})
	b.Cleanup(w.Close)
	images, screen := atlas.New(nil), &gpu.Headless{Width: 1920, Height: 1080}
	if err := images.AddImage("ember", image.NewRGBA(image.Rect(0, 0, spriteSide, spriteSide))); err != nil {
		b.Fatal(err)
	}
	if err := w.AddSystems(append(gpu.Systems(gpu.Config{Backend: screen, Atlas: images}), particle.System())...); err != nil {
		b.Fatal(err)
	}
	for i := range emitters {
		w.Spawn(
			arche.With(sim.At(w.Rand().Range(-700, 700), w.Rand().Range(-300, 200))),
			arche.With(gpu.Order{Layer: int8(i % spriteLayers)}),
			arche.With(particle.Emitter{
				Rate: float32(n) / emitters, Lifetime: particle.Between(0.5, 1.5), Image: w.Name("ember"),
				Area: geom.Vec2{X: 20, Y: 20}, Spread: 2 * math.Pi, Speed: particle.Between(40, 160), Gravity: geom.Vec2{Y: 100},
				Size: particle.Between(4, 12), Angle: particle.Between(0, 2*math.Pi), Spin: particle.Between(-3, 3),
				SpeedCurve: []float32{1, 0.5, 0.2}, SizeCurve: []float32{0.5, 1, 0.2},
				Colors: []gpu.Color{gpu.RGB(255, 240, 160), gpu.RGB(255, 120, 0), gpu.RGBA(80, 0, 0, 0)},
			}),
		)
	}
	return w, screen
}
