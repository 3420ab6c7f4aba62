package audio_test

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"example.com/throng/app"
	"example.com/throng/app/match"
	"example.com/throng/arche"
	"example.com/throng/audio"
	"example.com/throng/audio/internal/pcm"
	"example.com/throng/audio/internal/soundtest"
	"example.com/throng/internal/memtest"
	"example.com/throng/sim/geom"
)

var longSound = soundtest.Sines(rate, rate/2, 31)

// A rewinder steps a stage and keeps a snapshot of every step, taking them again in a rerun as a match does.
type rewinder struct {
	*stage
	step      int
	snapshots map[int]*arche.Snapshot
	between   func(step int) // what the game does by hand before a step
}

// newRewinder has script called in every step, idle ones too.
func newRewinder(t *testing.T, config audio.Config, script func(r *rewinder)) *rewinder {
	r := &rewinder{stage: newStage(t, config), snapshots: map[int]*arche.Snapshot{}, between: func(int) {}}
	r.add("long", audio.Clip{Samples: longSound})
	r.add("short", audio.Clip{Samples: soundtest.Sines(rate, 150, 700)})
	r.ramp()
	r.must(r.AddSystems(arche.System{Name: "script", RealTime: true, Setup: func(s *arche.Scope) arche.Job {
		s.World()
		return func(*arche.Chunk) { script(r) }
	}}))
	return r
}

func (r *rewinder) advance(steps int) {
	for range steps {
		if r.snapshots[r.step] == nil {
			r.snapshots[r.step] = new(arche.Snapshot)
		}
		r.must(r.Snapshot(r.snapshots[r.step]))
		r.step++
		r.between(r.step)
		r.Step()
	}
}

func (r *rewinder) rewind(steps int) {
	r.step -= steps
	r.Restore(r.snapshots[r.step])
}

func (r *rewinder) rollBack(steps int) {
	steps = min(steps, r.step)
	if steps > 0 {
		r.rewind(steps)
		r.advance(steps)
	}
}

// visit goes back, runs a step, and restores the present, as a host does to save for a joiner.
func (r *rewinder) visit(steps int) {
	steps = min(steps, r.step)
	if steps > 0 {
		var present arche.Snapshot
		step := r.step
		r.must(r.Snapshot(&present))
		r.rewind(steps)
		r.advance(1)
		r.Restore(&present)
		r.step = step
	}
}

// play runs frames of one step each, and returns what is heard on the left.
func (r *rewinder) play(frames int) (heard []float32) {
	for range frames {
		r.advance(1)
		left, _ := r.hear(100)
		heard = append(heard, left...)
	}
	return heard
}

// busyGame does everything to sounds that a game might, by dice that depend on the seed and the step alone.
func busyGame(t *testing.T, seed uint64, voices int) *rewinder {
	act := func(r *rewinder, dice arche.Rand) {
		var sources []arche.Entity
		q := r.Query()
		arche.Require[audio.Source](q)
		for c := range q.Chunks {
			sources = append(sources, c.Entities()...)
		}
		sound := r.Name([]string{"long", "short", "ramp"}[dice.IntN(3)])
		fresh := audio.Source{Sound: sound, Volume: 0.1, Playing: true, Loop: dice.IntN(3) == 0, FadeOut: 0.01 * float32(dice.IntN(2))}
		choice := dice.IntN(12)
		if choice < 3 || len(sources) == 0 {
			arche.Send(r.World, audio.Play{Sound: sound, Volume: 0.1 * float32(1+dice.IntN(2))})
			choice = 3 * dice.IntN(2)
			sources = append(sources, arche.Entity{})
		}
		switch e := sources[dice.IntN(len(sources))]; choice {
		case 3:
			r.Spawn(arche.With(fresh))
		case 4, 5:
			r.source(e).Play()
		case 6:
			r.source(e).Stop()
		case 7:
			*r.source(e) = fresh
		case 8:
			r.Despawn(e)
		case 9:
			r.source(e).Sound = sound
		case 10:
			r.source(e).Volume = dice.Range(0, 0.2)
		case 11:
			arche.Resource[arche.GameClock](r.World).Paused = dice.IntN(2) == 0
		}
	}
	r := newRewinder(t, audio.Config{Voices: voices}, func(r *rewinder) {
		for i := range uint64(2) {
			act(r, arche.NewRand(seed+3*uint64(r.step)+i))
		}
	})
	arche.Resource[arche.GameClock](r.World)
	r.between = func(step int) { act(r, arche.NewRand(seed+3*uint64(step)+2)) }
	r.must(r.AddSystems(arche.System{Name: "clicks", Phase: arche.Output, Priority: 1000 + 200*int(seed%2), Setup: func(s *arche.Scope) arche.Job {
		clicks, frames := arche.Emit[audio.Play](s), 0
		return func(c *arche.Chunk) {
			frames++
			if frames%3 != 0 {
				clicks.Send(c, audio.Play{Sound: s.Name("short"), Volume: 0.1})
			}
		}
	}}))
	return r
}

