package clock

import (
	"time"

	"example.com/throng/internal/raw"
)

var (
	epoch      = time.Now()
	firstCount = raw.PerformanceCounter()
	frequency  = raw.PerformanceFrequency()
)

func now() time.Time { return epoch.Add(duration(raw.PerformanceCounter()-firstCount, frequency)) }

func since(start time.Time) time.Duration { return now().Sub(start) }

// duration takes the whole seconds apart, as counts times a billion would overflow in 15 minutes.
func duration(counts, perSecond int64) time.Duration {
	return time.Duration(counts/perSecond)*time.Second + time.Duration(counts%perSecond*int64(time.Second)/perSecond)
}
