//go:build !linux

package raw

import "unsafe"

// adviseHugePages does nothing, since only Linux takes such advice.
func adviseHugePages(unsafe.Pointer, uintptr) {}
