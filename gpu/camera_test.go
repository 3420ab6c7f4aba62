package gpu_test

import (
	"math"
	"testing"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/interp"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

func (s *scene) wantView(center geom.Vec2, zoom float32) {
	s.t.Helper()
	if !near(s.view.Center, center) || s.view.Zoom != zoom {
		s.t.Errorf("the view is at %v and zoom %v, want %v and %v", s.view.Center, s.view.Zoom, center, zoom)
	}
}

func TestCameraSnapsToItsEntityTakesItsZoomAndIgnoresZ(t *testing.T) {
	s := newScene(t)
	s.view.Camera = s.Spawn(arche.With(sim.AtPoint(geom.XYZ(30, 40, 999))), arche.With(gpu.Camera{Zoom: 2}))
	s.draw()
	s.wantView(xy(30, 40), 2)
}

func TestCameraCentresOnTheMiddleOfTheDrawnSprite(t *testing.T) {
	s := newScene(t)
	corner := xy(-0.5, -0.5)
	s.view.Camera = s.sprite(sim.At(0, 0).Turned(math.Pi/2), arche.With(gpu.Camera{}), arche.With(gpu.Anchor{Point: corner, Pivot: corner}),
		arche.With(sim.Velocity{Linear: geom.XY(600, 0)}), arche.With(interp.History{}))
	s.Step()
	s.Step()
	s.Frame(0, 0.5)
	s.wantView(xy(15-10, 5), 1)
	s.wantView(s.screen.Quads[0].Center, 1)
}

func TestViewStaysWithoutAUsableCamera(t *testing.T) {
	s := newScene(t)
	camera := arche.With(gpu.Camera{Zoom: 9})
	dead := s.Spawn(arche.With(sim.At(50, 50)), camera)
	s.Despawn(dead)
	s.view.Center, s.view.Zoom = xy(1, 2), 3
	for _, s.view.Camera = range []arche.Entity{
		{}, dead, s.Spawn(camera), s.Spawn(arche.With(sim.At(50, 50))), s.Spawn(camera, arche.With(sim.At(float32(math.NaN()), 0))),
	} {
		s.draw()
		s.wantView(xy(1, 2), 3)
	}
}

func TestSmoothingIsTheSameAtAnyFrameRate(t *testing.T) {
	for _, rate := range []int{30, 240} {
		s := newScene(t)
		s.view.Camera = s.Spawn(arche.With(sim.At(100, 0)), arche.With(gpu.Camera{Smoothing: 2}))
		for range rate {
			s.Frame(1/float32(rate), 0)
		}
		s.wantView(xy(float32(100*(1-math.Exp(-2))), 0), 1)
	}
}

func TestCullingUsesThisFramesCamera(t *testing.T) {
	s := newScene(t)
	s.sprite(sim.At(0, 0))
	s.view.Camera = s.sprite(sim.At(5000, 0), arche.With(gpu.Camera{}))
	s.wantOrder(s.view.Camera)
}

// A fenceLens notes where the camera aims, and keeps the view left of x = 10.
type fenceLens struct{ aimed geom.Vec2 }

func (l *fenceLens) Aim(center geom.Vec2, zoom float32) (geom.Vec2, float32) {
	l.aimed = center
	return xy(min(center.X, 10), center.Y), 2 * zoom
}

func TestALensHearsTheCameraAndHasTheLastWord(t *testing.T) {
	lens := &fenceLens{}
	s := newSceneWith(t, 1, gpu.Config{Lens: lens})
	s.view.Camera = s.Spawn(arche.With(sim.At(70, 5)), arche.With(gpu.Camera{Zoom: 3}))
	s.draw()
	s.wantView(xy(10, 5), 6)
	if lens.aimed != xy(70, 5) {
		t.Errorf("the lens was aimed at %v", lens.aimed)
	}
}

func TestViewPansZoomsFitsAndMapsPoints(t *testing.T) {
	s := newScene(t)
	s.draw()
	s.view.Fit(gpu.Rect{X: 100, Y: 0, Width: 50, Height: 50})
	s.wantView(xy(125, 25), 2)
	s.view.Pan(xy(10, -20))
	s.wantView(xy(120, 35), 2)
	if got := s.view.ToWorld(xy(0, 0)); got != xy(70, 10) || s.view.Bounds() != (gpu.Rect{X: 70, Y: 10, Width: 100, Height: 50}) {
		t.Errorf("the top left corner shows %v of %v", got, s.view.Bounds())
	}
	s.view.ZoomAt(xy(0, 0), 4)
	s.wantView(xy(95, 22.5), 4)
	if got := s.view.FromWorld(xy(71, 11)); got != xy(4, 4) {
		t.Errorf("(71, 11) is shown at %v", got)
	}
}
