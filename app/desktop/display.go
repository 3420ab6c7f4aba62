//go:build cgo

package desktop

import (
	"cmp"
	"fmt"
	"image"
	"reflect"

	"github.com/go-gl/glfw/v3.3/glfw"

	"example.com/throng/app"
)

// maxPictureSide bounds an icon or a cursor, well within what one X11 request can carry.
const maxPictureSide = 1024

var cursorModes = [...]int{
	app.CursorNormal:   glfw.CursorNormal,
	app.CursorHidden:   glfw.CursorHidden,
	app.CursorCaptured: glfw.CursorDisabled,
}

// Attach makes the window follow an app's display. [app.New] calls it.
func (w *Window) Attach(display *app.Display, warn func(error), frame func()) {
	*display = w.applied
	w.display, w.warn, w.frame = display, warn, frame
}

// apply makes the window as the display has it. It calls the system only for what has changed.
func (w *Window) apply() {
	w.checkDisplay()
	want, was := w.display, &w.applied
	if want.Title != was.Title {
		w.native.SetTitle(cText(want.Title))
	}
	if !samePicture(want.Icon, was.Icon) {
		w.setIcon(want.Icon)
	}
	if !w.shown || want.Fullscreen != was.Fullscreen || want.Monitor != was.Monitor ||
		!want.Fullscreen && (want.Width != was.Width || want.Height != was.Height) {
		w.place()
		setVsync(!want.NoVsync) // some drivers forget it as a window changes monitor
	} else if want.NoVsync != was.NoVsync {
		setVsync(!want.NoVsync)
	}
	if !w.shown {
		w.native.Show()
		w.shown = true
	}
	if want.Cursor != was.Cursor {
		w.native.SetInputMode(glfw.CursorMode, cursorModes[want.Cursor])
		w.view.cursorX, w.view.cursorY = w.native.GetCursorPos()
	}
	if !samePicture(want.CursorImage, was.CursorImage) || want.CursorHotSpot != was.CursorHotSpot {
		w.setCursorImage(want.CursorImage, want.CursorHotSpot)
	}
	*was = *want
}

// checkDisplay puts back what makes no sense. GLFW would abort the process for most of it.
func (w *Window) checkDisplay() {
	d, was := w.display, &w.applied
	d.Width, d.Height = cmp.Or(d.Width, defaultWidth), cmp.Or(d.Height, defaultHeight)
	if err := checkSize(d.Width, d.Height); err != nil {
		w.warn(err)
		d.Width, d.Height = was.Width, was.Height
	}
	if d.FrameCap < 0 {
		w.warn(fmt.Errorf("desktop: a cap of %d frames a second makes no sense; give more than 0, or 0 for none", d.FrameCap))
		d.FrameCap = was.FrameCap
	}
	if int(d.Cursor) >= len(cursorModes) {
		w.warn(fmt.Errorf("desktop: there is no cursor of kind %d; use CursorNormal, CursorHidden or CursorCaptured", d.Cursor))
		d.Cursor = was.Cursor
	}
	if err := checkPicture("an icon", d.Icon, image.Point{}); err != nil {
		w.warn(err)
		d.Icon = was.Icon
	}
	if err := checkPicture("a cursor", d.CursorImage, d.CursorHotSpot); err != nil {
		w.warn(err)
		d.CursorImage, d.CursorHotSpot = was.CursorImage, was.CursorHotSpot
	}
}

func checkSize(width, height int) error {
	if min(width, height) < 0 || max(width, height) > maxSide {
		return fmt.Errorf("desktop: a window can't measure %d×%d; give each side 1 to %d units", width, height, maxSide)
	}
	return nil
}

func checkPicture(what string, picture image.Image, hotSpot image.Point) error {
	if picture == nil {
		return nil
	}
	if v := reflect.ValueOf(picture); v.Kind() == reflect.Pointer && v.IsNil() {
		return fmt.Errorf("desktop: %s can't be a nil %T; give an image, or plain nil", what, picture)
	}
	size := picture.Bounds().Size()
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > maxPictureSide {
		return fmt.Errorf("desktop: %s can't measure %d×%d; give each side 1 to %d pixels", what, size.X, size.Y, maxPictureSide)
	}
	if !hotSpot.In(image.Rectangle{Max: size}) {
		return fmt.Errorf("desktop: the hot spot %v lies outside %s of %d×%d", hotSpot, what, size.X, size.Y)
	}
	return nil
}

// samePicture avoids ==, which panics on an image that is a struct with a slice in it. For a picture
// that has not been replaced it compares no pixels.
func samePicture(a, b image.Image) bool { return reflect.DeepEqual(a, b) }

func setVsync(on bool) {
	if on {
		glfw.SwapInterval(1)
	} else {
		glfw.SwapInterval(0)
	}
}

func (w *Window) setIcon(icon image.Image) {
	if icon == nil {
		w.native.SetIcon(nil)
	} else {
		w.native.SetIcon([]image.Image{icon})
	}
}

func (w *Window) setCursorImage(picture image.Image, hotSpot image.Point) {
	old := w.cursor
	w.cursor = nil
	if picture != nil {
		w.cursor = glfw.CreateCursor(picture, hotSpot.X, hotSpot.Y)
	}
	w.native.SetCursor(w.cursor)
	if old != nil {
		old.Destroy()
	}
}
