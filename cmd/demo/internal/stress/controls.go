package stress

import (
	"math"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/interp"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

// controls handles the input that the simulation never hears of, so it also works while paused.
// It keeps the camera outside the world, where rewinding does not move it.
type controls struct {
	app      *app.App
	center   geom.Vec2
	closer   float32 // doublings of the zoom at which the box just fits
	pointer  geom.Vec2
	dragging bool
}

func (k *controls) setup(s *arche.Scope) arche.Job {
	latch, view := arche.ReadResource[input.Latch](s), arche.WriteResource[gpu.View](s)
	sampling := arche.WriteResource[interp.Settings](s)
	return func(*arche.Chunk) {
		k.time(&latch.Frame)
		k.camera(&latch.Frame, view)
		if latch.Frame.Pressed(input.KeyI) {
			sampling.Off = !sampling.Off
		}
	}
}

func (k *controls) time(in *input.Sample) {
	clock := &k.app.Clock
	if in.Pressed(input.KeyP) || in.Pressed(input.KeySpace) {
		clock.Paused = !clock.Paused
	}
	if in.Pressed(input.KeyPeriod) {
		clock.Step()
	}
	if in.Pressed(input.KeyS) {
		clock.Scale = map[bool]float64{true: 0.1, false: 1}[clock.Scale == 1]
	}
	if in.Pressed(input.KeyEscape) {
		k.app.Quit()
	}
}

func (k *controls) camera(in *input.Sample, view *gpu.View) {
	if in.Pressed(input.Key0) {
		k.center, k.closer = geom.Vec2{}, 0
	}
	view.Background = gpu.RGB(5, 6, 16)
	view.Fit(gpu.Rect{Width: width, Height: height})
	fit := view.Zoom
	zoom := func() float32 { return fit * float32(math.Exp2(float64(k.closer))) }
	view.Center, view.Zoom = k.center, zoom()

	if k.dragging {
		view.Pan(geom.Vec2{X: in.Pointer.X - k.pointer.X, Y: in.Pointer.Y - k.pointer.Y})
	}
	k.dragging = in.Held(input.MouseLeft) && (k.dragging || in.Pressed(input.MouseLeft) && !in.OverUI)
	if in.Wheel.Y != 0 {
		k.closer = min(max(k.closer+in.Wheel.Y/4, -1), 6)
		view.ZoomAt(in.Pointer, zoom())
	}
	k.center, k.pointer = view.Center, in.Pointer
}
