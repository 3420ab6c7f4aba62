// Package sound plays the horde's cues and its music.
package sound

import (
	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/audio"
	"example.com/throng/cmd/demo/internal/horde/rules"
	"example.com/throng/cmd/demo/internal/synth"
	"example.com/throng/gpu"
	"example.com/throng/sim/geom"
)

// earshot is how far from the middle of the view a cue is heard, in pixels.
const earshot = 520

// A voice is how one kind of cue sounds.
type voice struct {
	name string
	// rest is the least time between two, in seconds. Hundreds of foes die in each.
	rest float32
	// everywhere is for news that must be heard, however far off it happens.
	everywhere bool
	parts      []synth.Sound
}

func voices() [rules.CueKinds]voice {
	const triangle, square, noise = synth.Triangle, synth.Square, synth.Noise
	tone, notes := synth.Tone, synth.Notes
	mix := func(parts ...synth.Sound) []synth.Sound { return parts }
	return [...]voice{
		rules.FoeDied:     {"squish", 0.07, false, mix(tone(noise, 2200, 400, 0.1, 0, 0.09))},
		rules.BoltFired:   {"bolt", 0.09, false, mix(tone(triangle, 900, 300, 0.1, 0, 0.07))},
		rules.ShellFired:  {"thump", 0.2, false, mix(tone(triangle, 160, 60, 0.3, 0, 0.15))},
		rules.ShellBurst:  {"burst", 0.15, false, mix(tone(noise, 1400, 90, 0.25, 0, 0.45), tone(triangle, 100, 30, 0.25, 0, 0.3))},
		rules.Arc:         {"arc", 0.14, false, mix(tone(noise, 9000, 5000, 0.06, 0, 0.08), tone(square, 120, 110, 0.03, 0, 0.1))},
		rules.Nova:        {"nova", 0.1, false, mix(tone(noise, 6000, 200, 0.35, 0, 0.6), tone(triangle, 520, 60, 0.35, 0, 0.5))},
		rules.HeroFell:    {"fall", 0.5, true, mix(notes(square, 0.13, 0.16, 0.45, 57, 56, 53, 45))},
		rules.EmberTaken:  {"ember", 0.08, false, mix(notes(triangle, 0.13, 0.04, 0.1, 88, 93))},
		rules.Built:       {"build", 0.05, false, mix(tone(square, 190, 120, 0.15, 0, 0.06), tone(noise, 1800, 900, 0.2, 0.05, 0.06))},
		rules.Razed:       {"raze", 0.15, false, mix(tone(noise, 900, 200, 0.3, 0, 0.3))},
		rules.BeaconHit:   {"alarm", 0.6, true, mix(notes(square, 0.09, 0.1, 0.16, 64, 58))},
		rules.WallFell:    {"collapse", 1, true, mix(tone(noise, 700, 50, 0.55, 0, 1.6), tone(triangle, 70, 25, 0.4, 0, 1.2))},
		rules.LevelGained: {"level", 0.5, true, mix(notes(triangle, 0.28, 0.08, 0.35, 74, 77, 81, 86))},
	}
}

// music is eight bars in D minor. Its last note ends with its last bar, so that it loops in time.
func music() []synth.Sound {
	const beat = 0.19
	var bass, bells []int
	for _, chord := range [][3]int{{50, 53, 57}, {50, 53, 57}, {46, 50, 53}, {48, 52, 55}, {50, 53, 57}, {53, 57, 60}, {43, 46, 50}, {45, 49, 52}} {
		root, third, fifth := chord[0], chord[1], chord[2]
		bass = append(bass, root-12, root-12, 0, root-12, root, 0, root-12, fifth-12)
		bells = append(bells, fifth+12, 0, third+12, 0, root+24, fifth+12, 0, 0)
	}
	return []synth.Sound{synth.Notes(synth.Triangle, 0.35, beat, beat, bass...), synth.Notes(synth.Triangle, 0.1, beat, 3*beat, bells...)}
}

// Install makes the sounds, and starts the music in the player's own world, where no load interrupts it.
func Install(a *app.App) error {
	recipes := map[string][]synth.Sound{"music": music()}
	for _, v := range voices() {
		recipes[v.name] = v.parts
	}
	if err := synth.Add(a.Sounds, recipes); err != nil {
		return err
	}
	tune := audio.NewSource(a.Local.Name("music"))
	tune.Bus, tune.Loop, tune.FadeIn = audio.Music, true, 2
	a.Local.Spawn(arche.With(tune))
	return a.World.AddSystems(arche.System{Name: "cue-sounds", Phase: arche.Output, Setup: setUpCues})
}

func setUpCues(s *arche.Scope) arche.Job {
	cues, plays, view := arche.Listen[rules.Cue](s), arche.Emit[audio.Play](s), arche.ReadResource[gpu.View](s)
	all, dice := voices(), arche.NewRand(1)
	var resting [rules.CueKinds]float32
	return func(c *arche.Chunk) {
		for kind := range resting {
			resting[kind] -= c.Dt()
		}
		for _, cue := range cues.Events() {
			v, way := &all[cue.Kind], cue.At.Vec2().Sub(view.Center).Scale(1.0/earshot)
			if v.everywhere {
				way = geom.Vec2{}
			}
			if resting[cue.Kind] <= 0 && way.Len() < 1 {
				resting[cue.Kind] = v.rest
				plays.Send(c, audio.Play{Sound: s.Name(v.name), Volume: 1 - way.Len(), Pan: way.X, Pitch: dice.Range(0.95, 1.05)})
			}
		}
	}
}
