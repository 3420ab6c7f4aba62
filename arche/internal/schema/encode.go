package schema

import (
	"encoding/binary"
	"math"
	"slices"
	"unsafe"
)

// Encoder appends values in a form that is the same on every platform: little-endian, without
// padding, and with one spelling of NaN. Rows go field by field, which keeps the loops tight.
type Encoder struct {
	Bytes []byte
	Names []uint64 // the digest of each interned string
}

// Uint64 appends eight bytes.
func (e *Encoder) Uint64(v uint64) { e.Bytes = binary.LittleEndian.AppendUint64(e.Bytes, v) }

// Varint appends an unsigned number in as few bytes as it needs.
func (e *Encoder) Varint(v uint64) { e.Bytes = binary.AppendUvarint(e.Bytes, v) }

// Count appends a length.
func (e *Encoder) Count(n int) { e.Varint(uint64(n)) }

// Text appends a string with its length.
func (e *Encoder) Text(s string) {
	e.Count(len(s))
	e.Bytes = append(e.Bytes, s...)
}

// Rows appends n consecutive values of type t.
func (e *Encoder) Rows(t *Type, first unsafe.Pointer, n int) { e.strided(t, rows{first, n, t.Size}) }

// rows are values at equal distances in memory.
type rows struct {
	first  unsafe.Pointer
	n      int
	stride uintptr
}

func (r rows) at(i int) unsafe.Pointer { return unsafe.Add(r.first, uintptr(i)*r.stride) }

func (r rows) shifted(offset uintptr) rows { return rows{unsafe.Add(r.first, offset), r.n, r.stride} }

func (e *Encoder) strided(t *Type, r rows) {
	if r.n == 0 || t.Size == 0 {
		return
	}
	switch t.Kind {
	case Struct:
		for _, f := range t.Fields {
			e.strided(f.Type, r.shifted(f.offset))
		}
	case Bool, Int, Uint, Float:
		e.numbers(t, r)
	default:
		for i := range r.n {
			e.one(t, r.at(i))
		}
	}
}

func (e *Encoder) one(t *Type, p unsafe.Pointer) {
	switch t.Kind {
	case Name:
		index := *(*uint32)(p)
		if int(index) >= len(e.Names) {
			panic("arche: a component holds a Name from another world; get one from this world's Name method")
		}
		e.Uint64(e.Names[index])
	case String:
		e.Text(*(*string)(p))
	case Binary:
		e.Text(string(t.marshal(nil, p)))
	case Array:
		e.Rows(t.Elem, p, t.Len)
	case Slice:
		s := (*sliceHeader)(p)
		e.Count(s.len)
		e.Rows(t.Elem, s.data, s.len)
	}
}

func (e *Encoder) numbers(t *Type, r rows) {
	start, size := len(e.Bytes), r.n*t.Width
	e.Bytes = slices.Grow(e.Bytes, size)[:start+size]
	out := e.Bytes[start:]
	if t.Width == 4 { // by far the commonest
		for i := range r.n {
			v := *(*uint32)(r.at(i))
			if t.Kind == Float && v&^(1<<31) > 0x7f800000 {
				v = 0x7fc00000
			}
			binary.LittleEndian.PutUint32(out[4*i:], v)
		}
		return
	}
	for i := range r.n {
		v := t.load(r.at(i))
		if t.Kind == Float && math.IsNaN(math.Float64frombits(v)) {
			v = 0x7ff8 << 48
		}
		for b := range t.Width {
			out[i*t.Width+b] = byte(v >> (8 * b))
		}
	}
}
