package audio_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/audio"
	"example.com/throng/audio/internal/pcm"
	"example.com/throng/audio/internal/soundtest"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

func TestBusesScaleTheirOwnSoundsWhileThosePlay(t *testing.T) {
	s := newStage(t, audio.Config{})
	a := s.level("a", 0.5)
	s.Spawn(arche.With(audio.Source{Sound: a, Volume: 1, Pan: -1, Bus: audio.Music, Playing: true}))
	arche.Send(s.World, audio.Play{Sound: a, Pan: 1})
	s.wantLevel(0.5, 0.5)
	s.bus(audio.Music).Volume = 0.5
	s.wantLevel(0.25, 0.5)
	s.bus(audio.Effects).Volume = 0
	s.wantLevel(0.25, 0)
	s.bus(audio.Effects).Volume, s.bus(audio.All).Volume = 1, 0.5
	s.wantLevel(0.125, 0.25)
	arche.Resource[audio.Master](s.World).Volume = 2
	s.bus(audio.Music).Volume = float32(math.NaN())
	s.wantLevel(0, 0.5)
}

func TestPausedBusHoldsItsPlaceWhileOthersPlay(t *testing.T) {
	s := newStage(t, audio.Config{})
	arche.Send(s.World, audio.Play{Sound: s.ramp(), Pan: -1}, audio.Play{Sound: s.level("a", 0.5), Pan: 1, Bus: audio.UI})
	s.hear(100)
	s.bus(audio.Effects).Paused = true
	if left, right := s.hear(5000); left[0] == 0 || pcm.Peak(left[fade:]) != 0 || right[4999] != 0.5 {
		t.Errorf("heard %v, then up to %v, beside %v", left[0], pcm.Peak(left[fade:]), right[4999])
	}
	s.bus(audio.Effects).Paused = false
	if left, _ := s.hear(fade + 1); left[fade] != (100.0+2*fade)/1024 {
		t.Errorf("resumed to reach sample %v", left[fade]*1024)
	}
}

func TestSoundsWaitOnAPausedBusWithOrWithoutADevice(t *testing.T) {
	for _, output := range []audio.Output{nil, &fakeOutput{err: errors.New("no card")}} {
		s := newStage(t, audio.Config{Output: output})
		s.bus(audio.All).Paused = true
		e := s.Spawn(arche.With(audio.NewSource(s.ramp())))
		for range 10 {
			if left, _ := s.hear(500); pcm.Peak(left) != 0 || !s.source(e).Playing {
				t.Fatalf("%T: it did not wait", output)
			}
		}
		s.bus(audio.All).Paused = false
		if left, _ := s.hear(500); output == nil && left[300] != 300.0/1024 {
			t.Errorf("sample %v is at 300", left[300]*1024)
		}
		for range 3 {
			s.hear(500)
		}
		if s.source(e).Playing {
			t.Errorf("%T: it did not end", output)
		}
	}
}

func TestBusesAreThePlayersOwn(t *testing.T) {
	s := newStage(t, audio.Config{})
	s.Spawn(looping(s.level("a", 0.5)))
	var snapshot arche.Snapshot
	s.must(s.Snapshot(&snapshot))
	save, err := s.Save("")
	s.must(err)
	hash := s.Hash()
	s.bus(audio.Effects).Volume, s.bus(audio.Music).Paused = 0.5, true
	if s.Hash() != hash {
		t.Error("a bus changed the hash")
	}
	s.Restore(&snapshot)
	s.wantLevel(0.25, 0.25)
	s.must(s.Load(save))
	s.wantLevel(0.25, 0.25)
	if !s.bus(audio.Music).Paused {
		t.Error("the pause is gone")
	}
}

func TestBusAsText(t *testing.T) {
	for b := range audio.All + 1 {
		var got audio.Bus
		if err := got.UnmarshalText([]byte(" " + strings.ToUpper(b.String()))); err != nil || got != b {
			t.Errorf("%v came back as %v: %v", b, got, err)
		}
	}
	for _, text := range []string{"", "sfx", "16", "-1"} {
		if err := new(audio.Bus).UnmarshalText([]byte(text)); err == nil || !strings.Contains(err.Error(), `"music"`) {
			t.Errorf("%q gave %v", text, err)
		}
	}
}

