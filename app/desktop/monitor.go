//go:build cgo

package desktop

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"

	"example.com/throng/app"
)

// A monitor's rectangles are in window coordinates.
type monitor struct {
	app.Monitor
	native   *glfw.Monitor
	bounds   image.Rectangle
	workArea image.Rectangle // what task bars and docks leave free
}

func monitors() (found []monitor) {
	named := map[string]int{}
	for _, native := range glfw.GetMonitors() {
		mode := native.GetVideoMode()
		if mode == nil || mode.Width <= 0 || mode.Height <= 0 { // it is being unplugged
			continue
		}
		m := monitor{native: native, workArea: rectangle(native.GetWorkarea())}
		x, y := native.GetPos()
		m.bounds = rectangle(x, y, mode.Width, mode.Height)
		m.Name, m.RefreshRate = native.GetName(), max(mode.RefreshRate, 0)
		m.Scale, _ = native.GetContentScale()
		m.Width, m.Height = scaled(m.bounds.Size(), 1/coordinatesPerUnit(m.Scale))
		named[m.Name]++
		if n := named[m.Name]; n > 1 { // Windows calls most of them "Generic PnP Monitor"
			m.Name = fmt.Sprintf("%s (%d)", m.Name, n)
		}
		found = append(found, m)
	}
	return found
}

// Monitors returns the user's screens, the main one first.
func (w *Window) Monitors() (list []app.Monitor) {
	for _, m := range monitors() {
		list = append(list, m.Monitor)
	}
	return list
}

func (w *Window) followMonitors() {
	w.rewired = true
	glfw.SetMonitorCallback(func(*glfw.Monitor, glfw.PeripheralEvent) { w.rewired = true })
}

// choose returns the monitor with the name, or else the one that holds most of the window.
func choose(all []monitor, name string, window image.Rectangle) monitor {
	best, most := all[0], 0
	for _, m := range all {
		if name != "" && m.Name == name {
			return m
		}
		overlap := m.bounds.Intersect(window).Size()
		if area := overlap.X * overlap.Y; area > most {
			best, most = m, area
		}
	}
	return best
}

// fit shrinks a window to fit the room, keeping its shape, and moves it in by the shortest way.
func fit(window, room image.Rectangle) image.Rectangle {
	if room.Empty() {
		return window
	}
	shrink := min(1, float64(room.Dx())/float64(window.Dx()), float64(room.Dy())/float64(window.Dy()))
	width, height := scaled(window.Size(), shrink)
	x := max(room.Min.X, min(window.Min.X, room.Max.X-width))
	y := max(room.Min.Y, min(window.Min.Y, room.Max.Y-height))
	return rectangle(x, y, width, height)
}

// coordinatesPerUnit is 1 on macOS, where window coordinates are points. Elsewhere they are pixels.
func coordinatesPerUnit(scale float32) float64 {
	if runtime.GOOS == "darwin" {
		return 1
	}
	return cmp.Or(float64(scale), 1)
}

func scaled(size image.Point, by float64) (width, height int) {
	return max(1, int(math.Round(float64(size.X)*by))), max(1, int(math.Round(float64(size.Y)*by)))
}

func rectangle(x, y, width, height int) image.Rectangle {
	return image.Rectangle{Min: image.Pt(x, y), Max: image.Pt(x+width, y+height)}
}
