package raw

import "unsafe"

// Large is make for a slice that may run to megabytes, and that is read again on every tick.
func Large[T any](n, capacity int) []T { return InHugePages(make([]T, n, capacity)) }

// InHugePages asks the system to hold s in huge pages if it is long enough to gain, and returns it.
func InHugePages[T any](s []T) []T {
	adviseHugePages(unsafe.Pointer(unsafe.SliceData(s)), uintptr(cap(s))*SizeOf[T]())
	return s
}
