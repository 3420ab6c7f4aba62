//go:build cgo

package soak

import (
	"flag"
	"runtime"
	"testing"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/throng/app"
	"example.com/throng/app/desktop"
	"example.com/throng/arche"
	"example.com/throng/audio"
	"example.com/throng/internal/xvfb"
)

var (
	ticks   = flag.Int64("ticks", 1500, "how many ticks to soak for")
	display xvfb.Display
)

func TestMain(m *testing.M) { display.Main(m) }

const (
	ticksPerFrame = 5
	voiceLimit    = 64 // the default, and far more than the game needs
	fewObjects    = 16
	stages        = 10
)

// levels are what must not grow. Each is the highest seen in one stage of the run.
type levels struct{ heapKB, goroutines, glObjects, voices int }

type soak struct {
	*app.App
	speaker   audio.Memory
	mix       [2 * ticksPerFrame * 48_000 / 60]float32
	past      arche.Snapshot
	frames    int
	rollbacks int
}

func TestHeapGoroutinesGLObjectsAndVoicesStayLevel(t *testing.T) {
	display.Do(t, func() {
		window, err := desktop.Open(desktop.Config{Width: 160, Height: 120, NoVsync: true})
		must(t, err)
		defer window.Close()
		s := new(soak)
		warn := func(err error) { t.Error(err) }
		s.App, err = app.New(app.Config{World: arche.Config{Workers: 3, Warn: warn}, Files: project(), Window: window, Sound: &s.speaker})
		must(t, err)
		defer s.Close()
		must(t, install(s.App))

		var settled levels
		for stage := range int64(stages) {
			now := s.runUntil(t, *ticks*(stage+1)/stages)
			t.Logf("tick %6d: %+v, %d entities", s.World.Tick(), now, s.World.Len())
			if stage < stages/2 {
				settled = levels{max(settled.heapKB, now.heapKB), max(settled.goroutines, now.goroutines), now.glObjects, max(settled.voices, now.voices)}
			} else if now.heapKB > settled.heapKB*11/10 || now.goroutines > settled.goroutines || now.glObjects > min(settled.glObjects, fewObjects) || now.voices > settled.voices*3/2 {
				t.Fatalf("%+v, up from %+v", now, settled)
			}
		}
		done := *arche.Resource[counts](s.World)
		t.Logf("%+v, %d rollbacks", done, s.rollbacks)
		if min(done.Spawns, done.Despawns, done.Attaches, done.Switches, s.rollbacks, settled.voices, settled.glObjects) == 0 || settled.voices >= voiceLimit/2 {
			t.Fatal("the run did not exercise everything")
		}
	})
}

func (s *soak) runUntil(t *testing.T, tick int64) (peak levels) {
	for s.World.Tick() < tick {
		s.Update(ticksPerFrame*time.Second/60 + 1)
		s.speaker.Render(s.mix[:])
		peak.voices = max(peak.voices, arche.Resource[audio.Stats](s.World).Voices)
		s.frames++
		switch s.frames % 23 {
		case 1:
			must(t, s.World.Snapshot(&s.past))
		case 4:
			s.World.Restore(&s.past)
			s.rollbacks++
		}
	}
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	objects := xvfb.CountNames(gl.IsBuffer, gl.IsFramebuffer, gl.IsProgram, gl.IsRenderbuffer, gl.IsShader, gl.IsTexture, gl.IsVertexArray)
	return levels{int(memory.HeapAlloc >> 10), runtime.NumGoroutine(), objects, peak.voices}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
