package gpu_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/internal/memtest"
	"example.com/throng/sim"
)

const tick = float32(1.0 / 60)

// clip adds a clip with a frame for each duration. Their images are called name0, name1 and so on.
func (s *scene) clip(name string, duration float32, own ...float32) arche.Name {
	clip := atlas.Clip{Duration: duration}
	for i, d := range own {
		clip.Frames = append(clip.Frames, atlas.Frame{Image: s.Text(s.image(fmt.Sprint(name, i), 1, 1)), Duration: d})
	}
	s.must(s.atlas.AddClip(name, clip))
	return s.Name(name)
}

func (s *scene) animated(a gpu.Animation) arche.Entity { return s.sprite(sim.At(0, 0), arche.With(a)) }

func (s *scene) animation(e arche.Entity) *gpu.Animation {
	return arche.Edit[gpu.Animation](s.World, e)
}

// wantShown runs a tick for each character of want, and compares it with the last one of the name
// of the image that e then shows.
func (s *scene) wantShown(e arche.Entity, want string) {
	s.t.Helper()
	var got []byte
	for range want {
		s.Step()
		sprite, _ := arche.Get[gpu.Sprite](s.World, e)
		name := s.Text(sprite.Image)
		got = append(got, name[len(name)-1])
	}
	if string(got) != want {
		s.t.Errorf("frames shown: %s, want %s", got, want)
	}
}

func TestFramesLastTheirOwnDurationOrElseTheClips(t *testing.T) {
	s := newScene(t)
	s.wantShown(s.animated(gpu.Play(s.clip("walk", 2*tick, 0, 4*tick, 0))), "011112200111122")
}

func TestAnimationCarriesTimeOver(t *testing.T) {
	s := newScene(t)
	s.wantShown(s.animated(gpu.Play(s.clip("walk", 1.45*tick, 0, 0, 0, 0, 0, 0, 0))), "01223445")
}

func TestSpeedScalesTimeAndCanSkipFrames(t *testing.T) {
	s := newScene(t)
	clip := s.clip("walk", tick, 0, 0, 0, 0, 0)
	s.wantShown(s.animated(gpu.Animation{Clip: clip, Speed: 0.5}), "011223")
	s.wantShown(s.animated(gpu.Animation{Clip: clip, Speed: 2.01}), "241302")
}

func TestAnimationPausesAndResumes(t *testing.T) {
	s := newScene(t)
	e := s.animated(gpu.Play(s.clip("walk", 2*tick, 0, 0, 0)))
	s.wantShown(e, "011")
	s.animation(e).Paused = true
	s.wantShown(e, "1111")
	s.animation(e).Paused = false
	s.wantShown(e, "220")
}

func TestPlayingOnceHoldsTheLastFrameAndFinishesOnce(t *testing.T) {
	s := newScene(t)
	var heard []gpu.Finished
	s.must(s.AddSystems(arche.System{Name: "listen", Setup: func(scope *arche.Scope) arche.Job {
		finished := arche.Listen[gpu.Finished](scope)
		return func(*arche.Chunk) { heard = append(heard, finished.Events()...) }
	}}))
	die := s.clip("die", 2*tick, 0, 0)
	s.animated(gpu.Play(die))
	e := s.animated(gpu.Animation{Clip: die, Speed: 1, Once: true})
	s.wantShown(e, "011")
	if s.animation(e).Done {
		t.Error("done before the last frame's time was up")
	}
	s.wantShown(e, "111111111")
	if !s.animation(e).Done || !slices.Equal(heard, []gpu.Finished{{Entity: e, Clip: die}}) {
		t.Errorf("%+v sent %v", *s.animation(e), heard)
	}
}

func TestSwitchRestartsOnlyForAnotherClip(t *testing.T) {
	s := newScene(t)
	walk, run := s.clip("walk", 2*tick, 0, 0, 0), s.clip("run", 2*tick, 0, 0)
	e := s.animated(gpu.Play(walk))
	s.wantShown(e, "011")
	s.animation(e).Switch(walk)
	s.wantShown(e, "22")
	s.animation(e).Switch(run)
	s.wantShown(e, "011")
	s.animation(e).Frame = 99
	s.wantShown(e, "1")
}

func TestAnimationDoesNothingWithoutAClipADurationOrASpeed(t *testing.T) {
	s := newScene(t)
	walk := s.clip("walk", tick, 0, 0)
	for _, a := range []gpu.Animation{
		gpu.Play(arche.Name{}), gpu.Play(s.Name("late")), gpu.Play(s.clip("instant", 0, 0, 0)), gpu.Play(s.clip("backward", tick, 0, -1)),
		{Clip: walk}, {Clip: walk, Speed: -1},
	} {
		e := s.animated(a)
		s.wantShown(e, "xxx")
		if *s.animation(e) != a {
			t.Errorf("%+v became %+v", a, *s.animation(e))
		}
	}
	if len(s.warnings) != 1 || !strings.Contains(s.warnings[0], "late") {
		t.Errorf("warnings: %q", s.warnings)
	}
	e := s.animated(gpu.Play(s.Name("late")))
	s.clip("late", tick, 0, 0)
	s.wantShown(e, "101")
}

func TestAnimationRunsButLeavesASpriteWithNoImageAlone(t *testing.T) {
	s := newScene(t)
	playing := arche.With(gpu.Play(s.clip("walk", tick, 0, 0)))
	blank, bare := s.Spawn(playing, arche.With(gpu.Sprite{})), s.Spawn(playing)
	s.Step()
	if sprite, _ := arche.Get[gpu.Sprite](s.World, blank); sprite != (gpu.Sprite{}) {
		t.Errorf("the sprite became %+v", sprite)
	}
	if s.animation(blank).Frame != 1 || s.animation(bare).Frame != 1 {
		t.Error("the animations did not move on")
	}
}

// Stepping through this many frames one by one would never end.
func TestAHugeStepCostsNoMoreThanASmallOne(t *testing.T) {
	s := newScene(t)
	clip := s.clip("walk", 1e-6, 0, 0, 0)
	for _, speed := range []float32{1e30, float32(math.Inf(1))} {
		looping, once := s.animated(gpu.Animation{Clip: clip, Speed: speed}), s.animated(gpu.Animation{Clip: clip, Speed: speed, Once: true})
		s.wantShown(once, "22")
		if a := s.animation(looping); !(a.Elapsed >= 0 && a.Elapsed < 1e-6) || a.Done {
			t.Errorf("the looping animation became %+v", *a)
		}
	}
}

func TestAnimationIsRewoundWithTheSimulation(t *testing.T) {
	s := newScene(t)
	e := s.animated(gpu.Play(s.clip("walk", 2*tick, 0, 0, 0)))
	s.wantShown(e, "011")
	var snapshot arche.Snapshot
	s.must(s.Snapshot(&snapshot))
	s.wantShown(e, "2200")
	hash := s.Hash()
	s.Restore(&snapshot)
	s.wantShown(e, "2200")
	if s.Hash() != hash {
		t.Error("the hash differs after a rewind")
	}
	s.animation(e).Frame++
	if s.Hash() == hash {
		t.Error("the hash ignores the frame")
	}
}

func TestShowingAFrameForTheFirstTimeAllocatesNothing(t *testing.T) {
	s := newScene(t)
	const frames = 200
	e := s.animated(gpu.Play(s.clip("long", tick, make([]float32, frames)...)))
	s.animation(e).Frame = frames - 2 // the last name sizes the cache
	s.draw()
	s.draw()
	memtest.None(t, func() {
		for range frames / 2 {
			s.draw()
		}
	})
}
