package bench

import (
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/sim"
)

// BenchmarkChainDraw draws one chain of n sprites, each of which inherits its order from the last.
func BenchmarkChainDraw(b *testing.B) {
	atSizes(b, func(b *testing.B, n int) {
		w, screen := arche.NewWorld(arche.Config{}), &gpu.Headless{Width: 1920, Height: 1080}
		b.Cleanup(w.Close)
		if err := w.AddSystems(gpu.Systems(gpu.Config{Backend: screen})...); err != nil {
			b.Fatal(err)
		}
		spawnChain(b, w, n)
		measure(b, n, func() { w.Frame(1.0/60, 0) })
		if len(screen.Quads) != n {
			b.Fatalf("%d of %d links were drawn", len(screen.Quads), n)
		}
	}, 500, 5000)
}

// BenchmarkChainClone copies such a chain, and despawns the copy.
func BenchmarkChainClone(b *testing.B) {
	atSizes(b, func(b *testing.B, n int) {
		w := arche.NewWorld(arche.Config{})
		b.Cleanup(w.Close)
		top := spawnChain(b, w, n)
		measure(b, n, func() { w.Despawn(sim.CloneTree(w, top)) })
	}, 500, 5000)
}

func spawnChain(b *testing.B, w *arche.World, n int) (top arche.Entity) {
	spawn := func() arche.Entity {
		return w.Spawn(arche.With(sim.At(0, 0)), arche.With(gpu.Sprite{Image: w.Name(atlas.White)}), arche.With(gpu.Order{Inherit: true}))
	}
	top = spawn()
	for last := top; n > 1; n-- {
		link := spawn()
		if err := sim.Attach(w, link, last, sim.KeepLocal); err != nil {
			b.Fatal(err)
		}
		last = link
	}
	return top
}
