package tween

import "math"

// A Timer says how long a change takes and how far it has got. To tween a value of your own, keep one in
// a component, call Advance each tick, and blend by Progress.
type Timer struct {
	Seconds float32 // that the change takes
	Delay   float32 // seconds before it first starts
	Ease    Ease
	Yoyo    bool // it then goes back the way it came, in as long again
	Loop    bool // it starts again for ever

	Elapsed float64 // seconds so far; a float32 would drift by whole ticks within minutes
	Done    bool    // it has come to its end
}

// Advance lets dt seconds pass, and reports whether that finished the change.
func (t *Timer) Advance(dt float32) (finished bool) {
	if t.Done {
		return false
	}
	t.Elapsed += float64(dt)
	rounding := float64(float64(dt) * 0.01) // by which a whole number of steps may fall short
	t.Done = !t.Loop && !(t.Elapsed+rounding < float64(t.Delay)+t.length())
	return t.Done
}

// length returns the seconds from a start to the next.
func (t *Timer) length() float64 {
	if t.Yoyo {
		return float64(t.Seconds) + float64(t.Seconds)
	}
	return float64(t.Seconds)
}

// Progress returns how far the change has got, with its ease: 0 at its start and 1 at its goal.
func (t *Timer) Progress() float32 {
	running := t.Elapsed - float64(t.Delay)
	switch {
	case !t.Done && running <= 0:
		return 0
	case t.Done && t.Yoyo:
		return 0
	case t.Done || !(t.Seconds > 0):
		return 1
	}
	laps := running / t.length()
	if t.Loop {
		laps -= math.Floor(laps)
	}
	if t.Yoyo {
		laps = 1 - math.Abs(1-(laps+laps))
	}
	return t.Ease.At(float32(laps))
}
