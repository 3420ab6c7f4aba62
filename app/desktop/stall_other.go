//go:build cgo && !windows

package desktop

import (
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// followStalls makes frames while the window is resized on macOS, which asks for one at each new size.
// X11 never holds PollEvents up.
func (w *Window) followStalls() (stop func()) {
	if runtime.GOOS == "darwin" {
		w.native.SetRefreshCallback(func(*glfw.Window) { w.frameInEvents() })
	}
	return func() {}
}
