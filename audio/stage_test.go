package audio_test

import (
	"slices"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/audio"
)

const (
	rate = 48000
	fade = 240 // frames in 5 ms
)

// A stage is a world whose sound goes to memory.
type stage struct {
	*arche.World
	t        *testing.T
	library  *audio.Library
	output   audio.Memory
	warnings []string
}

func newStage(t *testing.T, config audio.Config) *stage {
	s := &stage{t: t, library: config.Library}
	if s.library == nil {
		s.library = audio.NewLibrary(nil)
	}
	s.World = arche.NewWorld(arche.Config{Workers: 3, Warn: func(err error) { s.warnings = append(s.warnings, err.Error()) }})
	t.Cleanup(s.Close)
	config.Library = s.library
	if config.Output == nil {
		config.Output = &s.output
	}
	s.must(s.AddSystems(audio.System(config)))
	return s
}

func (s *stage) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *stage) add(name string, clip audio.Clip) arche.Name {
	s.must(s.library.Add(name, clip))
	return s.Name(name)
}

// level adds a sound that holds one value for a second.
func (s *stage) level(name string, x float32) arche.Name {
	return s.add(name, audio.Clip{Samples: slices.Repeat([]float32{x}, rate)})
}

// ramp adds a sound of 1,000 frames in which sample n is n/1024.
func (s *stage) ramp() arche.Name {
	samples := make([]float32, 1000)
	for n := range samples {
		samples[n] = float32(n) / 1024
	}
	return s.add("ramp", audio.Clip{Samples: samples})
}

func looping(sound arche.Name) arche.Value {
	source := audio.NewSource(sound)
	source.Loop = true
	return arche.With(source)
}

func (s *stage) source(e arche.Entity) *audio.Source { return arche.Edit[audio.Source](s.World, e) }

func (s *stage) bus(b audio.Bus) *audio.Fader { return &arche.Resource[audio.Buses](s.World)[b] }

func (s *stage) voices() int { return arche.Resource[audio.Stats](s.World).Voices }

// hear runs one frame, and then mixes in callbacks of 256.
func (s *stage) hear(frames int) (left, right []float32) {
	s.Frame(1.0/60, 0)
	stereo := make([]float32, 2*frames)
	for block := range slices.Chunk(stereo, 2*256) {
		s.output.Render(block)
	}
	for frame := range slices.Chunk(stereo, 2) {
		left, right = append(left, frame[0]), append(right, frame[1])
	}
	return left, right
}

// wantLevel checks where the two sides are once any fade is over.
func (s *stage) wantLevel(left, right float32) {
	s.t.Helper()
	l, r := s.hear(fade + 1)
	if gap := max(l[fade]-left, left-l[fade], r[fade]-right, right-r[fade]); !(gap < 1e-5) {
		s.t.Errorf("heard %v and %v, want %v and %v", l[fade], r[fade], left, right)
	}
}
