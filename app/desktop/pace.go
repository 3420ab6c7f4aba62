//go:build cgo

package desktop

import (
	"cmp"
	"time"

	"example.com/throng/app"
)

// fastMonitor is the refresh rate that is assumed where the system gives none.
const fastMonitor = 240

// frameRate returns the most frames a second that the display allows, or 0 for no limit.
//
// Drivers may ignore vsync, and most do for a covered window. So vsync has a limit too, far enough
// above the refresh rate that it never delays a frame where vsync works.
func frameRate(d *app.Display, refreshRate int) int {
	if d.NoVsync {
		return d.FrameCap
	}
	limit := cmp.Or(refreshRate, fastMonitor) * 5 / 4
	return min(cmp.Or(d.FrameCap, limit), limit)
}

// A pacer spaces frames out. It aims at fixed times, so that oversleeping does not lower the rate.
type pacer struct {
	due time.Time // when the last frame was let through
}

// wait returns how long to sleep before the next frame.
func (p *pacer) wait(now time.Time, rate int) time.Duration {
	if rate > 0 {
		p.due = p.due.Add(time.Second / time.Duration(rate))
	}
	if rate == 0 || p.due.Before(now) { // a late frame earns no burst of early ones
		p.due = now
	}
	return p.due.Sub(now)
}
