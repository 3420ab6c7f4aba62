package sound

import (
	"math"
	"slices"
	"testing"
)

func TestEverySoundIsAudibleUnclippedAndFreeOfClicks(t *testing.T) {
	for name, tones := range recipes() {
		s := render(tones).Samples
		peak := max(slices.Max(s), -slices.Min(s))
		if first, last := s[0], s[len(s)-1]; peak < 0.05 || peak > 1 || first != 0 || math.Abs(float64(last)) > 0.001 {
			t.Errorf("%s peaks at %v, starts at %v and ends at %v", name, peak, first, last)
		}
	}
}

func TestKey69Is440Hertz(t *testing.T) {
	s, rises := render(notes(triangle, 1, 1, 1, 69)).Samples, 0
	for i := 1; i < len(s); i++ {
		if s[i-1] < 0 && s[i] >= 0 {
			rises++
		}
	}
	if rises != 440 {
		t.Errorf("%d cycles in a second", rises)
	}
}
