// Package clock measures short times. On Windows time.Now moves in steps of up to 15.6 ms, which is
// a whole frame, so there this reads the performance counter.
package clock

import "time"

// Now is time.Now, finely. Compare its results only with each other.
func Now() time.Time { return now() }

// Since returns the time that has passed since a result of [Now].
func Since(start time.Time) time.Duration { return since(start) }
