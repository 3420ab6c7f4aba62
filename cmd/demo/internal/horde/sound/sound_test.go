package sound

import (
	"slices"
	"testing"

	"example.com/throng/cmd/demo/internal/synth"
)

func TestEveryCueAndTheMusicAreAudibleAndUnclipped(t *testing.T) {
	all := voices()
	for i, v := range append(all[:], voice{name: "music", parts: music()}) {
		s := synth.Mix(v.parts...).Samples
		if peak := max(slices.Max(s), -slices.Min(s)); peak < 0.05 || peak > 1 {
			t.Errorf("sound %d, %q, peaks at %v", i, v.name, peak)
		}
	}
}
