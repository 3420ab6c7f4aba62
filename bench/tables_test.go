package bench

import (
	"testing"
	"time"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// BenchmarkThinTables is a tick and a frame of n moving sprites that each have a random choice of 14
// tags, so that most have a table to themselves.
func BenchmarkThinTables(b *testing.B) {
	tags := []arche.Value{
		arche.With(marker[int]{}), arche.With(marker[int8]{}), arche.With(marker[int16]{}), arche.With(marker[int32]{}), arche.With(marker[int64]{}),
		arche.With(marker[uint]{}), arche.With(marker[uint8]{}), arche.With(marker[uint16]{}), arche.With(marker[uint32]{}), arche.With(marker[uint64]{}),
		arche.With(marker[bool]{}), arche.With(marker[string]{}), arche.With(marker[float32]{}), arche.With(marker[float64]{}),
	}
	atSizes(b, func(b *testing.B, n int) {
		a, err := app.New(app.Config{})
		if err != nil {
			b.Fatal(err)
		}
		b.Cleanup(a.Close)
		w := a.World
		for range n {
			e := w.Spawn(arche.With(sim.At(0, 0)), arche.With(sim.Velocity{Linear: geom.XY(0.01, 0)}), arche.With(interp.History{}),
				arche.With(gpu.Sprite{Image: w.Name(atlas.White)}))
			for _, tag := range tags {
				if w.Rand().IntN(2) == 0 {
					w.Add(e, tag)
				}
			}
		}
		measure(b, n, func() { a.Update(time.Second/60 + 1) })
		wantCount(b, arche.Resource[gpu.Stats](w).Sprites, n)
		b.ReportMetric(float64(len(w.Stats().Tables)), "tables")
	}, 10_000)
}
