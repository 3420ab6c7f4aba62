package app

import (
	"math"
	"time"
)

// maxTicksPerFrame keeps a slow frame from causing a slower one.
const maxTicksPerFrame = 5

// Clock deals real time out in fixed steps. It is handed the time, and never reads it.
type Clock struct {
	// Paused stops ticks. Frames go on, at the same fraction.
	Paused bool
	// Scale is how fast game time runs: 1 at first, 0.5 for slow motion.
	Scale float64

	rate int64
	// owed is time not yet simulated, in billionths of a tick: nanoseconds times ticks a second. A
	// sixtieth of a second is no whole number of nanoseconds, but in these units nothing drifts.
	owed    int64
	steps   int
	dropped int64
}

const oneTick = int64(time.Second)

// Step pauses the clock and lets exactly one more tick through, on the next frame.
func (c *Clock) Step() {
	c.Paused = true
	c.steps++
}

// Dropped returns how many ticks were skipped because frames came too late to run them.
func (c *Clock) Dropped() int64 { return c.dropped }

// advance takes the real time since the last frame, and returns how many ticks to run.
func (c *Clock) advance(elapsed time.Duration) int {
	ticks := int64(min(c.steps, maxTicksPerFrame))
	c.steps -= int(ticks)
	if c.Paused || elapsed <= 0 || !(c.Scale > 0) {
		return int(ticks)
	}
	scaled := int64(min(math.Round(float64(elapsed)*c.Scale), float64(math.MaxInt64/2/c.rate)))
	c.owed += scaled * c.rate
	ticks += c.owed / oneTick
	c.owed %= oneTick
	c.dropped += max(ticks-maxTicksPerFrame, 0)
	return int(min(ticks, maxTicksPerFrame))
}

// fraction returns how far the time is between the last tick and the next, from 0 to just under 1.
func (c *Clock) fraction() float32 {
	return min(float32(float64(c.owed)/float64(oneTick)), math.Nextafter32(1, 0))
}

func (c *Clock) tickLength() time.Duration { return time.Second / time.Duration(c.rate) }
