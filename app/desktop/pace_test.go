//go:build cgo

package desktop

import (
	"testing"
	"time"

	"example.com/throng/app"
)

func TestVsyncHasALimitAboveTheRefreshRate(t *testing.T) {
	for _, c := range []struct {
		display       app.Display
		refresh, want int
	}{
		{app.Display{}, 60, 75}, {app.Display{}, 0, 300}, {app.Display{FrameCap: 30}, 60, 30}, {app.Display{FrameCap: 500}, 144, 180},
		{app.Display{NoVsync: true}, 60, 0}, {app.Display{NoVsync: true, FrameCap: 500}, 60, 500},
	} {
		if got := frameRate(&c.display, c.refresh); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}

func TestThePacerMakesUpForOversleepingButNotForSlowFrames(t *testing.T) {
	var p pacer
	now := time.Now()
	for i, c := range []struct{ work, rate, wait time.Duration }{
		{0, 100, 0}, {3, 100, 7}, {1 + 3, 100, 6}, {50, 100, 0}, {3, 100, 7}, {3, 0, 0}, {3, 50, 17}, {30, 50, 0},
	} {
		now = now.Add(c.work * time.Millisecond)
		got := p.wait(now, int(c.rate))
		if got != c.wait*time.Millisecond {
			t.Errorf("frame %d waits %v, want %d ms", i, got, c.wait)
		}
		now = now.Add(got)
	}
}
