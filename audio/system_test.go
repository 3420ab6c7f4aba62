package audio_test

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/audio"
	"example.com/throng/audio/internal/pcm"
	"example.com/throng/audio/internal/soundtest"
	"example.com/throng/internal/buffer"
	"example.com/throng/internal/memtest"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

func TestLoopWrapsSampleExactlyWhileTheGameStalls(t *testing.T) {
	s := newStage(t, audio.Config{})
	s.Spawn(looping(s.ramp()))
	left, _ := s.hear(100 * 256)
	for n, got := range left {
		if got != float32(n%1000)/1024 {
			t.Fatalf("position %d holds sample %v", n, got*1024)
		}
	}
}

func TestAnyRateKeepsItsLengthAndPitch(t *testing.T) {
	for _, clipRate := range []int{44100, 8000, 48000, 192000} {
		s := newStage(t, audio.Config{})
		e := s.Spawn(arche.With(audio.NewSource(s.add("a", audio.Clip{Rate: clipRate, Samples: soundtest.Sines(clipRate, clipRate, 440)}))))
		left, _ := s.hear(rate - 1)
		soundtest.Match(t, left[12:rate-12], soundtest.Sines(rate, rate-12, 440)[12:], 5e-4)
		s.hear(1)
		if !s.source(e).Playing {
			t.Errorf("%d Hz: ended before 48,000 frames", clipRate)
		}
		if after, _ := s.hear(10); s.source(e).Playing || s.voices() != 0 || pcm.Peak(after) != 0 {
			t.Errorf("%d Hz: still playing after 48,000 frames", clipRate)
		}
	}
}

func TestPitchScalesFrequency(t *testing.T) {
	s := newStage(t, audio.Config{})
	s.output.Rate = 44100
	arche.Send(s.World, audio.Play{Sound: s.add("a", audio.Clip{Samples: soundtest.Sines(rate, rate, 440)}), Pitch: 1.5})
	left, _ := s.hear(10000)
	soundtest.Match(t, left, soundtest.Sines(44100, 10000, 660), 1e-4)
}

func TestEveryChannelIsHeardOnItsSide(t *testing.T) {
	const side = 0.5 * math.Sqrt2 / 2
	for channels, want := range map[int][][2]float32{
		2: {{0.5, 0}, {0, 0.5}},
		6: {{0.5, 0}, {0, 0.5}, {side, side}, {side, side}, {side, 0}, {0, side}},
	} {
		for c := range channels {
			s := newStage(t, audio.Config{})
			frame := make([]float32, channels)
			frame[c] = 0.5
			s.Spawn(looping(s.add("a", audio.Clip{Channels: channels, Samples: frame})))
			s.wantLevel(want[c][0], want[c][1])
		}
	}
}

func TestPlayingAgainRestartsTheSameVoice(t *testing.T) {
	s := newStage(t, audio.Config{Voices: 1})
	e := s.Spawn(arche.With(audio.NewSource(s.ramp())))
	for round := range 3 {
		if left, _ := s.hear(500); left[300] != 300.0/1024 || s.voices() != 1 {
			t.Errorf("round %d: sample %v at 300, on %d voices", round, left[300]*1024, s.voices())
		}
		s.source(e).Play()
	}
}

func TestEveryWayOfStoppingFadesOverFiveMilliseconds(t *testing.T) {
	for name, stop := range map[string]func(*stage, arche.Entity){
		"stop":    func(s *stage, e arche.Entity) { s.source(e).Stop() },
		"despawn": func(s *stage, e arche.Entity) { s.Despawn(e); s.Spawn(arche.With(audio.Source{})) },
		"remove":  func(s *stage, e arche.Entity) { s.Remove(e, arche.TypeOf[audio.Source]()) },
		"disable": func(s *stage, e arche.Entity) { s.Add(e, arche.With(arche.Disabled{})) },
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, audio.Config{})
			e := s.Spawn(looping(s.level("a", 0.5)))
			s.wantLevel(0.5, 0.5)
			stop(s, e)
			want := make([]float32, 1000)
			for i := range fade {
				want[i] = 0.5 * float32(fade-1-i) / fade
			}
			left, _ := s.hear(1000)
			soundtest.Match(t, left, want, 1e-5)
			if s.voices() != 0 {
				t.Errorf("%d voices remain", s.voices())
			}
		})
	}
}

func TestStoppingDropsWhatWasQueued(t *testing.T) {
	s := newStage(t, audio.Config{})
	e := s.Spawn(looping(s.level("a", 0.5)))
	s.Frame(0, 0) // handed to the mixer, but no callback has come
	s.source(e).Stop()
	if left, _ := s.hear(500); pcm.Peak(left) != 0 {
		t.Error("the sound was heard")
	}
}

