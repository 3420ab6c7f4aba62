// Package raw holds every use of package unsafe in Throng, each with the reason why it is sound.
//
// An address is always kept as a pointer and never as a number. So the garbage collector sees it,
// a stack that moves updates it, and escape analysis follows it.
package raw

import (
	"reflect"
	"unsafe"
)

// Pointer is the address of a value whose type is known only at run time. Whoever holds one must
// know that type from elsewhere, as a column does from its component.
type Pointer struct{ p unsafe.Pointer }

// To forgets the type of p.
func To[T any](p *T) Pointer { return Pointer{unsafe.Pointer(p)} }

// Last points to the last byte of *p, which must exist and have one. Unlike taking the address of a field,
// it does not touch the memory to check that.
func Last[T any](p *T) Pointer { return To(p).Add(SizeOf[T]() - 1) }

// First returns where s starts, even if it is empty, for a kernel that may not need it.
func First[T any](s []T) *T { return unsafe.SliceData(s) }

// Of returns the address in a reflected pointer or slice.
func Of(v reflect.Value) Pointer { return Pointer{v.UnsafePointer()} }

// IsNil reports whether p points nowhere.
func (p Pointer) IsNil() bool { return p.p == nil }

// Add moves p on by some bytes. That is sound while it stays inside the same allocation, so callers
// add only the offset of a field, or of a row below the column's capacity.
func (p Pointer) Add(bytes uintptr) Pointer { return Pointer{unsafe.Add(p.p, bytes)} }

// As returns p as a *T. That is sound if a T is there, or if neither T nor what is there holds a pointer.
func As[T any](p Pointer) *T { return (*T)(p.p) }

// Row is As after Add, or nil if p is. It is one step so that a lookup by entity can be inlined.
func Row[T any](p Pointer, bytes uintptr) *T {
	if p.p == nil {
		return nil
	}
	return (*T)(unsafe.Add(p.p, bytes))
}

// Slice is As for n values in a row. Indexes into the result are checked as usual.
func Slice[T any](p Pointer, n int) []T { return unsafe.Slice((*T)(p.p), n) }

// Reflect is As for a reflected type: it returns a pointer to a t.
func (p Pointer) Reflect(t reflect.Type) reflect.Value { return reflect.NewAt(t, p.p) }

// SizeOf returns the bytes that a T takes. It touches no memory.
func SizeOf[T any]() uintptr { return unsafe.Sizeof(*new(T)) }

// Cast returns the memory of s as a slice of another type, or nil if s is nil. That is sound if the
// two have the same fields in the same order. Their sizes are checked here, at no cost once inlined.
func Cast[To, From any](s []From) []To {
	if unsafe.Sizeof(*new(To)) != unsafe.Sizeof(*new(From)) {
		panic("raw: Cast between types of different sizes")
	}
	return *(*[]To)(unsafe.Pointer(&s))
}

// SliceHeader is any slice. Its fields are in the runtime's order, and Data is a real pointer, so a
// store through it has its write barrier.
type SliceHeader struct {
	Data     Pointer
	Len, Cap int
}
