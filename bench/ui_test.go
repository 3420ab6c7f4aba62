package bench

import (
	"slices"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/ui"
)

// BenchmarkLabels lays out, paints and packs a grid of labels whose numbers change every frame.
func BenchmarkLabels(b *testing.B) {
	atSizes(b, func(b *testing.B, n int) {
		w := arche.NewWorld(arche.Config{})
		defer w.Close()
		if err := w.AddSystems(slices.Concat(ui.Systems(), gpu.Systems(gpu.Config{}))...); err != nil {
			b.Fatal(err)
		}
		grid := ui.Spawn(w, arche.Entity{}, arche.With(ui.Panel{Layout: ui.Grid}))
		labels := make([]arche.Entity, n)
		for i := range labels {
			labels[i] = ui.Spawn(w, grid, arche.With(ui.Label{Text: "HP {}", Size: 12}))
		}
		frame := 0
		measure(b, n, func() {
			frame++
			for i, e := range labels {
				arche.Edit[ui.Label](w, e).Values[0] = float64(100 + (frame+i)%900)
			}
			w.Frame(1.0/60, 0)
		})
		if quads := arche.Resource[gpu.Stats](w).Quads; quads != len("HP100")*n {
			b.Fatalf("%d labels drew %d glyphs", n, quads)
		}
	}, 1000)
}
