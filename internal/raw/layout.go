package raw

import (
	"reflect"
	"unsafe"
)

const word = unsafe.Sizeof(uintptr(0))

// Layout says where a type's pointers are. With it a value can be copied by a plain function, which
// unlike [Type.Copy] lets the source stay on the stack.
type Layout struct {
	Size     uintptr
	pointers []uintptr // offsets, rising
}

// LayoutOf returns the layout of t.
func LayoutOf(t reflect.Type) Layout { return Layout{t.Size(), appendPointers(nil, t, 0)} }

func appendPointers(offsets []uintptr, t reflect.Type, at uintptr) []uintptr {
	switch t.Kind() {
	case reflect.Pointer, reflect.UnsafePointer, reflect.Map, reflect.Chan, reflect.Func, reflect.Slice, reflect.String:
		return append(offsets, at)
	case reflect.Interface:
		return append(offsets, at, at+word)
	case reflect.Struct:
		for f := range t.Fields() {
			offsets = appendPointers(offsets, f.Type, at+f.Offset)
		}
	case reflect.Array:
		inner := appendPointers(nil, t.Elem(), 0)
		for i := 0; i < t.Len() && len(inner) > 0; i++ {
			for _, offset := range inner {
				offsets = append(offsets, at+uintptr(i)*t.Elem().Size()+offset)
			}
		}
	}
	return offsets
}

// HasPointers reports whether the type holds anything that the garbage collector follows.
func (l *Layout) HasPointers() bool { return len(l.pointers) > 0 }

// Copy is *to = *from. Each pointer is assigned as a pointer, so it has its write barrier, and escape
// analysis learns that what the source points to is kept. Only the bytes between them are copied raw.
func (l *Layout) Copy(to, from Pointer) {
	done := uintptr(0)
	for _, at := range l.pointers {
		copyBytes(to, from, done, at)
		*(*unsafe.Pointer)(unsafe.Add(to.p, at)) = *(*unsafe.Pointer)(unsafe.Add(from.p, at))
		done = at + word
	}
	copyBytes(to, from, done, l.Size)
}

// copyBytes forms no pointer for an empty range, since it could lie just past the allocation.
func copyBytes(to, from Pointer, start, end uintptr) {
	if start < end {
		copy(unsafe.Slice((*byte)(unsafe.Add(to.p, start)), end-start), unsafe.Slice((*byte)(unsafe.Add(from.p, start)), end-start))
	}
}

// Small reports whether [CopySmall] suits the type.
func (l *Layout) Small() bool { return !l.HasPointers() && l.Size >= 8 && l.Size <= 16 }

// CopySmall is Copy without a call, for 8 to 16 bytes that hold no pointer and so need no barrier.
// It copies the first and the last eight, which may overlap.
func CopySmall(to, from Pointer, size uintptr) {
	*(*[8]byte)(to.p) = *(*[8]byte)(from.p)
	*(*[8]byte)(unsafe.Add(to.p, size-8)) = *(*[8]byte)(unsafe.Add(from.p, size-8))
}
