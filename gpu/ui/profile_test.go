package ui

import (
	"testing"
	"time"

	"example.com/throng/arche"
)

func TestAProfileAveragesWhatEachSystemTookInEachFrame(t *testing.T) {
	var p profile
	now, total := time.Unix(1, 0), time.Hour // what it took before the overlay was shown does not count
	frame := func(elapsed, took time.Duration) {
		now, total = now.Add(elapsed*time.Millisecond), total+took*time.Millisecond
		p.begin(now)
		p.note(arche.SystemInfo{Name: "idle"})
		p.note(arche.SystemInfo{Name: "motion", Total: total})
	}
	frame(0, 0)
	frame(10, 0) // a frame with no tick
	frame(30, 8) // and one with two
	if p.mean != 20 || p.history[1] != 30 || p.systems[0].mean != 0 || p.systems[1].mean != 4 {
		t.Errorf("got %+v", p)
	}
}