func TestUnknownBusWarnsAndPlays(t *testing.T) {
	s := newStage(t, audio.Config{})
	arche.Send(s.World, audio.Play{Sound: s.level("a", 0.5), Bus: 200})
	s.wantLevel(0.5, 0.5)
	if len(s.warnings) != 1 || !strings.Contains(s.warnings[0], "bus 200") {
		t.Errorf("warnings: %q", s.warnings)
	}
}

func TestPlacedEventFollowsTheListener(t *testing.T) {
	s := newStage(t, audio.Config{})
	listener := s.Spawn(arche.With(audio.Listener{}), arche.With(sim.At(0, 450)))
	arche.Send(s.World, audio.Play{Sound: s.level("a", 1), Range: 300, At: geom.XY(0, 0)})
	for _, c := range [][2]float32{{450, 0}, {0, 1}, {150, 0.25}, {450, 0}} {
		s.Add(listener, arche.With(sim.At(0, c[0])))
		s.wantLevel(c[1], c[1])
	}
}

func TestEffectsNeverEvictMusic(t *testing.T) {
	short, long := soundtest.Sines(rate, rate, 440), soundtest.Sines(rate, 11*rate, 440)
	for name, c := range map[string]struct {
		samples       []float32
		source        audio.Source
		event, crowds bool // the music is an event; the effects are sources
	}{
		"a source":           {samples: short},
		"a loop":             {samples: short, source: audio.Source{Loop: true}, crowds: true},
		"a long source":      {samples: long, crowds: true},
		"a long event":       {samples: long, event: true, crowds: true},
		"an event on a bus":  {samples: short, source: audio.Source{Bus: audio.Music}, event: true, crowds: true},
		"placed, on the bus": {samples: short, source: audio.Source{Bus: audio.Music, Range: 9}, crowds: true},
		"with a priority":    {samples: short, source: audio.Source{Priority: 1}, event: true, crowds: true},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, audio.Config{})
			music := c.source
			music.Sound, music.Volume, music.Playing = s.add("music", audio.Clip{Samples: c.samples}), 0.5, true
			if c.event {
				arche.Send(s.World, audio.Play{Sound: music.Sound, Volume: 0.5, Bus: music.Bus, Priority: music.Priority})
			} else {
				s.Spawn(arche.With(music))
			}
			s.hear(1000)
			blip := s.add("blip", audio.Clip{Samples: slices.Repeat([]float32{1}, 480)})
			for range 64 {
				arche.Send(s.World, audio.Play{Sound: blip})
				if c.crowds {
					s.Spawn(arche.With(audio.NewSource(blip)))
				}
			}
			s.hear(500)
			s.bus(audio.All).Volume = 1e-3 // far below the limiter, whose gain is then known from one sample
			s.hear(fade)
			left, _ := s.hear(20)
			want := c.samples[1500+fade:][:20]
			for i := range left {
				if ratio := left[i] / want[i] * want[0] / left[0]; !(ratio > 0.98 && ratio < 1.02) {
					t.Fatalf("the music goes %v, want the shape of %v", left, want)
				}
			}
		})
	}
}

func TestPriorityComesBeforeLoudnessAndMusic(t *testing.T) {
	s := newStage(t, audio.Config{Voices: 1})
	a := s.level("a", 1)
	arche.Send(s.World, audio.Play{Sound: a, Volume: 0.2, Priority: -1}, audio.Play{Sound: a, Volume: 0.1})
	s.wantLevel(0.1, 0.1)
	arche.Send(s.World, audio.Play{Sound: a, Volume: 0.05, Bus: audio.Music}, audio.Play{Sound: a})
	s.wantLevel(0.05, 0.05)
	arche.Send(s.World, audio.Play{Sound: a, Volume: 0.01, Priority: 1})
	s.wantLevel(0.01, 0.01)
}

// quarterSine is a fade in over the given frames, at half of full scale, followed by as much at that level.
func quarterSine(frames int) (in, out []float32) {
	for i := range 2 * frames {
		sin, cos := math.Sincos(min(float64(i)/float64(frames), 1) * math.Pi / 2)
		in, out = append(in, float32(sin/2)), append(out, float32(cos/2))
	}
	return in, out
}

