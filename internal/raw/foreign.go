package raw

import "unsafe"

// ForC returns the address of data for a C function that does not keep it. Bytes hold no pointers,
// so cgo's rules are met.
func ForC(data []byte) unsafe.Pointer { return unsafe.Pointer(&data[0]) }

// Foreign returns n values in memory that C owns. That is sound for as long as C keeps it there, if T
// holds no pointers, since the garbage collector does not look at such memory.
func Foreign[T any](memory unsafe.Pointer, n int) []T { return unsafe.Slice((*T)(memory), n) }

// Floats returns a sound device's buffer as its samples. The device aligns it, and every pattern of
// bits is a float.
func Floats(data []byte) []float32 {
	return unsafe.Slice((*float32)(unsafe.Pointer(unsafe.SliceData(data))), len(data)/4)
}
