package mix

import "math"

// A fade brings a voice in or takes it out. Its gain is a quarter of a sine, so that one voice going
// out and another coming in keep a constant power between them.
type fade struct {
	depth float64 // from 0, at full level, to 1, in silence
	speed float64 // how fast depth falls, each second
}

func fadeIn(seconds float32) fade {
	if seconds <= 0 {
		return fade{}
	}
	return fade{depth: 1, speed: 1 / float64(seconds)}
}

func (f fade) depthAfter(seconds float64) float64 { return min(max(f.depth-f.speed*seconds, 0), 1) }

func (f *fade) pass(seconds float64) { f.depth = f.depthAfter(seconds) }

func (f fade) over() bool { return f.speed < 0 && f.depth == 1 }

// apply returns the next samples as the fade leaves them: in out, or as they are at full level.
func (f fade) apply(out, samples []float32, channels, rate int) []float32 {
	if f.depth == 0 && f.speed >= 0 {
		return samples
	}
	for i := range len(samples) / channels {
		gain := float32(math.Sin((1 - f.depthAfter(float64(i)/float64(rate))) * (math.Pi / 2)))
		for c := i * channels; c < (i+1)*channels; c++ {
			out[c] = samples[c] * gain
		}
	}
	return out
}
