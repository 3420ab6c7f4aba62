//go:build cgo && linux

package device_test

import (
	"context"
	"math"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"example.com/throng/arche"
	"example.com/throng/audio"
	"example.com/throng/audio/device"
	"example.com/throng/audio/internal/codec"
	"example.com/throng/audio/internal/soundtest"
	"example.com/throng/internal/testenv"
)

// occupy keeps as many goroutines busy as the world has workers, until the test ends.
func occupy(t *testing.T, w *arche.World) {
	var stop atomic.Bool
	var busy sync.WaitGroup
	for range min(w.Workers(), 4) {
		busy.Go(func() {
			for !stop.Load() { //nolint:revive // spinning is the point
			}
		})
	}
	t.Cleanup(func() {
		stop.Store(true)
		busy.Wait()
	})
}

func at(wantLeft, wantRight float32) func(left, right float32) bool {
	return func(left, right float32) bool { return left == wantLeft && right == wantRight }
}

func TestRecordingShowsBusesAndACrossFadeWithEveryWorkerBusy(t *testing.T) {
	s := privateServer(t)
	g := newGame(t, nil)
	occupy(t, g.World)
	buses := arche.Resource[audio.Buses](g.World)
	song := g.level(t, 0.5, 0)
	song.Bus, song.FadeOut = audio.Music, 0.125
	music := g.Spawn(arche.With(song))
	g.Spawn(arche.With(g.level(t, 0, 0.25)))
	g.Frame(0, 0)
	s.until("both buses", at(0.5, 0.25))
	buses[audio.Music].Volume = 0.5
	g.Frame(0, 0)
	s.until("quieter music", at(0.25, 0.25))
	buses[audio.Music].Volume, buses[audio.Effects].Paused = 1, true
	g.Frame(0, 0)
	s.until("paused effects", at(0.5, 0))

	source := arche.Edit[audio.Source](g.World, music)
	source.Sound, source.FadeIn = g.level(t, 0, 0.5).Sound, 0.125
	g.Frame(0, 0)
	s.until("the start of the fade", func(_, right float32) bool { return right > 0 })
	fade := s.until("the end of the fade", func(left, _ float32) bool { return left < 1e-6 })
	if len(fade) != 5999 {
		t.Errorf("the fade took %d frames of 6000", len(fade)+1)
	}
	for i, frame := range fade {
		sin, cos := math.Sincos(float64(i+2) / 6000 * math.Pi / 2)
		soundtest.Match(t, frame[:], []float32{float32(cos / 2), float32(sin / 2)}, 1e-6)
	}
}

func TestRecordingShowsAGaplessStreamedLoopWithEveryWorkerBusy(t *testing.T) {
	testenv.Long(t)
	s, dir := privateServer(t), t.TempDir()
	soundtest.Run(t, dir, "sox -D -r 48000 -n -b 16 in.wav synth 10.01 sine 200-900 vol 0.2 dcshift 0.5") // never zero
	soundtest.Run(t, dir, "oggenc -Q -o a.ogg in.wav")
	_, want := soundtest.Decode(t, codec.Open, soundtest.Read(t, dir+"/a.ogg"))
	g := newGame(t, os.DirFS(dir))
	occupy(t, g.World)
	g.Spawn(arche.With(audio.Source{Sound: g.Name("a.ogg"), Volume: 1, Loop: true, Playing: true}))
	g.Frame(0, 0)

	// Every sample must arrive in order. A gap of the loop's own would be at every seam, and one that a
	// loaded machine makes would not, so this listens until a seam has none within 10 ms.
	s.until("the first sample", at(want[0], want[0]))
	silent := 0
	for heard, unbroken := 1, 0; heard < len(want) || heard%len(want) != 480 || unbroken < 960; {
		switch left, _ := s.nextFrame(); {
		case heard+silent > 20*len(want):
			t.Fatal("every seam has a gap")
		case left == 0:
			silent, unbroken = silent+1, 0
		case left != want[heard%len(want)]:
			t.Fatalf("sample %d is %v, want %v", heard, left, want[heard%len(want)])
		default:
			heard, unbroken = heard+1, unbroken+1
		}
	}
	t.Logf("%d frames of silence came between the samples", silent)
}

