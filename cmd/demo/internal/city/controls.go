package city

import (
	"math"

	"example.com/throng/app"
	"example.com/throng/arche"
	"example.com/throng/cmd/demo/internal/city/art"
	"example.com/throng/cmd/demo/internal/city/plan"
	"example.com/throng/gpu"
	"example.com/throng/interp"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/input"
)

// Zooms, in screen units to a metre.
const streetZoom, closestZoom = 10, 40

// dragStart is how far the pointer must move for a press to be a drag rather than a click.
const dragStart = 5

// controls handles the keys and the mouse in each frame, so they also work while the game is paused.
type controls struct {
	app      *app.App
	in       *input.Sample
	view     *gpu.View
	city     *plan.Plan
	sampling *interp.Settings
	cameras  arche.Editor[gpu.Camera]
	picker   *picker

	goal     float32   // the zoom that the view is easing to, or 0
	pivot    geom.Vec2 // the point on screen that stays put meanwhile
	grip     geom.Vec2 // where the button went down, or the drag has got to
	dragging bool
}

func controlsFor(a *app.App) func(*arche.Scope) arche.Job {
	return func(s *arche.Scope) arche.Job {
		k := &controls{
			app: a, in: &arche.WriteResource[input.Latch](s).Frame, view: arche.WriteResource[gpu.View](s),
			city: arche.ReadResource[plan.Plan](s), sampling: arche.WriteResource[interp.Settings](s),
			cameras: arche.LookupMut[gpu.Camera](s), picker: newPicker(s),
		}
		return func(c *arche.Chunk) {
			k.keys()
			k.mouse()
			k.zoom(c.Dt())
			if camera := k.cameras.Edit(k.view.Camera); camera != nil {
				camera.Zoom = k.view.Zoom
			} else {
				k.keepCityInView()
			}
		}
	}
}

func (k *controls) keys() {
	clock := &k.app.Clock
	switch in := k.in; {
	case in.Pressed(input.KeyP) || in.Pressed(input.KeySpace):
		clock.Paused = !clock.Paused
	case in.Pressed(input.KeyPeriod):
		clock.Step()
	case in.Pressed(input.KeyI):
		k.sampling.Off = !k.sampling.Off
	case in.Pressed(input.KeyEscape):
		k.app.Quit()
	}
}

func (k *controls) mouse() {
	in := k.in
	if in.Pressed(input.MouseLeft) {
		k.grip, k.dragging = in.Pointer, false
	}
	moved := geom.Vec2{X: in.Pointer.X - k.grip.X, Y: in.Pointer.Y - k.grip.Y}
	if in.Held(input.MouseLeft) && (k.dragging || moved.Vec3().Len() > dragStart) {
		k.view.Pan(moved)
		k.view.Camera, k.grip, k.dragging = arche.Entity{}, in.Pointer, true
	}
	if in.Released(input.MouseLeft) && !k.dragging {
		// A frame may not add the camera itself. The pick reaches the next tick as recorded input.
		in.Picked = k.picker.pick(k.view, in.Pointer)
		if k.app.Clock.Paused && !in.Picked.IsZero() {
			k.app.Clock.Step()
		}
	}
}

func (k *controls) zoom(dt float32) {
	middle := geom.Vec2{X: k.view.Size.X / 2, Y: k.view.Size.Y / 2}
	switch in := k.in; {
	case in.Wheel.Y != 0:
		k.zoomBy(in.Wheel.Y/2, in.Pointer)
	case in.Pressed(input.KeyEqual) || in.Pressed(input.KeyNumpadPlus):
		k.zoomBy(1, middle)
	case in.Pressed(input.KeyMinus) || in.Pressed(input.KeyNumpadMinus):
		k.zoomBy(-1, middle)
	case in.Pressed(input.Key1):
		k.goal, k.pivot = streetZoom, middle
	case in.Pressed(input.Key0):
		k.goal, k.pivot, k.view.Camera = k.wholeCity().Zoom, middle, arche.Entity{}
	}
	if k.goal == 0 {
		return
	}
	if !k.view.Camera.IsZero() {
		k.pivot = middle
	}
	left := math.Log2(float64(k.view.Zoom/k.goal)) * math.Exp(-10*float64(dt)) // in doublings
	if math.Abs(left) < 0.005 {
		k.view.ZoomAt(k.pivot, k.goal)
		k.goal = 0
		return
	}
	k.view.ZoomAt(k.pivot, k.goal*float32(math.Exp2(left)))
}

func (k *controls) zoomBy(doublings float32, pivot geom.Vec2) {
	if k.goal == 0 {
		k.goal = k.view.Zoom
	}
	k.goal = min(max(k.goal*float32(math.Exp2(float64(doublings))), k.wholeCity().Zoom), closestZoom)
	k.pivot = pivot
}

// wholeCity returns the view that just shows all of it.
func (k *controls) wholeCity() gpu.View {
	const border = plan.Pitch
	whole, size := *k.view, k.city.Size()
	whole.Fit(gpu.Rect{X: -border, Y: -border, Width: size.X + 2*border, Height: size.Y + 2*border})
	return whole
}

// keepCityInView lets the view stray less the further out it is, so zooming out ends on the middle.
func (k *controls) keepCityInView() {
	if k.view.Size.X <= 0 || k.view.Size.Y <= 0 {
		return
	}
	whole, center := k.wholeCity(), &k.view.Center
	slack := max(1-whole.Zoom/k.view.Zoom, 0)
	center.X = whole.Center.X + clamp(center.X-whole.Center.X, (whole.Center.X+plan.Pitch)*slack)
	center.Y = whole.Center.Y + clamp(center.Y-whole.Center.Y, (whole.Center.Y+plan.Pitch)*slack)
}

// lookAtStation starts the view at street level, at the junction below a station near the centre.
func lookAtStation(w *arche.World, city plan.Plan) {
	station := city.CentralStation()
	view := arche.Resource[gpu.View](w)
	view.Center = geom.Vec2{X: station.X + 30, Y: station.Y + 22}
	view.Zoom, view.Background = streetZoom, art.Hex(0x0b1419)
}
