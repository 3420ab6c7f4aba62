package arche

import "math"

// GameClock is the resource that stops or slows the game while menus go on. It is simulation state,
// so a pause is saved, replayed and rolled back like anything else.
//
// A change counts from the next [World.Step], so no tick is ever half run. A step on which game time
// does not reach a new tick is idle: only systems marked RealTime run, and events wait for the others.
// Slowing therefore changes when ticks happen, and never what happens in them.
type GameClock struct {
	// Paused makes every step idle.
	Paused bool
	// Scale is how fast the game runs, from 0 to 1. It is 1 at first. At 0.25, one step in four is a tick.
	Scale float32

	// ahead and loss are in units of 1/tickParts of a tick. All three fields are zero at full speed.
	ahead uint32 // how far the last tick lies beyond the game time at which the last step ends
	loss  uint32 // how far short of a tick the last step fell

	idle uint64 // steps since the last tick
}

// tickParts is how finely game time is counted. It is a whole number, so that nothing drifts.
const tickParts = 1 << 16

// Defaults implements [Defaulter].
func (c *GameClock) Defaults() { c.Scale = 1 }

// Stopped reports whether game time stands still: the clock is paused, or its scale is 0.
func (c *GameClock) Stopped() bool { return c.Paused || !(c.Scale > 0) }

// advance takes a step, and returns 0 if that is a tick, or else how many in a row have been idle. A
// world that has never asked for the resource has a nil one.
func (c *GameClock) advance() (idle uint64) {
	if c == nil {
		return 0
	}
	length := uint32(0)
	if !c.Stopped() {
		length = uint32(math.Ceil(float64(min(c.Scale, 1)) * tickParts))
	}
	c.loss = tickParts - length
	switch {
	case length == tickParts:
		c.ahead, c.idle = 0, 0
	case length > c.ahead:
		c.ahead, c.idle = c.ahead+tickParts-length, 0
	default:
		c.ahead, c.idle = c.ahead-length, c.idle+1
	}
	return c.idle
}

// scale turns a frame's moment into game time, which moves evenly across a step.
func (c *GameClock) scale(now moment) moment {
	if c == nil || c.loss == 0 {
		return now
	}
	speed, end := float32(float32(tickParts-c.loss)/tickParts), float32(float32(tickParts-c.ahead)/tickParts)
	return moment{dt: float32(now.dt * speed), fraction: end - float32((1-now.fraction)*speed)}
}
