package gpu_test

import (
	"image"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/gpu/atlas"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// A scene is a world that draws into a 200×100 headless view, centred on the origin.
type scene struct {
	*arche.World
	t        testing.TB
	atlas    *atlas.Atlas
	screen   *gpu.Headless
	view     *gpu.View
	box      arche.Name // an image of 10×20
	warnings []string

	stack *gpu.Stack
	ask   func()            // runs in the next frame, before it is drawn
	paint func(*gpu.Canvas) // runs in every frame
}

func newScene(t testing.TB) *scene { return newSceneWith(t, 2, gpu.Config{}) }

func newSceneWith(t testing.TB, workers int, config gpu.Config) *scene {
	s := &scene{t: t, atlas: atlas.New(nil), screen: &gpu.Headless{Width: 200, Height: 100}}
	s.World = arche.NewWorld(arche.Config{Workers: workers, Warn: func(err error) { s.warnings = append(s.warnings, err.Error()) }})
	t.Cleanup(s.Close)
	s.box, s.view = s.image("box", 10, 20), arche.Resource[gpu.View](s.World)
	config.Atlas = s.atlas
	if config.Backend == nil {
		config.Backend = s.screen
	}
	s.must(s.AddSystems(gpu.Systems(config)...))
	s.must(s.AddSystems(append(interp.Systems(), sim.MotionSystem(), sim.HierarchySystem())...))
	s.must(s.AddSystems(arche.System{Name: "test", Phase: arche.Output, Setup: s.setUp}))
	return s
}

func (s *scene) setUp(scope *arche.Scope) arche.Job {
	s.stack = gpu.NewStack(scope)
	canvas := arche.WriteResource[gpu.Canvas](scope)
	return func(*arche.Chunk) {
		if s.ask != nil {
			s.ask()
			s.ask = nil
		}
		if s.paint != nil {
			s.paint(canvas)
		}
	}
}

func (s *scene) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *scene) image(name string, width, height int) arche.Name {
	s.must(s.atlas.AddImage(name, image.NewRGBA(image.Rect(0, 0, width, height))))
	return s.Name(name)
}

// sprite spawns a box whose tint is its label, so that its quad can be told from the others.
func (s *scene) sprite(at sim.Transform, values ...arche.Value) arche.Entity {
	e := s.Spawn(append(values, arche.With(at))...)
	s.Add(e, arche.With(gpu.Sprite{Image: s.box, Tint: label(e)}))
	return e
}

func label(e arche.Entity) gpu.Color {
	return gpu.RGB(uint8(e.Index()), uint8(e.Index()>>8), uint8(e.Index()>>16))
}

func (s *scene) attach(child, parent arche.Entity) arche.Entity {
	s.must(sim.Attach(s.World, child, parent, sim.KeepLocal))
	return child
}

// draw runs a tick and a frame, and returns the quads.
func (s *scene) draw() []gpu.Quad {
	s.Step()
	s.Frame(1.0/60, 0)
	return s.screen.Quads
}

// wantOrder draws a frame, and checks that it holds exactly these entities' quads, bottom first.
func (s *scene) wantOrder(want ...arche.Entity) {
	s.t.Helper()
	quads := s.draw()
	if len(quads) != len(want) {
		s.t.Fatalf("%d quads were drawn, want %d", len(quads), len(want))
	}
	for i, e := range want {
		if quads[i].Tint != label(e) {
			s.t.Fatalf("quad %d is %v, want entity %v's %v", i, quads[i].Tint, e, label(e))
		}
	}
}

func (s *scene) pick(screen geom.Vec2) (top arche.Entity) {
	s.ask = func() { top = s.stack.Pick(screen) }
	s.Frame(0, 0)
	return top
}

func xy(x, y float32) geom.Vec2 { return geom.Vec2{X: x, Y: y} }

func near(a, b geom.Vec2) bool { return geom.Abs(a.X-b.X) < 1e-3 && geom.Abs(a.Y-b.Y) < 1e-3 }
