//go:build cgo

package desktop

import "golang.org/x/sys/windows"

// alert shows an error that would otherwise be printed to nowhere, leaving a game that just doesn't start.
func alert(title string, err error) {
	if windows.Stderr == 0 {
		_, _ = windows.MessageBox(0, windows.StringToUTF16Ptr(cText(err.Error())), windows.StringToUTF16Ptr(cText(title)), windows.MB_ICONERROR)
	}
}

// pinLibraries keeps XInput loaded for good. GLFW unloads it as the window closes, and under Wine one
// of its threads may then still be running, which crashes the game.
func pinLibraries() { _ = windows.NewLazySystemDLL("xinput1_4.dll").Load() }
