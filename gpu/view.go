package gpu

import (
	"github.com/go-gl/mathgl/mgl32"

	"example.com/throng/arche"
	"example.com/throng/sim/geom"
)

// View is the resource that says what part of the world is on screen. Points on screen are in
// screen units from the window's top left corner, as the pointer's position is.
type View struct {
	// Camera is the active camera. While it is alive and has a [Camera] and a transform, it sets
	// Center and Zoom each frame.
	Camera arche.Entity
	Center geom.Vec2
	Zoom   float32 // screen units to a world unit; 0 means 1
	Angle  float32 // in radians; turning the view clockwise turns the world on screen the other way

	// Screen space has a camera of its own.
	ScreenOrigin geom.Vec2 // the point of screen space that is at the top left corner
	ScreenZoom   float32   // 0 means 1

	Background Color
	// ShowColliders outlines every collider that is on: green if it is solid, yellow if it is only a
	// trigger, and grey if it is inert.
	ShowColliders bool

	// Each frame copies these from the backend.
	Size    geom.Vec2 // in screen units
	Density float32   // pixels to a screen unit

	// A view need not fill the window: see [Pass] and [Pipeline.Resolution].
	corner      geom.Vec2 // where on screen its top left corner is
	enlargement float32   // the window's screen units to one of its own; 0 means 1
}

// Traits marks the view as presentation.
func (View) Traits() arche.Traits { return arche.Presentation }

// Defaults looks at the origin, on black.
func (v *View) Defaults() { *v = View{Zoom: 1, ScreenZoom: 1, Density: 1, Background: RGB(0, 0, 0)} }

// Bounds returns the part of the world that is in view, or the box round that if the view is turned.
func (v *View) Bounds() Rect {
	size := v.extent(v.Size.X/orOne(v.Zoom), v.Size.Y/orOne(v.Zoom))
	return Rect{v.Center.X - size.X/2, v.Center.Y - size.Y/2, size.X, size.Y}
}

// extent returns the size of the box round a rectangle that is turned by the view's angle.
func (v *View) extent(width, height float32) geom.Vec2 {
	across, down := v.turned(geom.Vec2{X: width}, 1), v.turned(geom.Vec2{Y: height}, 1)
	return geom.Vec2{X: geom.Abs(across.X) + geom.Abs(down.X), Y: geom.Abs(across.Y) + geom.Abs(down.Y)}
}

// turned turns p by the view's angle, with a direction of 1, or back with −1.
func (v *View) turned(p geom.Vec2, direction float32) geom.Vec2 {
	if v.Angle == 0 || v.Angle*0 != 0 {
		return p
	}
	cos, sin := geom.Cos(v.Angle), direction*geom.Sin(v.Angle)
	return geom.Vec2{X: p.X*cos - p.Y*sin, Y: p.X*sin + p.Y*cos}
}

// local returns a point on screen in the view's own units, from its own corner.
func (v *View) local(screen geom.Vec2) geom.Vec2 {
	return geom.Vec2{X: (screen.X - v.corner.X) / orOne(v.enlargement), Y: (screen.Y - v.corner.Y) / orOne(v.enlargement)}
}

// ScreenBounds returns the part of screen space that is in view.
func (v *View) ScreenBounds() Rect {
	return Rect{v.ScreenOrigin.X, v.ScreenOrigin.Y, v.Size.X / orOne(v.ScreenZoom), v.Size.Y / orOne(v.ScreenZoom)}
}

// ToWorld returns the point of the world that is shown at a point on screen.
func (v *View) ToWorld(screen geom.Vec2) geom.Vec2 {
	zoom, at := orOne(v.Zoom), v.local(screen)
	return v.Center.Add(v.turned(geom.Vec2{X: (at.X - v.Size.X/2) / zoom, Y: (at.Y - v.Size.Y/2) / zoom}, 1))
}

// FromWorld returns where on screen a point of the world is shown.
func (v *View) FromWorld(world geom.Vec2) geom.Vec2 {
	zoom, at := orOne(v.Zoom), v.turned(world.Sub(v.Center), -1)
	return geom.Vec2{X: v.Size.X/2 + at.X*zoom, Y: v.Size.Y/2 + at.Y*zoom}.Scale(orOne(v.enlargement)).Add(v.corner)
}

// ToScreenSpace returns the point of screen space that is shown at a point on screen.
func (v *View) ToScreenSpace(screen geom.Vec2) geom.Vec2 {
	zoom, at := orOne(v.ScreenZoom), v.local(screen)
	return geom.Vec2{X: v.ScreenOrigin.X + at.X/zoom, Y: v.ScreenOrigin.Y + at.Y/zoom}
}

// Pan drags the world across the screen, by a distance in screen units.
func (v *View) Pan(by geom.Vec2) {
	zoom := orOne(v.Zoom) * orOne(v.enlargement)
	v.Center = v.Center.Sub(v.turned(geom.Vec2{X: by.X / zoom, Y: by.Y / zoom}, 1))
}

// ZoomAt sets the zoom, and keeps in place whatever is shown at a point on screen.
func (v *View) ZoomAt(screen geom.Vec2, zoom float32) {
	held := v.ToWorld(screen)
	v.Zoom = zoom
	moved := v.FromWorld(held)
	v.Pan(geom.Vec2{X: screen.X - moved.X, Y: screen.Y - moved.Y})
}

// Fit centres on r, and zooms so that all of it is just in view. It needs Size, so call it from an
// Output system.
func (v *View) Fit(r Rect) {
	size := v.extent(r.Width, r.Height)
	v.Center, v.Zoom = r.Center(), orOne(min(v.Size.X/size.X, v.Size.Y/size.Y))
}

func (v *View) measure(backend Backend) {
	width, height := backend.Size()
	v.Size, v.Density = geom.Vec2{X: float32(width), Y: float32(height)}, backend.Density()
	v.corner, v.enlargement = geom.Vec2{}, 0
}

// projection maps the world that is in view onto clip space.
func (v *View) projection() mgl32.Mat4 {
	x := v.turned(geom.Vec2{X: 1}, -1)
	if x == (geom.Vec2{X: 1}) {
		return projection(v.Bounds())
	}
	turn := mgl32.Mat4{0: x.X, 1: x.Y, 4: -x.Y, 5: x.X, 10: 1, 15: 1}
	half := v.Size.Scale(0.5 / orOne(v.Zoom))
	return mgl32.Ortho2D(-half.X, half.X, half.Y, -half.Y).Mul4(turn).Mul4(mgl32.Translate3D(-v.Center.X, -v.Center.Y, 0))
}

// projection maps what is in view onto clip space.
func projection(view Rect) mgl32.Mat4 {
	// Far from the origin, the difference of two edges would have lost the width's precision.
	return mgl32.Ortho2D(0, view.Width, view.Height, 0).Mul4(mgl32.Translate3D(-view.X, -view.Y, 0))
}

// orOne returns zoom, or 1 if nothing could be seen at it.
func orOne(zoom float32) float32 {
	if zoom > 0 && zoom*0 == 0 {
		return zoom
	}
	return 1
}