func TestChangingTheSoundCrossFadesAtConstantPower(t *testing.T) {
	s := newStage(t, audio.Config{})
	one, other := s.add("l", audio.Clip{Channels: 2, Samples: []float32{0.5, 0}}), s.add("r", audio.Clip{Channels: 2, Samples: []float32{0, 0.5}})
	e := s.Spawn(arche.With(audio.Source{Sound: one, Volume: 1, FadeIn: 0.125, FadeOut: 0.125, Loop: true, Playing: true}))
	in, out := quarterSine(rate / 8)
	left, _ := s.hear(len(in))
	soundtest.Match(t, left, in, 1e-6)
	s.source(e).Sound = other
	left, right := s.hear(len(in))
	soundtest.Match(t, left, out, 1e-6)
	soundtest.Match(t, right, in, 1e-6)
	s.hear(0)
	if s.voices() != 1 {
		t.Errorf("%d voices remain", s.voices())
	}
}

func TestEveryWayOfStoppingTakesFadeOut(t *testing.T) {
	for name, stop := range map[string]func(*stage, arche.Entity){
		"stop":    func(s *stage, e arche.Entity) { s.source(e).FadeOut = 0.125; s.source(e).Stop() },
		"despawn": func(s *stage, e arche.Entity) { s.source(e).FadeOut = 0.125; s.hear(1); s.Despawn(e) },
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, audio.Config{})
			e := s.Spawn(looping(s.level("a", 0.5)))
			s.hear(100)
			stop(s, e)
			_, out := quarterSine(rate / 8)
			left, _ := s.hear(len(out))
			soundtest.Match(t, left, out, 1e-6)
		})
	}
}

func TestFadeOutBeginsWhereFadeInHasGotToAndObeysItsBus(t *testing.T) {
	s := newStage(t, audio.Config{})
	e := s.Spawn(arche.With(audio.Source{Sound: s.level("a", 0.5), Volume: 1, FadeIn: 0.125, FadeOut: 0.125, Playing: true}))
	s.hear(rate / 16)
	s.source(e).Stop()
	_, out := quarterSine(rate / 8)
	left, _ := s.hear(1000)
	soundtest.Match(t, left, out[rate/16:][:1000], 1e-6)
	s.bus(audio.Effects).Volume = 0
	s.wantLevel(0, 0)
}

func TestFadingVoiceGivesWayToItsSuccessorAndEndsWithNoDevice(t *testing.T) {
	s := newStage(t, audio.Config{Voices: 1})
	e := s.Spawn(arche.With(audio.Source{Sound: s.level("a", 0.5), Volume: 1, FadeOut: 9, Playing: true}))
	s.hear(10)
	s.source(e).Sound = s.level("b", 0.1)
	s.wantLevel(0.1, 0.1)

	s = newStage(t, audio.Config{Output: &fakeOutput{err: errors.New("no card")}})
	e = s.Spawn(arche.With(audio.Source{Sound: s.ramp(), Volume: 1, FadeOut: 1, Loop: true, Playing: true}))
	s.Frame(0, 0)
	s.Despawn(e)
	frames := 0
	for ; s.voices() > 0 && frames < 100; frames++ {
		s.Frame(1.0/16, 0)
	}
	if frames != 17 {
		t.Errorf("a second's fade lasted %d frames", frames)
	}
}

func TestGuestWorldPlaysThroughItsHost(t *testing.T) {
	s := newStage(t, audio.Config{})
	s.level("a", 0.5)
	s.Spawn(arche.With(audio.Listener{}), arche.With(sim.At(0, 50)))
	var snapshot arche.Snapshot
	s.must(s.Snapshot(&snapshot))
	guest := arche.NewWorld(arche.Config{Workers: 1})
	defer guest.Close()
	s.must(guest.AddSystems(audio.Guest(s.World)))
	s.Frame(0, 0)

	guest.Spawn(arche.With(audio.Source{Sound: guest.Name("a"), Volume: 1, Pan: -1, Bus: audio.Music, Playing: true}))
	arche.Send(guest, audio.Play{Sound: guest.Name("a"), Pan: 1, Range: 100})
	guest.Frame(0, 0)
	s.wantLevel(0.5, 0.125)

	s.Restore(&snapshot)
	s.bus(audio.Music).Volume = 0.5
	s.Frame(0, 0)
	guest.Frame(0, 0)
	s.wantLevel(0.25, 0.125)
	guest.Close()
	s.wantLevel(0, 0)
}

func TestGuestNeedsAHostWithSound(t *testing.T) {
	host, guest := arche.NewWorld(arche.Config{Workers: 1}), arche.NewWorld(arche.Config{Workers: 1})
	defer host.Close()
	defer guest.Close()
	if err := guest.AddSystems(audio.Guest(host)); err == nil || !strings.Contains(err.Error(), "no audio system") {
		t.Errorf("got %v", err)
	}
}
