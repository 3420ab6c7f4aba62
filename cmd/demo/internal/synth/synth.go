// Package synth makes the demo's sounds out of simple tones, so that it needs no sound files.
package synth

import (
	"errors"
	"math"
	"slices"

	"example.com/throng/arche"
	"example.com/throng/audio"
)

const rate = 22050

// A Sound is tones that play together.
type Sound []tone

type tone struct {
	wave                              Wave
	from, to, volume, start, duration float64
}

// Wave is the shape of a tone.
type Wave int

// The waves.
const (
	Triangle Wave = iota
	Square
	Noise // a new random level on each cycle
)

// Tone slides from one pitch to another, in hertz, as it dies away. Its start and duration are in seconds.
func Tone(w Wave, from, to, volume, start, duration float64) Sound {
	return Sound{{w, from, to, volume, start, duration}}
}

// Notes plays MIDI keys one after another, a beat apart. Key 0 is a rest.
func Notes(w Wave, volume, beat, duration float64, keys ...int) (tones Sound) {
	for i, key := range keys {
		if key != 0 {
			hertz := 440 * math.Exp2(float64(key-69)/12)
			tones = append(tones, tone{w, hertz, hertz, volume, float64(i) * beat, duration})
		}
	}
	return tones
}

// Add puts sounds into a library, each mixed from its parts.
func Add(to *audio.Library, recipes map[string][]Sound) error {
	var errs []error
	for name, parts := range recipes {
		errs = append(errs, to.Add(name, Mix(parts...)))
	}
	return errors.Join(errs...)
}

// Mix renders sounds together.
func Mix(parts ...Sound) audio.Clip {
	var samples []float32
	for _, t := range slices.Concat(parts...) {
		first, n := int(t.start*rate), int(t.duration*rate)
		samples = append(samples, make([]float32, max(first+n-len(samples), 0))...)
		t.mixInto(samples[first : first+n])
	}
	return audio.Clip{Rate: rate, Samples: samples}
}

func (t tone) mixInto(samples []float32) {
	const attack = 0.003 * rate // long enough not to click
	random, phase, level := arche.NewRand(1), 0.0, 0.0
	hertz, slide := t.from, math.Pow(t.to/t.from, 1/float64(len(samples)))
	for i := range samples {
		hertz *= slide
		phase += hertz / rate
		if phase >= 1 {
			phase, level = phase-1, float64(random.Range(-1, 1))
		}
		switch t.wave {
		case Triangle:
			level = 4*math.Abs(phase-0.5) - 1
		case Square:
			level = math.Copysign(1, phase-0.5)
		}
		left := 1 - float64(i)/float64(len(samples))
		samples[i] += float32(level * t.volume * left * left * min(float64(i)/attack, 1))
	}
}
