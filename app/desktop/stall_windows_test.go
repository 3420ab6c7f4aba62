//go:build cgo

package desktop

import (
	"reflect"
	"testing"
	"time"

	"golang.org/x/sys/windows"
)

// The window's menu stands in for a drag, which Wine leaves to the window manager. Either makes Windows
// run a loop of its own within PollEvents.
func TestFramesGoOnWhileWindowsRunsItsOwnLoop(t *testing.T) {
	const popUpSystemMenu, cancelMode = 0x313, 0x1f
	g := startGame(t, nil)
	post := func(message uintptr) {
		window := reflect.ValueOf(g.window.native.GetWin32Window()).Pointer()
		_, _, _ = windows.NewLazySystemDLL("user32.dll").NewProc("PostMessageW").Call(window, message, 0, 100<<16|100)
	}
	frames := 0
	g.window.frame = func() {
		frames++
		if frames == 10 {
			post(cancelMode)
		}
	}
	for range 5 { // the timer fires, but with no such loop it must make no frame
		time.Sleep(2 * stallTimerMs * time.Millisecond)
		g.frames(1)
	}
	if frames != 0 {
		t.Fatalf("%d frames were made unasked", frames)
	}
	rescue := time.AfterFunc(time.Minute, func() { post(cancelMode) })
	defer rescue.Stop()
	post(popUpSystemMenu)
	g.frames(1)
	if frames < 10 {
		t.Errorf("%d frames were made", frames)
	}
}
