package schema

import (
	"bytes"
	"fmt"
	"reflect"

	"example.com/throng/internal/raw"
)

// CopyMode says what Copy may do with the slices that the destination already holds.
type CopyMode int

const (
	// Fresh leaves them alone, and allocates. The destination may be the source itself.
	Fresh CopyMode = iota
	// KeepEqual keeps those that already hold the right plain data. It never writes into one,
	// because the user may share it with something else.
	KeepEqual
	// Reuse writes into them. The caller must own them.
	Reuse
)

// Copy makes n values at dst copies of those at src that share no changeable memory with them.
func (t *Type) Copy(dst, src raw.Pointer, n int, mode CopyMode) {
	if t.plain {
		copy(t.bytes(dst, n), t.bytes(src, n))
		return
	}
	for i := range uintptr(n) {
		dst, src := dst.Add(i*t.Size), src.Add(i*t.Size)
		switch t.Kind {
		case String:
			*raw.As[string](dst) = *raw.As[string](src)
		case Array:
			t.Elem.Copy(dst, src, t.Len, mode)
		case Struct:
			for _, f := range t.Fields {
				if f.Type.Size > 0 {
					f.Type.Copy(dst.Add(f.offset), src.Add(f.offset), 1, mode)
				}
			}
		case Slice:
			t.copySlice(raw.As[raw.SliceHeader](dst), *raw.As[raw.SliceHeader](src), mode)
		default:
			t.copyBinary(dst, src)
		}
	}
}

func (t *Type) copyBinary(dst, src raw.Pointer) {
	if t.immutable {
		dst.Reflect(t.Go).Elem().Set(src.Reflect(t.Go).Elem())
	} else if err := t.unmarshal(dst, t.marshal(src)); err != nil {
		panic(fmt.Sprintf("arche: %v cannot read what its AppendBinary wrote: %v", t.Go, err))
	}
}

// copySlice keeps a nil slice nil and an empty one empty, since a program can tell them apart.
func (t *Type) copySlice(dst *raw.SliceHeader, src raw.SliceHeader, mode CopyMode) {
	switch {
	case src.Data.IsNil():
		*dst = src
	case mode == Fresh:
		*dst = t.makeSlice(src.Len, src.Len)
	case dst.Data.IsNil():
		*dst = t.makeSlice(src.Len, src.Len+src.Len/4)
	case mode == Reuse && dst.Cap >= src.Len && dst.Cap <= 8*src.Len+keptSpare:
		dst.Len = src.Len
	case mode == KeepEqual && dst.Len == src.Len && (t.Elem.plain || src.Len == 0) &&
		bytes.Equal(t.Elem.bytes(dst.Data, dst.Len), t.Elem.bytes(src.Data, src.Len)):
		return
	default:
		*dst = t.makeSlice(src.Len, src.Len+src.Len/4)
	}
	t.Elem.Copy(dst.Data, src.Data, src.Len, mode)
}

// keptSpare is how many elements of room a reused slice may always keep. Far more than that, and
// than it needs, is left over from a burst.
const keptSpare = 1 << 14

func (t *Type) makeSlice(length, capacity int) raw.SliceHeader {
	if length == 0 {
		return raw.SliceHeader{Data: raw.To(new(struct{}))}
	}
	return raw.SliceHeader{Data: raw.Of(reflect.MakeSlice(t.Go, length, capacity)), Len: length, Cap: capacity}
}

func (t *Type) bytes(p raw.Pointer, n int) []byte { return raw.Slice[byte](p, n*int(t.Size)) }

func (t *Type) marshal(p raw.Pointer) []byte {
	data, err := p.Reflect(t.Go).Interface().(binaryCodec).AppendBinary(nil)
	if err != nil {
		panic(fmt.Sprintf("arche: AppendBinary of %v failed, and state must always be encodable: %v", t.Go, err))
	}
	return data
}

func (t *Type) unmarshal(p raw.Pointer, data []byte) error {
	v := p.Reflect(t.Go)
	v.Elem().SetZero()
	return v.Interface().(binaryCodec).UnmarshalBinary(data)
}
