package bench

import (
	"fmt"
	"image"
	"math"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

const (
	spriteImages, spriteLayers = 8, 4
	spriteSide                 = 8
)

// BenchmarkSprites culls, orders and packs n visible, rotated sprites.
func BenchmarkSprites(b *testing.B) {
	atSizes(b, func(b *testing.B, n int) {
		w, screen := spriteWorld(b, n, false)
		measure(b, n, func() { w.Frame(1.0/60, 0) })
		checkSpriteOrder(b, screen.Quads, n, false)
	}, 10_000, 100_000, 1_000_000)
}

// BenchmarkSpritesYSort also sorts them by y. The time includes the tick that moves them.
func BenchmarkSpritesYSort(b *testing.B) {
	atSizes(b, func(b *testing.B, n int) {
		w, screen := spriteWorld(b, n, true)
		measure(b, n, func() {
			w.Step()
			w.Frame(1.0/60, 0)
		})
		checkSpriteOrder(b, screen.Quads, n, true)
	}, 10_000, 100_000, 1_000_000)
}

// spriteWorld scatters n sprites over the view, and then replaces a random tenth of them. The red of
// each one's tint is its layer.
func spriteWorld(b *testing.B, n int, ySort bool) (*arche.World, *gpu.Headless) {
	w := arche.NewWorld(arche.Config{Seed: 1})
	b.Cleanup(w.Close)
	images, screen := atlas.New(nil), &gpu.Headless{Width: 1920, Height: 1080}
	names := addSpriteImages(b, w, images)
	systems := append(gpu.Systems(gpu.Config{Backend: screen, Atlas: images}), arche.System{Name: "pace", Setup: pace})
	if err := w.AddSystems(systems...); err != nil {
		b.Fatal(err)
	}

	random := w.Rand()
	spawn := func() arche.Entity {
		layer := random.IntN(spriteLayers)
		return w.Spawn(
			arche.With(sim.At(random.Range(-900, 900), random.Range(-480, 480)).Turned(random.Range(0, 2*math.Pi))),
			arche.With(sim.Velocity{Linear: geom.XY(random.Range(-60, 60), random.Range(-60, 60))}),
			arche.With(gpu.Sprite{Image: names[random.IntN(spriteImages)], Tint: gpu.RGB(uint8(layer), 255, 255)}),
			arche.With(gpu.Order{Layer: int8(layer), YSort: ySort}),
		)
	}
	entities := make([]arche.Entity, n)
	for i := range entities {
		entities[i] = spawn()
	}
	for w.Len() > n-n/10 {
		w.Despawn(entities[random.IntN(n)])
	}
	for w.Len() < n {
		spawn()
	}
	return w, screen
}

func addSpriteImages(b *testing.B, w *arche.World, images *atlas.Atlas) (names [spriteImages]arche.Name) {
	for i := range names {
		names[i] = w.Name(fmt.Sprint("image", i))
		if err := images.AddImage(w.Text(names[i]), image.NewRGBA(image.Rect(0, 0, spriteSide+i, spriteSide))); err != nil {
			b.Fatal(err)
		}
	}
	return names
}

// pace walks everything to and fro, so that it stays in view however long the benchmark runs.
func pace(s *arche.Scope) arche.Job {
	transforms, velocities := arche.Write[sim.Transform](s), arche.Read[sim.Velocity](s)
	return func(c *arche.Chunk) {
		dt := c.Dt()
		if c.Tick()/32%2 == 1 {
			dt = -dt
		}
		t := transforms.In(c)
		for i, v := range velocities.In(c) {
			t[i].Position = t[i].Position.Add(v.Linear.Scale(dt))
		}
	}
}

func checkSpriteOrder(b *testing.B, quads []gpu.Quad, n int, ySort bool) {
	if len(quads) != n {
		b.Fatalf("%d of %d sprites were packed", len(quads), n)
	}
	for i := 1; i < n; i++ {
		under, over := &quads[i-1], &quads[i]
		rise := int(over.Tint.NRGBA().R) - int(under.Tint.NRGBA().R)
		if rise < 0 || ySort && rise == 0 && over.Center.Y+spriteSide/2 < under.Center.Y+spriteSide/2 {
			b.Fatalf("quad %d is out of order", i)
		}
	}
}
