package sound

import (
	"math"
	"slices"
	"testing"

	"example.com/throng/cmd/demo/internal/synth"
)

func TestEverySoundIsAudibleUnclippedAndFreeOfClicks(t *testing.T) {
	for name, parts := range recipes() {
		s := synth.Mix(parts...).Samples
		peak := max(slices.Max(s), -slices.Min(s))
		if first, last := s[0], s[len(s)-1]; peak < 0.05 || peak > 1 || first != 0 || math.Abs(float64(last)) > 0.001 {
			t.Errorf("%s peaks at %v, starts at %v and ends at %v", name, peak, first, last)
		}
	}
}
