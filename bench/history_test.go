package bench

import (
	"testing"
	"time"

	"example.com/throng/arche"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// benchHistory times recording and sampling. Real motion moves and turns the entities every tick,
// and its time is taken off, since it is not part of the history.
func benchHistory(b *testing.B, period int) {
	atSizes(b, func(b *testing.B, n int) {
		w := storeWorld(b, append(interp.Systems(), sim.MotionSystem())...)
		var last arche.Entity
		for range period {
			last = w.SpawnBatch(n/period, arche.With(sim.At(0, 0)), arche.With(interp.History{}), arche.With(w.Deal(period)),
				arche.With(sim.Velocity{Linear: geom.XY(60, 0)}), arche.With(sim.Spin{Angular: geom.XYZ(0, 0, 1)}))[0]
		}
		frame := func() {
			w.Step()
			w.Frame(1.0/60, 0.5)
		}
		for range 2 * period {
			frame()
		}
		var moving time.Duration
		b.ReportAllocs()
		for b.Loop() {
			frame()
			motion, _ := w.System("motion")
			moving += motion.Last
		}
		b.ReportMetric(float64(b.Elapsed()-moving)/float64(b.N), "ns/op")
		b.ReportMetric(float64(b.Elapsed()-moving)/float64(b.N)/float64(n), "ns/entity")
		pose, _ := arche.Get[interp.Pose](w, last)
		if behind := float32(w.Tick()) - pose.Position.X; behind <= 0 || behind > float32(2*period) || pose.Rotation.Z == 0 {
			b.Fatalf("drawn at %v on tick %d", pose, w.Tick())
		}
	}, 1_000_000)
}

func BenchmarkHistory(b *testing.B)          { benchHistory(b, 1) }
func BenchmarkHistoryStaggered(b *testing.B) { benchHistory(b, 16) }
