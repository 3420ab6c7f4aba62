// Package viewer shows a level file: in a window, to pan and zoom, or all at once as a picture.
package viewer

import (
	"io/fs"
	"math"
	"path"

	"example.com/throng/app"
	"example.com/throng/app/level"
	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/scene"
	"example.com/throng/gpu"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

// Scene returns the scene that shows a file.
func Scene(files fs.FS, name string) scene.Scene {
	var shown *level.Level
	return scene.Scene{
		Name:  path.Base(name),
		Help:  "Drag or use the arrows to pan, and the wheel, + or - to zoom. 0 shows it all, 1 its true size, and O the outlines.",
		Files: files,
		Install: func(a *app.App, _ scene.Options) (err error) {
			if shown, err = level.Load(a, name, level.Config{}); err != nil {
				return err
			}
			view := arche.Resource[gpu.View](a.World)
			view.Background = gpu.RGB(40, 42, 50).Lerp(shown.Background, float32(shown.Background.NRGBA().A)/255)
			// It follows the camera, which measures the view.
			steering := arche.System{Name: "controls", Phase: arche.Output, Priority: -450, Setup: controlsFor(a, shown)}
			return a.World.AddSystems(steering, outlineSystem(a.World, shown))
		},
		Stats: func(*arche.World) map[string]int64 {
			return map[string]int64{"layers": int64(len(shown.Layers)), "objects": int64(len(shown.Objects))}
		},
	}
}

const (
	closestZoom = 64
	panSpeed    = 900 // screen units a second
)

type controls struct {
	app   *app.App
	in    *input.Sample
	view  *gpu.View
	whole gpu.Rect

	grip     geom.Vec2 // where the pointer was in the last frame
	placed   bool
	outlines *outlines
}

func controlsFor(a *app.App, l *level.Level) func(*arche.Scope) arche.Job {
	return func(s *arche.Scope) arche.Job {
		e := l.PictureBounds
		k := &controls{
			app: a, in: &arche.WriteResource[input.Latch](s).Frame, view: arche.WriteResource[gpu.View](s), outlines: arche.WriteResource[outlines](s),
			whole: gpu.Rect{X: float32(e.Min.X), Y: float32(e.Min.Y), Width: float32(max(e.Dx(), 1)), Height: float32(max(e.Dy(), 1))},
		}
		return func(c *arche.Chunk) {
			k.pan(c.Dt())
			k.zoom()
			if k.in.Pressed(input.KeyO) {
				k.outlines.Off = !k.outlines.Off
			}
			if k.in.Pressed(input.KeyEscape) {
				k.app.Quit()
			}
		}
	}
}

func (k *controls) pan(dt float32) {
	in := k.in
	if in.Held(input.MouseLeft) && !in.Pressed(input.MouseLeft) {
		k.view.Pan(in.Pointer.Sub(k.grip))
	}
	k.grip = in.Pointer
	way := geom.Vec2{X: in.Value(input.KeyLeft) - in.Value(input.KeyRight), Y: in.Value(input.KeyUp) - in.Value(input.KeyDown)}
	k.view.Pan(way.Scale(panSpeed * dt))
}

func (k *controls) zoom() {
	if k.view.Size.X <= 0 || k.view.Size.Y <= 0 {
		return
	}
	fitted := *k.view
	fitted.Fit(k.whole)
	zoomBy := func(doublings float32, pivot geom.Vec2) {
		zoom := k.view.Zoom * float32(math.Exp2(float64(doublings)))
		k.view.ZoomAt(pivot, min(max(zoom, min(fitted.Zoom/2, 1)), closestZoom))
	}
	switch in, middle := k.in, k.view.Size.Scale(0.5); {
	case !k.placed, in.Pressed(input.Key0):
		*k.view, k.placed = fitted, true
	case in.Pressed(input.Key1):
		k.view.ZoomAt(middle, 1)
	case in.Wheel.Y != 0:
		zoomBy(in.Wheel.Y/4, in.Pointer)
	case in.Pressed(input.KeyEqual), in.Pressed(input.KeyNumpadPlus):
		zoomBy(1, middle)
	case in.Pressed(input.KeyMinus), in.Pressed(input.KeyNumpadMinus):
		zoomBy(-1, middle)
	}
}
