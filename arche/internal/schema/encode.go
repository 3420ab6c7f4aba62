package schema

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"

	"example.com/throng/internal/raw"
)

// Encoder appends values in a form that is the same on every platform: little-endian, without
// padding, and with one spelling of NaN. Rows go field by field, which keeps the loops tight.
type Encoder struct {
	Bytes []byte
	Names []uint64 // the digest of each interned string
	Style Style

	// Cost and TooDeep say what a [Decoder] will make of the data: how much of its budget it takes,
	// and whether it nests past MaxDepth, where the Stored style stops.
	Cost    int64
	TooDeep bool
	depth   int
}

// Style is what an encoding is for.
type Style uint8

const (
	// Stored can be decoded, and tells a nil slice from an empty one.
	Stored Style = iota
	// Dense is Stored, but with all empty slices alike, as befits a hash.
	Dense
	// Sparse is Dense, but names each field and leaves out those that are zero in every row. So a
	// field that is added and never used changes no hash.
	Sparse
)

// emptySlice is the length of a slice that is empty but not nil: zero, spelled in two bytes. A
// reader that knows nothing of this still reads a zero.
const emptySlice = "\x80\x00"

// Spend adds n items of the given size to the cost, as [Decoder.Spend] will count them.
func (e *Encoder) Spend(n, size int) { e.Cost += int64(n) * int64(max(size, 1)) }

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
func (e *Encoder) Rows(t *Type, first raw.Pointer, n int) { e.strided(t, rows{first, n, t.Size}) }

// rows are values at equal distances in memory.
type rows struct {
	first  raw.Pointer
	n      int
	stride uintptr
}

func (r rows) at(i int) raw.Pointer { return r.first.Add(uintptr(i) * r.stride) }

func (r rows) shifted(offset uintptr) rows { return rows{r.first.Add(offset), r.n, r.stride} }

func (e *Encoder) strided(t *Type, r rows) {
	if r.n == 0 || t.Size == 0 && e.Style != Stored {
		return
	}
	if e.depth >= MaxDepth && e.Style == Stored {
		e.TooDeep = true
		return
	}
	e.Spend(r.n, 1)
	e.depth++
	switch t.Kind {
	case Struct:
		e.fields(t, r)
	case Bool, Int, Uint, Float:
		e.numbers(t, r)
	default:
		for i := 0; i < r.n && !e.TooDeep; i++ {
			e.one(t, r.at(i))
		}
	}
	e.depth--
}

func (e *Encoder) fields(t *Type, r rows) {
	if e.Style != Sparse {
		for _, f := range t.Fields {
			e.strided(f.Type, r.shifted(f.offset))
		}
		return
	}
	for _, f := range t.Fields {
		start := len(e.Bytes)
		e.Uint64(f.digest)
		e.strided(f.Type, r.shifted(f.offset))
		if allZero(e.Bytes[start+8:]) {
			e.Bytes = e.Bytes[:start]
		}
	}
	e.Uint64(0) // no field's digest, so it marks the end
}

// allZero compares data with itself shifted by one byte, because bytes.Equal is vectorized and a loop
// is not.
func allZero(data []byte) bool {
	return len(data) == 0 || data[0] == 0 && bytes.Equal(data[1:], data[:len(data)-1])
}

func (e *Encoder) one(t *Type, p raw.Pointer) {
	switch t.Kind {
	case Name:
		index := *raw.As[uint32](p)
		if int(index) >= len(e.Names) {
			panic("arche: a component holds a Name from another world; get one from this world's Name method")
		}
		e.Uint64(e.Names[index])
	case String:
		e.Text(*raw.As[string](p))
	case Binary:
		if t.immutable && e.Style != Stored {
			e.Uint64(p.Reflect(t.Go).Interface().(digester).ImmutableDigest())
		} else {
			e.Text(string(t.marshal(p)))
		}
	case Array:
		e.Rows(t.Elem, p, t.Len)
	case Slice:
		s := raw.As[raw.SliceHeader](p)
		if s.Len == 0 && !s.Data.IsNil() && e.Style == Stored {
			e.Bytes = append(e.Bytes, emptySlice...)
			return
		}
		e.Count(s.Len)
		e.Spend(s.Len, int(t.Elem.Size))
		e.Rows(t.Elem, s.Data, s.Len)
	}
}

func (e *Encoder) numbers(t *Type, r rows) {
	start, size := len(e.Bytes), r.n*t.Width
	e.Bytes = slices.Grow(e.Bytes, size)[:start+size]
	out := e.Bytes[start:]
	if t.Width == 4 { // by far the commonest
		for i := range r.n {
			v := *raw.As[uint32](r.at(i))
			if t.Kind == Float && v&^(1<<31) > 0x7f800000 { // any NaN becomes the canonical one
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
