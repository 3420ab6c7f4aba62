package look

import (
	"example.com/throng/arche"
	"example.com/throng/audio"
	"example.com/throng/cmd/demo/internal/dungeon/rules"
	"example.com/throng/gpu"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// Cues say what is seen and heard at the moments of an entity's life.
type Cues struct {
	Born, Hurt, Gone Cue

	born bool
}

// Traits implements arche.Traited.
func (Cues) Traits() arche.Traits { return arche.Presentation }

// A Cue is a sound, a spray of sparks and a jolt of the camera, any of which may be left out.
type Cue struct {
	Sound  arche.Name
	Sparks int
	Color  gpu.Color
	Shake  float32
}

// A splash is the event that takes a cue from a tick to the frames.
type splash struct {
	Cue
	at, way geom.Vec3
	number  int // to show, if it is not 0
}

// Traits implements arche.Traited.
func (splash) Traits() arche.Traits { return arche.Presentation }

type cues struct {
	splashes arche.Emitter[splash]
	sounds   arche.Emitter[audio.Play]
}

func setUpCues(s *arche.Scope) arche.Job {
	out, q := cues{arche.Emit[splash](s), arche.Emit[audio.Play](s)}, s.Query()
	all, transforms, doomed := arche.Write[Cues](q), arche.Read[sim.Transform](q), arche.Lookup[rules.Doomed](s)
	cuesOf, places := arche.Lookup[Cues](s), arche.Lookup[sim.Transform](s)
	hurts, news, run := arche.Listen[rules.Hurt](s), arche.Listen[rules.News](s), arche.ReadResource[rules.Run](s)
	fanfares := map[rules.News]Cue{
		rules.RoomLocked:  {Sound: s.Name("gates"), Shake: 3},
		rules.RoomCleared: {Sound: s.Name("cleared"), Sparks: 24, Color: gpu.RGB(255, 220, 120)},
		rules.Descended:   {Sound: s.Name("descend"), Sparks: 24, Color: gpu.RGB(160, 230, 255)},
		rules.HeroReloads: {Sound: s.Name("reload")},
		rules.HeroDashed:  {Sound: s.Name("dash"), Sparks: 10, Color: gpu.RGB(200, 200, 220)},
	}
	return func(c *arche.Chunk) {
		for chunk := range q.Chunks {
			for i, e := range chunk.Entities() {
				cues, at := &all.In(chunk)[i], transforms.In(chunk)[i].Position
				if !cues.born {
					out.play(c, e, splash{Cue: cues.Born, at: at})
				}
				cues.born = true
				if doomed.Get(e) != nil {
					out.play(c, e, splash{Cue: cues.Gone, at: at})
				}
			}
		}
		for _, hurt := range hurts.Events() {
			if cues, t := cuesOf.Get(hurt.Entity), places.Get(hurt.Entity); cues != nil && t != nil {
				out.play(c, hurt.Entity, splash{cues.Hurt, t.Position, hurt.Way, int(hurt.Damage)})
			}
		}
		for _, moment := range news.Events() {
			if hero := places.Get(run.Hero); hero != nil {
				out.play(c, run.Hero, splash{Cue: fanfares[moment], at: hero.Position})
			}
		}
	}
}

func (out cues) play(c *arche.Chunk, e arche.Entity, s splash) {
	const earshot = 700
	if s.Sparks > 0 || s.Shake > 0 || s.number > 0 {
		out.splashes.Send(c, s)
	}
	dice := c.Rand(e)
	if !s.Sound.IsZero() { // no two are quite alike
		out.sounds.Send(c, audio.Play{Sound: s.Sound, Pitch: dice.Range(0.95, 1.05), At: s.at, Range: earshot})
	}
}
