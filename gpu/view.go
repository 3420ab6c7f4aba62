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
}

// Traits marks the view as presentation.
func (View) Traits() arche.Traits { return arche.Presentation }

// Defaults looks at the origin, on black.
func (v *View) Defaults() { *v = View{Zoom: 1, ScreenZoom: 1, Density: 1, Background: RGB(0, 0, 0)} }

// Bounds returns the part of the world that is in view.
func (v *View) Bounds() Rect {
	width, height := v.Size.X/orOne(v.Zoom), v.Size.Y/orOne(v.Zoom)
	return Rect{v.Center.X - width/2, v.Center.Y - height/2, width, height}
}

// ScreenBounds returns the part of screen space that is in view.
func (v *View) ScreenBounds() Rect {
	return Rect{v.ScreenOrigin.X, v.ScreenOrigin.Y, v.Size.X / orOne(v.ScreenZoom), v.Size.Y / orOne(v.ScreenZoom)}
}

// ToWorld returns the point of the world that is shown at a point on screen.
func (v *View) ToWorld(screen geom.Vec2) geom.Vec2 {
	zoom := orOne(v.Zoom)
	return geom.Vec2{X: v.Center.X + (screen.X-v.Size.X/2)/zoom, Y: v.Center.Y + (screen.Y-v.Size.Y/2)/zoom}
}

// FromWorld returns where on screen a point of the world is shown.
func (v *View) FromWorld(world geom.Vec2) geom.Vec2 {
	zoom := orOne(v.Zoom)
	return geom.Vec2{X: v.Size.X/2 + (world.X-v.Center.X)*zoom, Y: v.Size.Y/2 + (world.Y-v.Center.Y)*zoom}
}

// ToScreenSpace returns the point of screen space that is shown at a point on screen.
func (v *View) ToScreenSpace(screen geom.Vec2) geom.Vec2 {
	zoom := orOne(v.ScreenZoom)
	return geom.Vec2{X: v.ScreenOrigin.X + screen.X/zoom, Y: v.ScreenOrigin.Y + screen.Y/zoom}
}

// Pan drags the world across the screen, by a distance in screen units.
func (v *View) Pan(by geom.Vec2) {
	v.Center.X -= by.X / orOne(v.Zoom)
	v.Center.Y -= by.Y / orOne(v.Zoom)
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
	v.Center = r.Center()
	v.Zoom = orOne(min(v.Size.X/r.Width, v.Size.Y/r.Height))
}

func (v *View) measure(backend Backend) {
	width, height := backend.Size()
	v.Size, v.Density = geom.Vec2{X: float32(width), Y: float32(height)}, backend.Density()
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
