//go:build cgo

package desktop

import (
	"math"

	"github.com/go-gl/glfw/v3.3/glfw"

	"example.com/throng/sim/geom"
)

// view relates three measures of a window. The system places the cursor in window coordinates, which
// are pixels on X11 and Windows but points on macOS. OpenGL draws pixels. Games use screen units,
// which are pixels divided by the screen's scale.
type view struct {
	windowW, windowH int
	pixelW, pixelH   int
	scale            float32
	minimized        bool
	cursorX, cursorY float64
}

func (v *view) units() (width, height int) {
	if v.minimized {
		return 0, 0
	}
	scale := float64(v.scale)
	if !(scale > 0) {
		scale = 1
	}
	return int(math.Round(float64(v.pixelW) / scale)), int(math.Round(float64(v.pixelH) / scale))
}

func (v *view) pointer() geom.Vec2 {
	width, height := v.units()
	return geom.Vec2{
		X: float32(v.cursorX * float64(width) / float64(max(v.windowW, 1))),
		Y: float32(v.cursorY * float64(height) / float64(max(v.windowH, 1))),
	}
}

// followView keeps the view up to date from callbacks, since asking GLFW each frame allocates.
func (w *Window) followView() {
	v := &w.view
	resize := func() {
		width, height := v.units()
		w.backend.Resize(width, height, v.pixelW, v.pixelH)
	}
	v.windowW, v.windowH = w.native.GetSize()
	v.pixelW, v.pixelH = w.native.GetFramebufferSize()
	v.scale, _ = w.native.GetContentScale()
	v.cursorX, v.cursorY = w.native.GetCursorPos()
	resize()

	w.native.SetSizeCallback(func(_ *glfw.Window, x, y int) {
		v.windowW, v.windowH = x, y
		w.resized = true
	})
	w.native.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) { v.cursorX, v.cursorY = x, y })
	w.native.SetFramebufferSizeCallback(func(_ *glfw.Window, x, y int) {
		v.pixelW, v.pixelH = x, y
		resize()
	})
	w.native.SetContentScaleCallback(func(_ *glfw.Window, x, _ float32) {
		v.scale = x
		w.resized = true
		resize()
	})
	w.native.SetIconifyCallback(func(_ *glfw.Window, minimized bool) {
		v.minimized = minimized
		resize()
	})
}
