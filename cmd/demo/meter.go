package main

import (
	"math"
	"runtime"
	"time"
)

// Frame times are counted in buckets 0.5% wide, from a microsecond to hours, so that a run of any
// length is measured without allocating.
const (
	bucketRatio = 1.005
	buckets     = 5000
)

// meter measures a run's frames.
type meter struct {
	// warmUp is how many frames may allocate before allocations are counted.
	warmUp  int
	frames  int
	counts  [buckets]int
	longest time.Duration
	memory  runtime.MemStats
	mallocs uint64
}

func (m *meter) frame(took time.Duration) {
	bucket := math.Log(max(float64(took)/float64(time.Microsecond), 1)) / math.Log(bucketRatio)
	m.counts[min(int(bucket), buckets-1)]++
	m.longest = max(m.longest, took)
	m.frames++
	if m.frames == m.warmUp {
		runtime.ReadMemStats(&m.memory)
		m.mallocs = m.memory.Mallocs
	}
}

// percentile returns the time that p percent of the frames did not exceed.
func (m *meter) percentile(p int) time.Duration {
	left := (m.frames*p + 99) / 100
	for bucket, count := range m.counts {
		left -= count
		if left <= 0 {
			return min(time.Duration(math.Pow(bucketRatio, float64(bucket)+0.5)*float64(time.Microsecond)), m.longest)
		}
	}
	return m.longest
}

// allocsPerFrame must be the first thing called after the last frame. It is zero if no frame
// followed the warm-up.
func (m *meter) allocsPerFrame() float64 {
	runtime.ReadMemStats(&m.memory)
	if m.frames <= m.warmUp {
		return 0
	}
	return float64(m.memory.Mallocs-m.mallocs) / float64(m.frames-m.warmUp)
}

// liveHeap returns the bytes of Go heap that are in use.
func (m *meter) liveHeap() uint64 {
	runtime.GC()
	runtime.ReadMemStats(&m.memory)
	return m.memory.HeapAlloc
}