func TestRollbacksThatChangeNothingGiveTheSameSamples(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		seed, voices := rapid.Uint64().Draw(rt, "seed"), rapid.SampledFrom([]int{3, 64}).Draw(rt, "voices")
		plain, rolled := busyGame(t, seed, voices), busyGame(t, seed, voices)
		defer plain.Close()
		defer rolled.Close()
		dice := arche.NewRand(seed)
		disturb := func() {
			switch dice.IntN(4) {
			case 0, 1:
				rolled.rollBack(dice.IntN(9))
			case 2:
				rolled.visit(dice.IntN(9))
			}
		}
		for frame := range rapid.IntRange(1, 60).Draw(rt, "frames") {
			for range dice.IntN(4) {
				disturb()
				plain.advance(1)
				rolled.advance(1)
			}
			disturb()
			want, _ := plain.hear(100)
			if got, _ := rolled.hear(100); !slices.Equal(got, want) {
				rt.Fatalf("frame %d, after step %d, differs", frame, plain.step)
			}
		}
	})
}

func TestRollbacksInAppStepAreNotHeard(t *testing.T) {
	record := func(how string) (stereo []float32) {
		var output audio.Memory
		a, err := app.New(app.Config{Sound: &output})
		if err == nil {
			defer a.Close()
			err = a.Sounds.Add("a", audio.Clip{Samples: longSound})
		}
		w := a.World
		if err != nil || w.AddSystems(arche.System{Name: "noise", Setup: func(s *arche.Scope) arche.Job {
			sounds, commands := arche.Emit[audio.Play](s), arche.Defer(s)
			return func(c *arche.Chunk) {
				if c.Tick() == 5 {
					sounds.Send(c, audio.Play{Sound: s.Name("a"), Pan: -1})
					commands.Spawn(c, arche.With(audio.Source{Sound: s.Name("a"), Volume: 1, Pan: 1, Playing: true}))
				}
			}
		}}) != nil {
			t.Fatal("setting up failed", err)
		}
		var snapshot arche.Snapshot
		step := a.Step
		a.Step = func() {
			if w.Tick() == 3 && w.Snapshot(&snapshot) != nil {
				t.Error("no snapshot")
			}
			if w.Tick() == 9 && how == "by hand" {
				for w.Restore(&snapshot); w.Tick() < 9; {
					w.Step()
				}
			}
			step()
		}
		if how == "sync test" {
			match.StartSyncTest(a, 6, func(err error) { t.Error(err) })
		}
		for range 20 {
			a.Update(time.Second/60 + 1)
			stereo = append(stereo, make([]float32, 1600)...)
			output.Render(stereo[len(stereo)-1600:])
		}
		return stereo
	}
	want := record("none")
	soundtest.Match(t, record("by hand"), want, 0)
	soundtest.Match(t, record("sync test"), want, 0)
	if pcm.Peak(want) < 0.4 {
		t.Error("there was nothing to hear")
	}
}

// causes are the ways of starting the sound "long". The entity has a source of it that has been played before.
var causes = map[string]func(*rewinder, arche.Entity){
	"event":   func(r *rewinder, _ arche.Entity) { arche.Send(r.World, audio.Play{Sound: r.Name("long")}) },
	"spawn":   func(r *rewinder, _ arche.Entity) { r.Spawn(arche.With(audio.NewSource(r.Name("long")))) },
	"play":    func(r *rewinder, e arche.Entity) { r.source(e).Play() },
	"replace": func(r *rewinder, e arche.Entity) { *r.source(e) = audio.NewSource(r.Name("long")) },
}

func TestRerunStopsWhatItDropsAndPlaysWhatItAdds(t *testing.T) {
	sound := longSound
	for name, cause := range causes {
		t.Run(name, func(t *testing.T) {
			var e arche.Entity
			when := 5
			r := newRewinder(t, audio.Config{}, func(r *rewinder) {
				if r.step == when {
					cause(r, e)
				}
			})
			e = r.Spawn(arche.With(audio.NewSource(r.Name("long"))))
			r.hear(rate)
			soundtest.Match(t, r.play(9)[400:], sound[:500], 0)

			when = 0
			r.rollBack(6)
			if heard := r.play(4); heard[0] == 0 || pcm.Peak(heard[fade:]) != 0 {
				t.Errorf("rolled away, it went from %v to %v", heard[0], pcm.Peak(heard[fade:]))
			}
			when = 5
			r.rollBack(10)
			soundtest.Match(t, r.play(3), sound[:300], 0)
			r.rollBack(13)
			soundtest.Match(t, r.play(3), sound[300:600], 0)

			when = 6 // at another step it is another sound
			r.rollBack(16)
			soundtest.Match(t, r.play(4)[fade:], sound[fade:400], 0)
		})
	}
}

