package clock

import (
	"testing"
	"time"

	"example.com/throng/internal/memtest"
)

// A busy machine lengthens some steps, but not the shortest of a thousand.
func TestTheClockMovesForwardInFineSteps(t *testing.T) {
	shortest := time.Hour
	for range 1000 {
		start, step := Now(), time.Duration(0)
		for step == 0 {
			step = Since(start)
		}
		shortest = min(shortest, step)
	}
	if shortest < 0 || shortest > 5*time.Microsecond {
		t.Errorf("the shortest step is %v", shortest)
	}
}

// Each clock's span is held within one of the other, so no delay can fail this.
func TestTheClockKeepsTheSystemsPace(t *testing.T) {
	const coarseStep = 32 * time.Millisecond
	outer, start, inner := time.Now(), Now(), time.Now()
	time.Sleep(200 * time.Millisecond)
	least, got, most := time.Since(inner), Since(start), time.Since(outer)
	if got < least-coarseStep || got > most+coarseStep {
		t.Errorf("measured %v, where the system saw %v to %v", got, least, most)
	}
}

func TestReadingAllocatesNothing(t *testing.T) {
	memtest.Steady(t, 100, func() { Since(Now()) })
}
