//go:build cgo

package desktop

import (
	"reflect"

	"golang.org/x/sys/windows"
)

const (
	inMoveSize, inMenuMode = 0x2, 0x4 // GUI_INMOVESIZE and GUI_INMENUMODE
	stallTimerMs           = 10       // the shortest that Windows allows
)

// followStalls makes frames while the window is dragged or resized, or its menu is open. Windows then
// runs a loop of its own, and asks for no painting while the mouse rests, but does serve timers.
func (w *Window) followStalls() (stop func()) {
	user32, thread := windows.NewLazySystemDLL("user32.dll"), windows.GetCurrentThreadId()
	info := &windows.GUIThreadInfo{Size: uint32(reflect.TypeFor[windows.GUIThreadInfo]().Size())}
	onTimer := windows.NewCallback(func(_, _, _, _ uintptr) uintptr {
		if windows.GetGUIThreadInfo(thread, info) == nil && info.Flags&(inMoveSize|inMenuMode) != 0 {
			w.frameInEvents()
		}
		return 0
	})
	timer, _, _ := user32.NewProc("SetTimer").Call(0, 0, stallTimerMs, onTimer)
	return func() { _, _, _ = user32.NewProc("KillTimer").Call(0, timer) }
}