// With preemption off, a busy worker never gives up its processor, so this does not depend on timing:
// either the callback has a processor of its own or it never runs.
func TestTheMixerRunsWhileEveryWorkerIsBusy(t *testing.T) {
	if os.Getenv("DEVICE_TEST_CHILD") == "" {
		privateServer(t)
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		child := exec.CommandContext(ctx, os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), "DEVICE_TEST_CHILD=1", "GODEBUG=asyncpreemptoff=1", "GOMAXPROCS=2", "GOGC=off")
		if out, err := child.CombinedOutput(); err != nil {
			t.Errorf("%v\n%s", err, out)
		}
		return
	}
	var speaker device.Speaker
	var busy, calls atomic.Int32
	err := speaker.Start(func([]float32, int) {
		if busy.Load() == 2 {
			calls.Add(1)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	defer speaker.Close()
	w := arche.NewWorld(arche.Config{})
	defer w.Close()
	var workers sync.WaitGroup
	for range w.Workers() {
		workers.Go(func() {
			for busy.Add(1); calls.Load() < 10; { //nolint:revive // spinning is the point
			}
		})
	}
	workers.Wait()
	if w.Workers() != 2 {
		t.Errorf("a world has %d workers on %d processors", w.Workers(), runtime.GOMAXPROCS(0))
	}
}

func TestLostDeviceWarnsOnceKeepsTimeAndComesBack(t *testing.T) {
	dir := isolate(t)
	s := serve(t, dir)
	g := newGame(t, nil)
	g.Spawn(arche.With(g.level(t, 0.5, 0)))
	g.Frame(0, 0)
	s.until("the loop", at(0.5, 0))

	if err := s.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	_ = s.Wait()
	once := g.level(t, 0, 0.5)
	once.Loop = false
	e := g.Spawn(arche.With(once))
	eventually(t, "a warning, and a sound to end unheard", func() bool {
		g.Frame(0, 0)
		return len(g.warnings) > 0 && !arche.Edit[audio.Source](g.World, e).Playing
	})

	s = serve(t, dir)
	if frames := s.until("the loop again", at(0.5, 0)); len(frames) != 1 {
		t.Errorf("before the loop came %v", frames[0])
	}
	eventually(t, "the error to clear", func() bool { return g.speaker.Err() == nil })
	g.Frame(0, 0)
	if len(g.warnings) != 1 || !strings.Contains(g.warnings[0], "the sound device has stopped (PulseAudio)") {
		t.Errorf("warnings: %q", g.warnings)
	}
}

func TestCloseReturnsWhateverHasBecomeOfTheServer(t *testing.T) {
	for name, c := range map[string]struct {
		signal  syscall.Signal
		noticed bool
	}{
		"killed": {syscall.SIGKILL, false}, "frozen": {syscall.SIGSTOP, false},
		"long killed": {syscall.SIGKILL, true}, "long frozen": {syscall.SIGSTOP, true},
	} {
		t.Run(name, func(t *testing.T) {
			goroutines := runtime.NumGoroutine()
			s := privateServer(t)
			g := newGame(t, nil)
			if err := s.Process.Signal(c.signal); err != nil {
				t.Fatal(err)
			}
			eventually(t, "the loss", func() bool { return !c.noticed || g.speaker.Err() != nil })
			var closed atomic.Bool
			began := time.Now()
			go func() {
				g.Close()
				closed.Store(true)
			}()
			eventually(t, "Close", closed.Load)
			t.Logf("Close took %v", time.Since(began))
			_ = s.Process.Kill()
			eventually(t, "the driver to let go", func() bool { return runtime.NumGoroutine() <= goroutines })
		})
	}
}
