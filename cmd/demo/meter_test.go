package main

import (
	"math"
	"testing"
	"time"
)

func TestPercentilesAreWithinHalfAPercent(t *testing.T) {
	var m meter
	for i := range 200 {
		m.frame(time.Duration(200-i) * time.Millisecond)
	}
	for p, want := range map[int]float64{50: 100, 99: 198, 100: 200} {
		if got := milliseconds(m.percentile(p)); math.Abs(got/want-1) > 0.005 {
			t.Errorf("p%d = %v ms, want %v", p, got, want)
		}
	}
}

var kept []byte

func TestAllocationsAreCountedAfterTheWarmUp(t *testing.T) {
	m := meter{warmUp: 100}
	for frame := range 1100 {
		for range map[bool]int{true: 500, false: 2}[frame < 100] {
			kept = make([]byte, 64)
		}
		m.frame(time.Millisecond)
	}
	if got := m.allocsPerFrame(); math.Round(got) != 2 {
		t.Errorf("%v allocations a frame, want 2", got)
	}
}
