package schema

import (
	"bytes"
	"fmt"
	"reflect"
	"unsafe"
)

// CopyMode says what Copy may do with the slices that the destination already holds.
type CopyMode int

const (
	// Fresh leaves them alone, and allocates.
	Fresh CopyMode = iota
	// KeepEqual keeps those that already hold the right plain data. It never writes into one,
	// because the user may share it with something else.
	KeepEqual
	// Reuse writes into them. The caller must own them.
	Reuse
)

// sliceHeader is any slice, seen through a pointer that the garbage collector understands.
type sliceHeader struct {
	data     unsafe.Pointer
	len, cap int
}

// Copy makes *dst a copy of *src that shares no changeable memory with it.
func (t *Type) Copy(dst, src unsafe.Pointer, mode CopyMode) { t.copyAll(dst, src, 1, mode) }

func (t *Type) copyAll(dst, src unsafe.Pointer, n int, mode CopyMode) {
	if t.plain {
		copy(t.bytes(dst, n), t.bytes(src, n))
		return
	}
	for i := range uintptr(n) {
		dst, src := unsafe.Add(dst, i*t.Size), unsafe.Add(src, i*t.Size)
		switch t.Kind {
		case String:
			*(*string)(dst) = *(*string)(src)
		case Array:
			t.Elem.copyAll(dst, src, t.Len, mode)
		case Struct:
			for _, f := range t.Fields {
				if f.Type.Size > 0 {
					f.Type.copyAll(unsafe.Add(dst, f.offset), unsafe.Add(src, f.offset), 1, mode)
				}
			}
		case Slice:
			t.copySlice((*sliceHeader)(dst), *(*sliceHeader)(src), mode)
		default:
			if err := t.unmarshal(dst, t.marshal(nil, src)); err != nil {
				panic(fmt.Sprintf("arche: %v cannot read what its AppendBinary wrote: %v", t.Go, err))
			}
		}
	}
}

func (t *Type) copySlice(dst *sliceHeader, src sliceHeader, mode CopyMode) {
	switch {
	case mode == Reuse && dst.cap >= src.len:
		dst.len = src.len
	case mode == KeepEqual && dst.len == src.len && t.Elem.plain &&
		bytes.Equal(t.Elem.bytes(dst.data, dst.len), t.Elem.bytes(src.data, src.len)):
		return
	case mode == Fresh:
		*dst = t.makeSlice(src.len, src.len)
	default:
		*dst = t.makeSlice(src.len, src.len+src.len/4)
	}
	t.Elem.copyAll(dst.data, src.data, src.len, mode)
}

func (t *Type) makeSlice(length, capacity int) sliceHeader {
	if length == 0 {
		return sliceHeader{}
	}
	return sliceHeader{reflect.MakeSlice(t.Go, length, capacity).UnsafePointer(), length, capacity}
}

func (t *Type) bytes(p unsafe.Pointer, n int) []byte {
	return unsafe.Slice((*byte)(p), uintptr(n)*t.Size)
}

func (t *Type) marshal(to []byte, p unsafe.Pointer) []byte {
	to, err := reflect.NewAt(t.Go, p).Interface().(binaryCodec).AppendBinary(to)
	if err != nil {
		panic(fmt.Sprintf("arche: AppendBinary of %v failed, and state must always be encodable: %v", t.Go, err))
	}
	return to
}

func (t *Type) unmarshal(p unsafe.Pointer, data []byte) error {
	v := reflect.NewAt(t.Go, p)
	v.Elem().SetZero()
	return v.Interface().(binaryCodec).UnmarshalBinary(data)
}
