package memory

import "golang.org/x/sys/windows"

// granted commits the bytes and lets them go untouched.
func granted(bytes int) bool {
	room, err := windows.VirtualAlloc(0, uintptr(bytes), windows.MEM_RESERVE|windows.MEM_COMMIT, windows.PAGE_READWRITE)
	return err == nil && windows.VirtualFree(room, 0, windows.MEM_RELEASE) == nil
}
