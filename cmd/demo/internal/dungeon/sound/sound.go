// Package sound synthesises the dungeon's effects and music.
package sound

import (
	"example.com/throng/audio"
	"example.com/throng/cmd/demo/internal/synth"
)

// Add puts every sound into a library.
func Add(to *audio.Library) error { return synth.Add(to, recipes()) }

func recipes() map[string][]synth.Sound {
	return map[string][]synth.Sound{
		"shot":    {synth.Tone(synth.Square, 820, 140, 0.12, 0, 0.1), synth.Tone(synth.Noise, 7000, 1500, 0.2, 0, 0.08)},
		"reload":  {synth.Tone(synth.Noise, 3000, 2000, 0.2, 0, 0.04), synth.Tone(synth.Square, 300, 500, 0.08, 0.3, 0.04), synth.Tone(synth.Noise, 6000, 4000, 0.22, 0.75, 0.06)},
		"spell":   {synth.Tone(synth.Triangle, 260, 980, 0.3, 0, 0.25), synth.Tone(synth.Triangle, 390, 1470, 0.15, 0.04, 0.25)},
		"swing":   {synth.Tone(synth.Noise, 2500, 9000, 0.2, 0, 0.16)},
		"dash":    {synth.Tone(synth.Noise, 5000, 900, 0.16, 0, 0.2)},
		"arrow":   {synth.Tone(synth.Triangle, 700, 240, 0.25, 0, 0.12)},
		"roar":    {synth.Tone(synth.Square, 130, 55, 0.18, 0, 0.4), synth.Tone(synth.Noise, 900, 300, 0.2, 0, 0.35)},
		"splash":  {synth.Tone(synth.Noise, 4500, 700, 0.2, 0, 0.35), synth.Tone(synth.Triangle, 180, 520, 0.2, 0.05, 0.12)},
		"blast":   {synth.Tone(synth.Noise, 1800, 90, 0.5, 0, 0.7), synth.Tone(synth.Triangle, 120, 30, 0.45, 0, 0.45)},
		"hit":     {synth.Tone(synth.Square, 240, 90, 0.14, 0, 0.07), synth.Tone(synth.Noise, 2500, 900, 0.14, 0, 0.05)},
		"hurt":    {synth.Tone(synth.Square, 330, 70, 0.26, 0, 0.25), synth.Tone(synth.Noise, 1500, 400, 0.2, 0, 0.15)},
		"kill":    {synth.Tone(synth.Square, 420, 50, 0.15, 0, 0.22), synth.Tone(synth.Noise, 3000, 300, 0.18, 0, 0.25)},
		"coin":    {synth.Notes(synth.Square, 0.07, 0.06, 0.14, 83, 88)},
		"pickup":  {synth.Notes(synth.Triangle, 0.28, 0.06, 0.2, 72, 76, 79, 84)},
		"gates":   {synth.Tone(synth.Noise, 700, 150, 0.4, 0, 0.35), synth.Tone(synth.Square, 80, 45, 0.2, 0.08, 0.35)},
		"cleared": {synth.Notes(synth.Square, 0.1, 0.1, 0.4, 69, 73, 76, 81)},
		"descend": {synth.Notes(synth.Triangle, 0.3, 0.11, 0.4, 76, 72, 69, 64, 57)},
		"death":   {synth.Notes(synth.Square, 0.15, 0.22, 0.6, 57, 56, 53, 45)},
		"music":   music(),
	}
}

// music is eight bars in A minor. Its last note ends with its last bar, so that it loops in time.
func music() []synth.Sound {
	const beat = 0.21
	var bass, harp []int
	for _, chord := range [][3]int{{57, 60, 64}, {57, 60, 64}, {53, 57, 60}, {52, 56, 59}, {57, 60, 64}, {55, 59, 62}, {53, 57, 62}, {52, 56, 59}} {
		root, third, fifth := chord[0], chord[1], chord[2]
		bass = append(bass, root-12, 0, root-12, root-12, 0, root-12, fifth-24, root-12)
		harp = append(harp, root+12, fifth, third+12, fifth, fifth+12, third+12, root+12, 0)
	}
	return []synth.Sound{synth.Notes(synth.Triangle, 0.4, beat, beat, bass...), synth.Notes(synth.Triangle, 0.13, beat, 2*beat, harp...)}
}
