package raw

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	hugePage = 2 << 20 // bytes
	// worthHugePages is the fewest bytes that get them. With much less, a small game would round its
	// memory up for nothing; with much more, the buffers of 100,000 bodies would go without.
	worthHugePages = 512 << 10
)

// adviseHugePages asks for new memory to lie in huge pages, which most distributions give only on
// request. A pass over a million rows otherwise misses the TLB every hundred, and a lookup every time.
//
// It is sound for any address, even past the allocation, since it changes no contents. It is only
// advice, so a refusal is ignored.
func adviseHugePages(first unsafe.Pointer, bytes uintptr) {
	if bytes < worthHugePages {
		return
	}
	from := uintptr(first) &^ (hugePage - 1)
	length := (uintptr(first) + bytes - from + hugePage - 1) &^ (hugePage - 1)
	_, _, _ = unix.Syscall(unix.SYS_MADVISE, from, length, unix.MADV_HUGEPAGE)
	_, _, _ = unix.Syscall(unix.SYS_MADVISE, from, length, unix.MADV_COLLAPSE) // the heap may have used them before
}
