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

// chase runs frames of the given lengths in turn for some seconds, with the ticks that fall due.
func (s *scene) chase(seconds float64, frames ...float64) {
	for i, now, ticks := 0, 0.0, 0; now < seconds; i++ {
		dt := frames[i%len(frames)]
		for now += dt; float64(ticks+1) <= now*60; ticks++ {
			s.Step()
		}
		s.Frame(float32(dt), float32(now*60-float64(ticks)))
	}
}

func TestAMovingTargetIsTrailedEquallyAtAnyFrameRate(t *testing.T) {
	for _, frames := range [][]float64{{1.0 / 30}, {1.0 / 60}, {1.0 / 144}, {1.0 / 240}, {1.0 / 60, 1.0 / 60, 1.0 / 15, 0, 1.0 / 200}} {
		s := newScene(t)
		s.view.Camera = s.Spawn(arche.With(sim.At(0, 0)), arche.With(gpu.Camera{Smoothing: 10}),
			arche.With(sim.Velocity{Linear: geom.XY(600, -300)}), arche.With(interp.History{}))
		s.chase(2, frames...)
		pose, _ := arche.Get[interp.Pose](s.World, s.view.Camera)
		if lag := pose.Position.Vec2().Sub(s.view.Center); lag.Sub(xy(60, -30)).Len() > 0.05 {
			t.Errorf("with frames of %v the view trails by %v, want (60, -30)", frames, lag)
		}
	}
}

func TestATargetThatJumpsIsApproachedLikeAStillOne(t *testing.T) {
	s := newScene(t)
	s.view.Camera = s.Spawn(arche.With(sim.At(0, 0)), arche.With(gpu.Camera{Smoothing: 2}))
	s.draw()
	s.Add(s.view.Camera, arche.With(sim.At(100, 0)))
	s.Frame(0.5, 0)
	s.wantView(xy(float32(100*(1-math.Exp(-1))), 0), 1)
}

// An offsetLens moves the view by a fixed amount.
type offsetLens struct{ by geom.Vec2 }

func (l *offsetLens) Aim(center geom.Vec2, zoom float32) (geom.Vec2, float32) {
	return center.Add(l.by), zoom
}

func TestALensDoesNotFeedBackIntoSmoothing(t *testing.T) {
	for _, rate := range []float64{60, 144} {
		s := newSceneWith(t, 1, gpu.Config{Lens: &offsetLens{xy(3, 0)}})
		s.view.Camera = s.Spawn(arche.With(sim.At(0, 0)), arche.With(gpu.Camera{Smoothing: 5}))
		s.chase(1, 1/rate)
		s.wantView(xy(3, 0), 1)

		s.Add(s.view.Camera, arche.With(sim.At(900, 0)))
		s.view.Center = xy(900, 0) // a cut
		s.draw()
		s.wantView(xy(903, 0), 1)
	}
}

func TestTheViewRecoversFromOneBadValue(t *testing.T) {
	for _, bad := range []float32{float32(math.NaN()), float32(math.Inf(1))} {
		lens := &offsetLens{}
		s := newSceneWith(t, 1, gpu.Config{Lens: lens})
		s.view.Camera = s.Spawn(arche.With(sim.At(7, 8)), arche.With(gpu.Camera{Smoothing: 5}))
		for _, spoil := range []func(){
			func() { s.view.Center.X = bad },
			func() { s.view.Center.Y, s.view.Zoom = bad, bad },
			func() { lens.by.X = bad },
			func() { s.Frame(bad, 0) },
			func() { s.Add(s.view.Camera, arche.With(sim.At(bad, 0))) },
		} {
			spoil()
			s.draw()
			lens.by = geom.Vec2{}
			s.Add(s.view.Camera, arche.With(sim.At(7, 8)))
			s.draw()
			s.wantView(xy(7, 8), 1)
		}
	}
}
