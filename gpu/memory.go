package gpu

import (
	"unsafe"
)

// move is *to = *from for the two 32-byte types. The plain assignment compiles to a call, in case
// they overlap.
func move[T Quad | picture](to, from *T) {
	type halves struct{ low, high [2]uint64 }
	t, f := (*halves)(unsafe.Pointer(to)), (*halves)(unsafe.Pointer(from))
	t.low = f.low
	t.high = f.high
}
