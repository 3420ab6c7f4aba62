package bench

import (
	"bytes"
	"testing"

	"example.com/throng/arche"
)

// BenchmarkSnapshot snapshots and restores Frame's world.
func BenchmarkSnapshot(b *testing.B) {
	atSizes(b, func(b *testing.B, n int) {
		w := frameApp(b, n).World
		want := w.Hash()
		var snapshot arche.Snapshot
		measure(b, n, func() {
			if err := w.Snapshot(&snapshot); err != nil {
				b.Fatal(err)
			}
			w.Restore(&snapshot)
		})
		w.Step()
		stepped := w.Hash()
		w.Restore(&snapshot)
		if w.Hash() != want || stepped == want {
			b.Fatalf("hashes: %x at first, %x after a tick, %x restored", want, stepped, w.Hash())
		}
	}, 10_000, 100_000)
}

// BenchmarkCopy is Snapshot's yardstick: as many bytes as the rows of that world hold, copied there
// and back.
func BenchmarkCopy(b *testing.B) {
	atSizes(b, func(b *testing.B, n int) {
		size := 0
		for _, table := range frameApp(b, n).World.Stats().Tables {
			size += table.Rows * table.RowBytes
		}
		here, there := bytes.Repeat([]byte{7}, size), make([]byte, size)
		measure(b, n, func() {
			copy(there, here)
			copy(here, there)
		})
		b.ReportMetric(float64(size)/float64(n), "B/entity")
		if !bytes.Equal(here, there) || there[size-1] != 7 {
			b.Fatal("the copy differs")
		}
	}, 10_000, 100_000)
}
