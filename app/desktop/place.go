//go:build cgo

package desktop

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// place gives the window its monitor, and either the whole of that or its own size.
func (w *Window) place() {
	d, all := w.display, monitors()
	known := slices.ContainsFunc(all, func(m monitor) bool { return m.Name == d.Monitor })
	if !known && d.Monitor != "" && d.Monitor != w.applied.Monitor {
		w.warn(fmt.Errorf("desktop: there is no monitor %q, so the window stays where it is", d.Monitor))
	}
	if len(all) == 0 {
		d.Fullscreen = false
		w.native.SetSize(scaled(image.Pt(d.Width, d.Height), coordinatesPerUnit(w.view.scale)))
		return
	}
	x, y := w.native.GetPos()
	window := rectangle(x, y, w.view.windowW, w.view.windowH)
	w.noteWindowed(window.Min)
	m := choose(all, d.Monitor, window)
	// Some window managers fill the monitor that the window is on, whichever is asked for.
	if !d.Fullscreen || !w.shown || m.Name != choose(all, "", window).Name {
		w.placeWithin(m)
	}
	if d.Fullscreen {
		w.native.SetMonitor(m.native, 0, 0, m.bounds.Dx(), m.bounds.Dy(), cmp.Or(m.RefreshRate, glfw.DontCare))
	}
}

// noteWindowed remembers the corner and the border, unless the system still has the window fullscreen.
func (w *Window) noteWindowed(corner image.Point) {
	left, top, right, bottom := w.native.GetFrameSize()
	if w.native.GetMonitor() == nil && (top > 0 || !w.onDesktop()) {
		w.corner, w.border = corner, image.Rectangle{Min: image.Pt(left, top), Max: image.Pt(right, bottom)}
	}
}

// onDesktop is false under a bare Xvfb. A window there stays at the corner, and may outgrow the screen.
func (w *Window) onDesktop() bool { return w.border != image.Rectangle{} }

// placeWithin makes the window an ordinary one on that monitor, centred if it is new there.
func (w *Window) placeWithin(m monitor) {
	d, perUnit := w.display, coordinatesPerUnit(m.Scale)
	width, height := scaled(image.Pt(d.Width, d.Height), perUnit)
	window := rectangle(w.corner.X, w.corner.Y, width, height)
	if w.onDesktop() && !w.shown || !w.corner.In(m.bounds) {
		corner := m.workArea.Min.Add(m.workArea.Size().Sub(window.Size()).Div(2))
		window = rectangle(max(corner.X, m.workArea.Min.X), max(corner.Y, m.workArea.Min.Y), width, height)
	}
	if w.native.GetMonitor() == nil && w.native.GetAttrib(glfw.Maximized) == glfw.True {
		w.native.Restore()
	}
	if w.onDesktop() {
		window = fit(window, image.Rectangle{Min: m.workArea.Min.Add(w.border.Min), Max: m.workArea.Max.Sub(w.border.Max)})
	}
	w.native.SetMonitor(nil, window.Min.X, window.Min.Y, window.Dx(), window.Dy(), 0)
	if !w.shown {
		w.native.SetPos(window.Min.X, window.Min.Y) // only this tells a window manager not to choose
	}
	d.Width, d.Height = scaled(window.Size(), 1/perUnit)
}

// followUser brings the display up to date with what the user and the system have done.
func (w *Window) followUser() {
	if !w.resized && !w.rewired {
		return
	}
	w.resized, w.rewired = false, false
	d, was := w.display, &w.applied
	size, covers := image.Pt(w.view.windowW, w.view.windowH), false
	w.refreshRate = 0
	for _, m := range monitors() {
		w.refreshRate = max(w.refreshRate, m.RefreshRate)
		covers = covers || m.bounds.Size() == size
	}
	if was.Fullscreen && w.native.GetMonitor() == nil {
		was.Fullscreen = false // its monitor was unplugged, and the next Poll finds it another
		return
	}
	// News of the fullscreen size can come after the window has left it.
	if was.Fullscreen || covers || w.native.GetAttrib(glfw.Maximized) == glfw.True {
		return
	}
	if width, height := w.view.units(); width > 0 && height > 0 && d.Width == was.Width && d.Height == was.Height {
		d.Width, d.Height = width, height
		was.Width, was.Height = width, height
	}
}
