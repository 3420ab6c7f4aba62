package buffer

import (
	"slices"
	"testing"
)

func TestSlackWaitsForABurstToBeOver(t *testing.T) {
	var s Slack
	for call := 1; call <= 3*Patience; call++ {
		used := 100
		if call == Patience-1 {
			used = 30_000 // a second wave starts the wait again
		}
		if got, want := s.Excessive(used, 100_000), call == 2*Patience-1 || call == 3*Patience-1; got != want {
			t.Fatalf("call %d: got %v", call, got)
		}
	}
}

func TestFittedMemoryIsNotExcessive(t *testing.T) {
	for _, n := range []int{0, 1, 100, 1000, 5000} {
		var s Slack
		fitted := Fitted(make([]int, n, 100_000))
		for range 2 * Patience {
			if len(fitted) != n || s.Excessive(n, cap(fitted)) {
				t.Fatalf("%d elements became %d with room for %d", n, len(fitted), cap(fitted))
			}
		}
	}
}

func TestRegularWavesStopBeingGivenBack(t *testing.T) {
	var s Slack
	var releases []int
	held := 0
	for call := range 20 * 600 {
		used := 0
		if call%600 == 0 {
			used, held = 50_000, 60_000
		}
		if s.Excessive(used, held) {
			releases, held = append(releases, call), 0
		}
	}
	if want := []int{Patience, 600 + 2*Patience, 1200 + 4*Patience}; !slices.Equal(releases, want) {
		t.Errorf("memory was given back at calls %v, want %v", releases, want)
	}
}
