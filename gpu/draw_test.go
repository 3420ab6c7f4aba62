package gpu_test

import (
	"errors"
	"image"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/internal/memtest"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// A fakeBackend notes what it is asked to do, and fails when told to.
type fakeBackend struct {
	gpu.Headless
	calls   []string
	changed image.Rectangle
	failing string
}

func (f *fakeBackend) call(name string) error {
	f.calls = append(f.calls, name)
	if name == f.failing {
		return errors.New("out of order")
	}
	return nil
}

func (f *fakeBackend) Upload(_ []*image.RGBA, changed []image.Rectangle) error {
	f.changed = changed[0]
	return f.call("upload")
}

func (f *fakeBackend) Map(n int) ([]gpu.Quad, error) {
	quads, _ := f.Headless.Map(n)
	return quads, f.call("map")
}

func (f *fakeBackend) Draw(gpu.Color, []gpu.Batch) error { return f.call("draw") }

func newFakeScene(t *testing.T) (*scene, *fakeBackend, func(want string)) {
	fake := &fakeBackend{Headless: gpu.Headless{Width: 200, Height: 100}}
	s := newSceneWith(t, 2, gpu.Config{Backend: fake})
	s.screen = &fake.Headless
	return s, fake, func(want string) {
		t.Helper()
		fake.calls = nil
		s.draw()
		if got := strings.Join(fake.calls, " "); got != want {
			t.Fatalf("the backend was asked to %q, want %q", got, want)
		}
	}
}

func TestOnlyWhatChangedInTheAtlasIsUploaded(t *testing.T) {
	s, fake, wantCalls := newFakeScene(t)
	wantCalls("upload map draw")
	wantCalls("map draw")
	s.image("small", 3, 3)
	wantCalls("upload map draw")
	if size := fake.changed.Size(); size.X > 8 || size.Y > 8 {
		t.Errorf("%v was uploaded for an image of 3×3", size)
	}
}

func TestAFailingBackendWarnsAndTheNextFrameIsWhole(t *testing.T) {
	for failing, calls := range map[string][2]string{"upload": {"upload", "upload map draw"}, "map": {"upload map", "map draw"}} {
		s, fake, wantCalls := newFakeScene(t)
		gone, kept := s.sprite(sim.At(0, 0)), s.sprite(sim.At(0, 0))
		fake.failing = failing
		wantCalls(calls[0])
		if len(s.warnings) != 1 || !strings.Contains(s.warnings[0], "out of order") {
			t.Errorf("warnings: %q", s.warnings)
		}
		fake.failing = ""
		s.Despawn(gone)
		wantCalls(calls[1])
		s.wantOrder(kept)
	}
}

func TestAnEmptyViewDrawsNothingAndRecovers(t *testing.T) {
	s, fake, wantCalls := newFakeScene(t)
	e := s.sprite(sim.At(0, 0))
	fake.Width, fake.Height = 0, 0
	wantCalls("")
	fake.Width, fake.Height = 10, 10
	s.wantOrder(e)
}

func TestImagesLayersAndBlendsShareOneDrawCallForEachSpace(t *testing.T) {
	s := newScene(t)
	other := s.image("other", 3, 3)
	for i := range 12 {
		s.Spawn(arche.With(sim.At(0, 0)), arche.With(gpu.Order{Layer: int8(i % 4)}),
			arche.With(gpu.Sprite{Image: []arche.Name{s.box, other}[i%2], Blend: gpu.Blend(i % 3), Smooth: i > 5}))
	}
	s.sprite(sim.At(0, 0), arche.With(gpu.Screen{}))
	s.paint = func(c *gpu.Canvas) { c.World(1).Circle(xy(0, 0), 5, gpu.Style{}) }
	s.draw()
	got := *arche.Resource[gpu.Stats](s.World)
	if draw, _ := s.System("draw"); got.Sprites != 13 || got.Quads != 14 || got.DrawCalls != 2 || got.Backend > draw.Last {
		t.Errorf("stats are %+v after a draw of %v", got, draw.Last)
	}
}

func TestScreenSpaceIsNeverCulledAndHasItsOwnCamera(t *testing.T) {
	s := newScene(t)
	s.view.Center, s.view.Zoom = xy(500, 500), 3
	s.wantOrder(s.sprite(sim.At(-9000, 0), arche.With(gpu.Screen{})))
	wantInView := func(topLeft, bottomRight geom.Vec2) {
		t.Helper()
		s.draw()
		for point, want := range map[geom.Vec2]geom.Vec2{topLeft: xy(-1, 1), bottomRight: xy(1, -1)} {
			if got := s.screen.Batches[0].Projection.Mul4x1(mgl32.Vec4{point.X, point.Y, 0, 1}); !near(xy(got[0], got[1]), want) {
				t.Errorf("%v is projected to %v, want %v", point, got, want)
			}
		}
	}
	wantInView(xy(0, 0), xy(200, 100))
	s.view.ScreenOrigin, s.view.ScreenZoom = xy(10, 20), 2
	wantInView(xy(10, 20), xy(110, 70))
}

func TestDrawingLeavesTheSimulationAlone(t *testing.T) {
	s := newScene(t)
	s.view.Camera = s.sprite(sim.At(3, 4), arche.With(gpu.Camera{}), arche.With(gpu.Order{YSort: true}))
	s.Step()
	before := s.Hash()
	s.Frame(0.1, 0.5)
	arche.Edit[gpu.Sprite](s.World, s.view.Camera).Tint = gpu.RGB(1, 2, 3)
	if s.Hash() != before {
		t.Error("a frame or a tint changed the hash")
	}
}

func TestARestoredWorldIsDrawnAsItWas(t *testing.T) {
	s := newScene(t)
	first := s.sprite(sim.At(0, 0))
	var snapshot arche.Snapshot
	s.must(s.Snapshot(&snapshot))
	s.wantOrder(first, s.sprite(sim.At(0, 0)), s.sprite(sim.At(0, 0), arche.With(gpu.Screen{})))
	s.Restore(&snapshot)
	s.wantOrder(first)
	s.wantOrder(first, s.sprite(sim.At(0, 0)), s.sprite(sim.At(0, 0)))
}

func TestSteadyFramesAllocateNothing(t *testing.T) {
	s := newScene(t)
	entities := randomScene(s, 1, 10_000).entities
	s.view.Camera = s.sprite(sim.At(0, 0), arche.With(gpu.Camera{Smoothing: 1}), arche.With(gpu.Play(s.clip("walk", 0.01, 0, 0))))
	ask := func() {
		s.stack.Pick(xy(100, 50))
		s.stack.Above(entities[0], entities[1])
	}
	frame := func() {
		s.ask = ask
		s.draw()
	}
	for range 4 {
		frame()
	}
	memtest.Steady(t, 10, frame)
}