func TestChangesGlide(t *testing.T) {
	s := newStage(t, audio.Config{})
	e := s.Spawn(looping(s.level("a", 0.5)))
	s.wantLevel(0.5, 0.5)
	s.source(e).Volume = 0.5
	if left, _ := s.hear(fade); left[0] < 0.49 || math.Abs(float64(left[fade/2-1])-0.375) > 1e-4 {
		t.Errorf("the volume went by %v and %v", left[0], left[fade/2-1])
	}
	s.source(e).Pan = 0.75
	s.wantLevel(0.125, 0.25)
	arche.Resource[audio.Master](s.World).Volume = 2
	s.wantLevel(0.25, 0.5)
	s.source(e).Sound = s.level("b", 0.1)
	s.wantLevel(0.05, 0.1)
}

func TestDistanceFromTheListenerFadesAndPans(t *testing.T) {
	s := newStage(t, audio.Config{})
	e := s.Spawn(looping(s.level("a", 1)), arche.With(sim.At(0, 50)))
	s.source(e).Range = 100
	s.wantLevel(0.25, 0.25)
	listener := s.Spawn(arche.With(audio.Listener{}), arche.With(sim.At(50, 50)))
	s.wantLevel(0.25, 0)
	s.Add(listener, arche.With(sim.At(0, 150)))
	s.wantLevel(0, 0)
	arche.Send(s.World, audio.Play{Sound: s.Name("a"), Range: 200, At: geom.XY(100, 150)})
	s.wantLevel(0, 0.25)
}

func TestVoiceLimitDropsTheLeastAudible(t *testing.T) {
	s := newStage(t, audio.Config{Voices: 2})
	a := s.level("a", 1)
	for _, volume := range []float32{0.02, 0.4, 0.01, 0.1, 0.03} {
		arche.Send(s.World, audio.Play{Sound: a, Volume: volume})
	}
	s.wantLevel(0.5, 0.5)
}

func TestDroppedLoopComesBack(t *testing.T) {
	s := newStage(t, audio.Config{Voices: 1})
	s.Spawn(looping(s.level("quiet", 0.1)))
	s.wantLevel(0.1, 0.1)
	loud := s.Spawn(looping(s.level("loud", 0.5)))
	s.wantLevel(0.5, 0.5)
	s.wantLevel(0.5, 0.5)
	s.Despawn(loud)
	s.wantLevel(0.1, 0.1)
}

func TestLimiterKeepsTheShapeAndRecovers(t *testing.T) {
	s := newStage(t, audio.Config{})
	tone := soundtest.Sines(rate, rate/2, 440)
	for range 20 {
		arche.Send(s.World, audio.Play{Sound: s.add("a", audio.Clip{Samples: tone})})
	}
	left, _ := s.hear(rate / 2)
	if peak := pcm.Peak(left); peak > 1 {
		t.Errorf("the peak is %v", peak)
	}
	for i := range left {
		left[i] /= 2
	}
	soundtest.Match(t, left[100:], tone[100:], 0.01) // still a sine, not a clipped one
	s.hear(2 * rate)
	s.Spawn(looping(s.level("b", 0.5)))
	s.wantLevel(0.5, 0.5)
}

func TestWildValuesLeaveOtherSoundsAlone(t *testing.T) {
	s := newStage(t, audio.Config{})
	s.Spawn(looping(s.level("a", 0.5)))
	for _, x := range []float32{float32(math.NaN()), float32(math.Inf(1)), float32(math.Inf(-1)), -1, 1e-40} {
		arche.Send(s.World, audio.Play{Sound: s.level("b", 0), Volume: x, Pitch: x, Pan: x, Range: x, At: geom.XY(x, x)})
		arche.Send(s.World, audio.Play{Sound: s.add("empty", audio.Clip{})}, audio.Play{})
		s.wantLevel(0.5, 0.5)
	}
}

// fakeOutput fails to start, if err is set.
type fakeOutput struct {
	err    error
	render func([]float32, int)
	closes int
}

func (f *fakeOutput) Start(render func([]float32, int)) error { f.render = render; return f.err }
func (f *fakeOutput) Close() error                            { f.closes++; return nil }

func TestOwnOutputIsStartedAndClosed(t *testing.T) {
	var output fakeOutput
	s := newStage(t, audio.Config{Output: &output})
	s.Spawn(looping(s.level("a", 0.5)))
	s.Frame(0, 0)
	stereo := make([]float32, 2)
	output.render(stereo, rate)
	s.Close()
	if stereo[0] != 0.5 || output.closes != 1 {
		t.Errorf("heard %v, closed %d times", stereo, output.closes)
	}
}

func TestNoDeviceRunsSilentAndSaysSoOnce(t *testing.T) {
	s := newStage(t, audio.Config{Output: &fakeOutput{err: errors.New("no card")}})
	e := s.Spawn(arche.With(audio.NewSource(s.level("a", 0.5))))
	frames := 0
	for ; s.source(e).Playing && frames < 100; frames++ {
		s.Frame(1.0/16, 0)
	}
	if frames != 17 || !slices.Equal(s.warnings, []string{"audio: running silent: no card"}) {
		t.Errorf("a second's sound lasted %d frames, with warnings %q", frames, s.warnings)
	}
}

