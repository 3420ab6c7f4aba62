// Package sound synthesises the dungeon's effects and music.
package sound

import (
	"errors"
	"math"

	"example.com/throng/arche"
	"example.com/throng/audio"
)

const rate = 22050

// A tone slides from one pitch to another as it dies away.
type tone struct {
	wave            wave
	from, to        float64 // in hertz
	volume          float64
	start, duration float64 // in seconds
}

type wave int

const (
	triangle wave = iota
	square
	noise // a new random level on each cycle
)

// Add puts every sound into a library.
func Add(to *audio.Library) error {
	var errs []error
	for name, tones := range recipes() {
		errs = append(errs, to.Add(name, render(tones)))
	}
	return errors.Join(errs...)
}

func recipes() map[string][]tone {
	return map[string][]tone{
		"shot":    {{square, 820, 140, 0.12, 0, 0.1}, {noise, 7000, 1500, 0.2, 0, 0.08}},
		"reload":  {{noise, 3000, 2000, 0.2, 0, 0.04}, {square, 300, 500, 0.08, 0.3, 0.04}, {noise, 6000, 4000, 0.22, 0.75, 0.06}},
		"spell":   {{triangle, 260, 980, 0.3, 0, 0.25}, {triangle, 390, 1470, 0.15, 0.04, 0.25}},
		"swing":   {{noise, 2500, 9000, 0.2, 0, 0.16}},
		"dash":    {{noise, 5000, 900, 0.16, 0, 0.2}},
		"arrow":   {{triangle, 700, 240, 0.25, 0, 0.12}},
		"roar":    {{square, 130, 55, 0.18, 0, 0.4}, {noise, 900, 300, 0.2, 0, 0.35}},
		"splash":  {{noise, 4500, 700, 0.2, 0, 0.35}, {triangle, 180, 520, 0.2, 0.05, 0.12}},
		"blast":   {{noise, 1800, 90, 0.5, 0, 0.7}, {triangle, 120, 30, 0.45, 0, 0.45}},
		"hit":     {{square, 240, 90, 0.14, 0, 0.07}, {noise, 2500, 900, 0.14, 0, 0.05}},
		"hurt":    {{square, 330, 70, 0.26, 0, 0.25}, {noise, 1500, 400, 0.2, 0, 0.15}},
		"kill":    {{square, 420, 50, 0.15, 0, 0.22}, {noise, 3000, 300, 0.18, 0, 0.25}},
		"coin":    notes(square, 0.07, 0.06, 0.14, 83, 88),
		"pickup":  notes(triangle, 0.28, 0.06, 0.2, 72, 76, 79, 84),
		"gates":   {{noise, 700, 150, 0.4, 0, 0.35}, {square, 80, 45, 0.2, 0.08, 0.35}},
		"cleared": notes(square, 0.1, 0.1, 0.4, 69, 73, 76, 81),
		"descend": notes(triangle, 0.3, 0.11, 0.4, 76, 72, 69, 64, 57),
		"death":   notes(square, 0.15, 0.22, 0.6, 57, 56, 53, 45),
		"music":   music(),
	}
}

// notes plays MIDI keys one after another, a beat apart. Key 0 is a rest.
func notes(w wave, volume, beat, duration float64, keys ...int) (tones []tone) {
	for i, key := range keys {
		if hertz := 440 * math.Exp2(float64(key-69)/12); key != 0 {
			tones = append(tones, tone{w, hertz, hertz, volume, float64(i) * beat, duration})
		}
	}
	return tones
}

// music is eight bars in A minor. Its last note ends with its last bar, so that it loops in time.
func music() []tone {
	const beat = 0.21
	var bass, harp []int
	for _, chord := range [][3]int{{57, 60, 64}, {57, 60, 64}, {53, 57, 60}, {52, 56, 59}, {57, 60, 64}, {55, 59, 62}, {53, 57, 62}, {52, 56, 59}} {
		root, third, fifth := chord[0], chord[1], chord[2]
		bass = append(bass, root-12, 0, root-12, root-12, 0, root-12, fifth-24, root-12)
		harp = append(harp, root+12, fifth, third+12, fifth, fifth+12, third+12, root+12, 0)
	}
	return append(notes(triangle, 0.4, beat, beat, bass...), notes(triangle, 0.13, beat, 2*beat, harp...)...)
}

func render(tones []tone) audio.Clip {
	var samples []float32
	for _, t := range tones {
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
		if phase += hertz / rate; phase >= 1 {
			phase, level = phase-1, float64(random.Range(-1, 1))
		}
		switch t.wave {
		case triangle:
			level = 4*math.Abs(phase-0.5) - 1
		case square:
			level = math.Copysign(1, phase-0.5)
		}
		left := 1 - float64(i)/float64(len(samples))
		samples[i] += float32(level * t.volume * left * left * min(float64(i)/attack, 1))
	}
}
