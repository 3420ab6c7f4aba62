package synth

import "testing"

func TestKey69Is440Hertz(t *testing.T) {
	s, rises := Mix(Notes(Triangle, 1, 1, 1, 69)).Samples, 0
	for i := 1; i < len(s); i++ {
		if s[i-1] < 0 && s[i] >= 0 {
			rises++
		}
	}
	if rises != 440 {
		t.Errorf("%d cycles in a second", rises)
	}
}
