package bench

import (
	"image"
	"slices"
	"testing"
	"time"

	"example.com/throng/arche"
	"example.com/throng/gpu/tilemap"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/tile"
)

// BenchmarkSnapshotWithMap reports how much an unchanged 1024×1024 map adds to Snapshot. One world
// is timed with the map and without it by turns, since two worlds differ by more than the map costs.
func BenchmarkSnapshotWithMap(b *testing.B) {
	atSizes(b, func(b *testing.B, n int) {
		w := frameApp(b, n).World
		level := spawnMap(b, w, 1024)
		cells, _ := arche.Get[tile.Map](w, level)
		tileset, _ := arche.Get[tilemap.Tileset](w, level)
		var snapshot arche.Snapshot
		roundTrip := func() (took time.Duration) {
			for range 2 { // the first fits the snapshot to the world
				start := time.Now()
				if err := w.Snapshot(&snapshot); err != nil {
					b.Fatal(err)
				}
				w.Restore(&snapshot)
				took = time.Since(start)
			}
			return took
		}
		var with, without []time.Duration
		for b.Loop() {
			with = append(with, roundTrip())
			if got, _ := arche.Get[tile.Map](w, level); got != cells {
				b.Fatal("the map was not restored")
			}
			w.Despawn(level)
			without = append(without, roundTrip())
			level = w.Spawn(arche.With(sim.At(0, 0)), arche.With(cells), arche.With(tilemap.Look{}), arche.With(tileset))
		}
		slices.Sort(with)
		slices.Sort(without)
		b.ReportMetric(float64(with[b.N/2]), "ns/op")
		b.ReportMetric(100*(float64(with[b.N/2])/float64(without[b.N/2])-1), "%added")
	}, 100_000)
}

// BenchmarkMapChange changes one of a layer's n cells, and then hashes the world, snapshots it, or saves it.
func BenchmarkMapChange(b *testing.B) {
	for _, then := range []string{"hash", "snapshot", "save"} {
		b.Run(then, func(b *testing.B) {
			atSizes(b, func(b *testing.B, n int) {
				w, side := arche.NewWorld(arche.Config{}), int(geom.Sqrt(float32(n)))
				b.Cleanup(w.Close)
				w.Register(arche.TypeOf[sim.Transform](), arche.TypeOf[tile.Map](), arche.TypeOf[tilemap.Look](), arche.TypeOf[tilemap.Tileset]())
				level := spawnMap(b, w, side)
				var snapshot arche.Snapshot
				var save *arche.Save
				var err error
				first, turn := w.Hash(), 0
				measure(b, n, func() {
					turn++
					arche.Edit[tile.Map](w, level).Set(0, image.Pt(turn*17%side, turn*31%side), tile.Cell(17+turn/side%2))
					switch then {
					case "hash":
						w.Hash()
					case "snapshot":
						err = w.Snapshot(&snapshot)
					default:
						save, err = w.Save("")
					}
				})
				if err != nil || w.Hash() == first {
					b.Fatal("the map has not changed:", err)
				}
				if save != nil {
					b.ReportMetric(float64(len(save.Bytes()))/float64(mapLayers*n), "B/cell")
				}
			}, 64*64, 1024*1024)
		})
	}
}
