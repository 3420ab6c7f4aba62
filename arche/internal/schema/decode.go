package schema

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/throng/internal/raw"
)

// MaxDepth limits how deeply stored values nest, since decoding recurses. Each field, array and
// slice on the way to a value is one level.
const MaxDepth = 10_000

// Decoder reads what an [Encoder] wrote, into types that may have changed since. After the first
// error its methods return zeros, so a caller need check Err only before it acts.
type Decoder struct {
	Bytes []byte
	Names map[uint64]uint32 // this world's index for the digest of each interned string
	// Budget is how much memory and work the data may still ask for.
	Budget int64
	Err    error

	path []string // to the field being read
}

// Fail records an error, unless there already is one.
func (d *Decoder) Fail(format string, args ...any) {
	if d.Err != nil {
		return
	}
	d.Err, d.Bytes = fmt.Errorf(format, args...), nil
	if len(d.path) > 0 {
		d.Err = fmt.Errorf("%s: %w", strings.Join(d.path[:min(len(d.path), 10)], "."), d.Err)
	}
}

// Spend takes n items of the given size from the budget, and reports whether there was enough.
func (d *Decoder) Spend(n, size int) bool {
	size = max(size, 1)
	if d.Err == nil && int64(n) <= d.Budget/int64(size) {
		d.Budget -= int64(n) * int64(size)
		return true
	}
	d.Fail("it is oversized: it asks for far more memory than its length can account for")
	return false
}

func (d *Decoder) take(n, width int) []byte {
	if n > len(d.Bytes)/width {
		d.Fail("%w", errShort)
		return nil
	}
	taken := d.Bytes[:n*width]
	d.Bytes = d.Bytes[n*width:]
	return taken
}

var errShort = errors.New("the data ends too soon")

// Varint reads an unsigned number of at most limit.
func (d *Decoder) Varint(limit uint64) uint64 {
	v, n := binary.Uvarint(d.Bytes)
	if n <= 0 {
		d.Fail("%w", errShort)
		return 0
	}
	d.Bytes = d.Bytes[n:]
	if v > limit {
		d.Fail("it holds the number %d where at most %d fits", v, limit)
		return 0
	}
	return v
}

// Count reads the length of a list whose items each take at least a byte.
func (d *Decoder) Count() int { return int(d.Varint(uint64(len(d.Bytes)))) }

// Index reads a position in a list of n items. It is -1 after an error.
func (d *Decoder) Index(n int) int {
	if i := d.Varint(math.MaxInt32); d.Err == nil && int(i) < n {
		return int(i)
	}
	d.Fail("it refers to an item that it does not hold")
	return -1
}

// Text reads a string.
func (d *Decoder) Text() string { return string(d.take(d.Count(), 1)) }

// Rows reads n values that were written as the type from, into consecutive values of the type to.
// If to is nil they are skipped. Fields are matched by name. name is for errors.
func (d *Decoder) Rows(name string, from, to *Type, first raw.Pointer, n int) {
	d.path = append(d.path, name)
	d.strided(from, to, rows{first, n, sizeOf(to)})
	d.path = d.path[:len(d.path)-1]
}

func sizeOf(t *Type) uintptr {
	if t == nil {
		return 0
	}
	return t.Size
}

func (t *Type) numeric() bool { return t.Kind == Int || t.Kind == Uint || t.Kind == Float }

func (d *Decoder) strided(from, to *Type, r rows) {
	switch {
	case r.n == 0 || !d.Spend(r.n, 1):
	case len(d.path) > MaxDepth:
		d.Fail("it nests more than %d deep", MaxDepth)
	case to != nil && from.Kind == Binary && to.embeddedCodec != "":
		d.field(Field{Name: to.embeddedCodec, Type: from}, to, r)
	case to != nil && from.Kind != to.Kind && (!from.numeric() || !to.numeric()):
		d.Fail("it was saved as %s and is now a %v; give the new field a new name", from.Kind, to.Go)
	case from.Kind == Struct:
		for _, f := range from.Fields {
			d.field(f, to, r)
		}
	case from.Kind == Bool || from.numeric():
		d.numbers(from, to, r)
	default:
		for i := 0; i < r.n && d.Err == nil; i++ {
			d.one(from, to, r.at(i))
		}
	}
}

func (d *Decoder) field(f Field, parent *Type, r rows) {
	var to *Type
	if parent != nil {
		if i := slices.IndexFunc(parent.Fields, func(own Field) bool { return own.Name == f.Name }); i >= 0 {
			to, r = parent.Fields[i].Type, r.shifted(parent.Fields[i].offset)
		}
	}
	if to == nil {
		r = rows{n: r.n}
	}
	d.path = append(d.path, f.Name)
	d.strided(f.Type, to, r)
	d.path = d.path[:len(d.path)-1]
}

func (d *Decoder) one(from, to *Type, p raw.Pointer) {
	switch from.Kind {
	case Name:
		d.name(to, p)
	case String:
		text := d.Text()
		if to != nil {
			*raw.As[string](p) = text
		}
	case Binary:
		data := d.Text()
		if to != nil && d.Err == nil {
			if err := to.unmarshal(p, []byte(data)); err != nil {
				d.Fail("%w", err)
			}
		}
	case Array:
		switch {
		case to == nil:
			d.Rows("[]", from.Elem, nil, raw.Pointer{}, from.Len)
		case to.Len >= from.Len:
			d.Rows("[]", from.Elem, to.Elem, p, from.Len)
		default:
			d.Fail("it was saved with %d elements and now has room for %d; give the new field a new name", from.Len, to.Len)
		}
	case Slice:
		d.slice(from, to, p)
	}
}

func (d *Decoder) slice(from, to *Type, p raw.Pointer) {
	isNil := len(d.Bytes) > 0 && d.Bytes[0] == 0 // see emptySlice
	n := int(d.Varint(math.MaxInt32))
	switch {
	case to == nil:
		d.Rows("[]", from.Elem, nil, raw.Pointer{}, n)
	case isNil:
		*raw.As[raw.SliceHeader](p) = raw.SliceHeader{}
	case d.Spend(n, int(to.Elem.Size)):
		made := to.makeSlice(n, n)
		*raw.As[raw.SliceHeader](p) = made
		d.Rows("[]", from.Elem, to.Elem, made.Data, n)
	}
}

func (d *Decoder) name(to *Type, p raw.Pointer) {
	data := d.take(1, 8)
	if to == nil || d.Err != nil {
		return
	}
	index, known := d.Names[binary.LittleEndian.Uint64(data)]
	if !known {
		d.Fail("it refers to a name that it does not hold")
	}
	*raw.As[uint32](p) = index
}