func TestMissingSoundWarnsOnceAndPlaysWhenAdded(t *testing.T) {
	s := newStage(t, audio.Config{})
	s.Spawn(looping(s.Name("late")))
	s.wantLevel(0, 0)
	s.wantLevel(0, 0)
	s.level("late", 0.5)
	s.wantLevel(0.5, 0.5)
	if len(s.warnings) != 1 || !strings.Contains(s.warnings[0], `"late"`) {
		t.Errorf("warnings: %q", s.warnings)
	}
}

func TestBadVoiceLimitIsAnError(t *testing.T) {
	w := arche.NewWorld(arche.Config{})
	defer w.Close()
	if err := w.AddSystems(audio.System(audio.Config{Voices: -1})); err == nil || !strings.Contains(err.Error(), "Voices") {
		t.Errorf("got %v", err)
	}
}

func TestRestoreKeepsLoopsGoingAndReplaysNothing(t *testing.T) {
	s := newStage(t, audio.Config{})
	s.Spawn(looping(s.ramp()))
	s.Spawn(arche.With(audio.NewSource(s.add("blip", audio.Clip{Samples: slices.Repeat([]float32{0.5}, 200)}))))
	s.hear(100)
	var snapshot arche.Snapshot
	s.must(s.Snapshot(&snapshot))
	s.Spawn(looping(s.level("future", 0.1)))
	s.hear(200)
	s.hear(100)
	s.Restore(&snapshot)
	if left, _ := s.hear(300); left[fade] != (400.0+fade)/1024 || s.voices() != 1 {
		t.Errorf("heard sample %v, on %d voices", left[fade]*1024, s.voices())
	}
}

// noisyStage has thousands of sources, which a parallel tick job plays at random among events.
func noisyStage(t *testing.T, output audio.Output) *stage {
	s := newStage(t, audio.Config{Output: output})
	sound := s.ramp()
	s.SpawnBatch(3000, arche.With(audio.NewSource(sound)), arche.With(sim.At(0, 0)))
	s.must(s.AddSystems(arche.System{Name: "noise", Setup: func(scope *arche.Scope) arche.Job {
		sources, poses, events := arche.Write[audio.Source](scope), arche.Write[sim.Transform](scope), arche.Emit[audio.Play](scope)
		return func(c *arche.Chunk) {
			random := c.Rand(c.Entities()[0])
			i := random.IntN(c.Len())
			sources.In(c)[i].Play()
			poses.In(c)[i].Position.X++
			events.Send(c, audio.Play{Sound: sound, Pitch: random.Range(0.5, 2)})
		}
	}}))
	return s
}

func TestHashIgnoresFramesAndTheDevice(t *testing.T) {
	hashes := map[uint64]string{}
	for _, output := range []audio.Output{nil, &fakeOutput{}, &fakeOutput{err: errors.New("no card")}} {
		for _, frames := range []int{0, 1, 3} {
			s := noisyStage(t, output)
			for range 100 {
				s.Step()
				for range frames {
					s.hear(64)
				}
			}
			hashes[s.Hash()] += fmt.Sprintf("%T with %d frames; ", output, frames)
		}
	}
	if len(hashes) != 1 {
		t.Errorf("hashes differ: %v", hashes)
	}
}

func TestSteadyFramesAndCallbacksAllocateNothing(t *testing.T) {
	s := noisyStage(t, nil)
	stereo := make([]float32, 2*800)
	frame := func() {
		s.Step()
		s.Frame(1.0/60, 0)
		s.output.Render(stereo)
	}
	for range 10 {
		frame()
	}
	memtest.Steady(t, 50, frame)
	if pcm.Peak(stereo) == 0 {
		t.Error("the frames were silent")
	}
}

func TestMemoryComesBackAfterABurstOfSources(t *testing.T) {
	s := newStage(t, audio.Config{})
	arche.Send(s.World, audio.Play{Sound: s.ramp()}) // the first sound takes the memory that rollbacks need
	s.hear(1000)
	burst := slices.Clone(s.SpawnBatch(100_000, looping(s.ramp())))
	before := memtest.Heap()
	s.hear(0)
	taken := memtest.Heap() - before
	for _, e := range burst[:len(burst)-10] {
		s.source(e).Playing = false
	}
	for range buffer.Patience + 1 {
		s.hear(0)
	}
	if kept := memtest.Heap() - before; kept > taken/20 || s.voices() != 10 {
		t.Errorf("%d kB of %d are kept for %d voices", kept>>10, taken>>10, s.voices())
	}
	runtime.KeepAlive(burst)
}
