//go:build !linux

package raw

import "unsafe"

// adviseHugePages has nobody to ask.
func adviseHugePages(unsafe.Pointer, uintptr) {}