func TestRerunMovesASoundWithoutRestartingIt(t *testing.T) {
	place := geom.XY(0, 0)
	r := newRewinder(t, audio.Config{}, func(r *rewinder) {
		if r.step == 2 {
			arche.Send(r.World, audio.Play{Sound: r.Name("ramp"), Range: 100, At: place})
		}
	})
	r.play(3)
	place.Y = 50
	r.rollBack(3)
	if got := r.play(3)[fade]; got != 0.25*(200+fade)/1024 {
		t.Errorf("heard %v", got*1024)
	}
}

func TestGoingBackToACheckpointIsHeardAfresh(t *testing.T) {
	for name, cause := range causes {
		for _, how := range []string{"restore", "load"} {
			t.Run(name+" "+how, func(t *testing.T) {
				var e arche.Entity
				r := newRewinder(t, audio.Config{}, func(r *rewinder) {
					if r.step == 4 {
						cause(r, e)
					}
				})
				e = r.Spawn(arche.With(audio.Source{Sound: r.Name("long"), Volume: 1}))
				r.play(3)
				save, err := r.Save("")
				r.must(err)
				want := r.play(6)
				r.hear(rate)
				r.rewind(6)
				if how == "load" {
					r.must(r.Load(save))
				}
				soundtest.Match(t, r.play(6), want, 0)
			})
		}
	}
}

func TestSaveFromTheMidstOfRollbacksReplaysNoOldSound(t *testing.T) {
	r := newRewinder(t, audio.Config{}, func(r *rewinder) {
		if r.step == 2 {
			causes["spawn"](r, arche.Entity{})
		}
	})
	for range 80 {
		r.rollBack(4)
		r.play(1)
	}
	r.rewind(2)
	save, err := r.Save("")
	r.must(err)
	joiner := newRewinder(t, audio.Config{}, func(*rewinder) {})
	r.must(joiner.Load(save))
	if pcm.Peak(joiner.play(3)) != 0 {
		t.Error("the joiner heard it")
	}
}

func TestRollbackPastWhatIsRememberedPlaysNothingTwice(t *testing.T) {
	var heard [2][]float32
	for i := range heard {
		r := newRewinder(t, audio.Config{}, func(r *rewinder) {
			for n := range 1500 {
				arche.Send(r.World, audio.Play{Sound: r.Name("ramp"), Volume: 1e-6 * float32(1+(n*r.step)%1000)})
			}
		})
		for range 10 {
			r.rollBack(6 * i)
			heard[i] = append(heard[i], r.play(1)...)
		}
	}
	soundtest.Match(t, heard[1], heard[0], 0)
}

func TestEventsThatNoFrameWouldHaveSeenAreDropped(t *testing.T) {
	for name, pass := range map[string]func(*rewinder){
		"no frames": func(r *rewinder) { r.advance(100) },
		"switched off": func(r *rewinder) {
			r.must(r.SetEnabled("audio", false))
			r.play(3)
			r.must(r.SetEnabled("audio", true))
		},
	} {
		r := newRewinder(t, audio.Config{}, func(r *rewinder) { causes["event"](r, arche.Entity{}) })
		pass(r)
		r.hear(1)
		if r.voices() != 0 {
			t.Errorf("%s: %d voices", name, r.voices())
		}
		r.play(1)
		if r.voices() != 1 {
			t.Errorf("%s: then %d voices", name, r.voices())
		}
	}
}

func TestSteadyRollbacksAllocateNothing(t *testing.T) {
	s := noisyStage(t, nil)
	var snapshot arche.Snapshot
	stereo := make([]float32, 2*100)
	s.must(s.Snapshot(&snapshot))
	s.Step()
	memtest.Steady(t, 20, func() {
		s.Restore(&snapshot)
		s.Step()
		s.must(s.Snapshot(&snapshot))
		s.Step()
		s.Frame(1.0/60, 0)
		s.output.Render(stereo)
	})
	if pcm.Peak(stereo) == 0 {
		t.Error("the frames were silent")
	}
}
