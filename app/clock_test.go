package app

import (
	"math"
	"testing"
	"time"
)

func TestClockNeverDrifts(t *testing.T) {
	for _, frame := range []time.Duration{time.Millisecond, 16 * time.Millisecond, 50 * time.Millisecond} {
		c, ticks := Clock{Scale: 1, rate: 60}, 0
		for range time.Hour / frame {
			ticks += c.advance(frame)
		}
		if ticks != 60*3600 || c.fraction() != 0 || c.Dropped() != 0 {
			t.Errorf("an hour of %v frames gave %d ticks and %v, and dropped %d", frame, ticks, c.fraction(), c.Dropped())
		}
	}
}

func TestAfterAnHoursSuspendTheNextFrameRunsFiveTicks(t *testing.T) {
	c := Clock{Scale: 1, rate: 60}
	if got := c.advance(time.Hour); got != 5 || c.Dropped() != 60*3600-5 {
		t.Errorf("ran %d ticks and dropped %d", got, c.Dropped())
	}
	if got := c.advance(time.Millisecond); got != 0 {
		t.Errorf("the frame after ran %d ticks", got)
	}
}

func TestPauseHoldsTheFractionAndStepRunsOneTick(t *testing.T) {
	c := Clock{Scale: 1, rate: 100}
	c.advance(2500 * time.Microsecond)
	c.Step()
	if first, second := c.advance(time.Second), c.advance(time.Second); first != 1 || second != 0 || c.fraction() != 0.25 {
		t.Errorf("ran %d and %d ticks, at fraction %v", first, second, c.fraction())
	}
	c.Paused = false
	if got := c.advance(7500 * time.Microsecond); got != 1 || c.Dropped() != 0 {
		t.Errorf("resumed with %d ticks, and dropped %d", got, c.Dropped())
	}
}

func TestTimeScale(t *testing.T) {
	for scale, want := range map[float64]int{0.5: 30, 2: 120, 0: 0, -1: 0, math.NaN(): 0, math.Inf(1): 500} {
		c, ticks := Clock{Scale: scale, rate: 60}, 0
		for range 100 {
			ticks += c.advance(10 * time.Millisecond)
		}
		if ticks != want {
			t.Errorf("a second at scale %v gave %d ticks, want %d", scale, ticks, want)
		}
	}
}

func TestFractionStaysBelowOne(t *testing.T) {
	c := Clock{Scale: 1, rate: 1}
	c.advance(time.Second - 1)
	if c.fraction() >= 1 {
		t.Errorf("fraction = %v", c.fraction())
	}
}
