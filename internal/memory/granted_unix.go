//go:build unix

package memory

import "syscall"

// granted maps the bytes and lets them go untouched, which costs nothing.
func granted(bytes int) bool {
	room, err := syscall.Mmap(-1, 0, bytes, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	return err == nil && syscall.Munmap(room) == nil
}
