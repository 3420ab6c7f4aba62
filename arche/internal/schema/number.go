package schema

import (
	"math"

	"example.com/throng/internal/raw"
)

// load returns the bits of a number, sign-extended if it is an Int.
func (t *Type) load(p raw.Pointer) uint64 {
	switch t.Size {
	case 1:
		return t.extend(uint64(*raw.As[uint8](p)), 1)
	case 2:
		return t.extend(uint64(*raw.As[uint16](p)), 2)
	case 4:
		return t.extend(uint64(*raw.As[uint32](p)), 4)
	}
	return *raw.As[uint64](p)
}

func (t *Type) store(p raw.Pointer, v uint64) {
	switch t.Size {
	case 1:
		*raw.As[uint8](p) = uint8(v)
	case 2:
		*raw.As[uint16](p) = uint16(v)
	case 4:
		*raw.As[uint32](p) = uint32(v)
	default:
		*raw.As[uint64](p) = v
	}
}

// extend widens the low bytes of v to 64 bits, as suits the type's kind.
func (t *Type) extend(v uint64, bytes int) uint64 {
	shift := 64 - 8*bytes
	if t.Kind == Int {
		return uint64(int64(v<<shift) >> shift)
	}
	return v << shift >> shift
}

func (d *Decoder) numbers(from, to *Type, r rows) {
	data := d.take(r.n, from.Width)
	if to == nil || d.Err != nil {
		return
	}
	same := from.Kind == to.Kind && from.Kind != Bool && from.Width == int(to.Size)
	for i := range r.n {
		v, fits := uint64(0), true
		for b, digit := range data[i*from.Width:][:from.Width] {
			v |= uint64(digit) << (8 * b)
		}
		if !same {
			v, fits = convert(from.extend(v, from.Width), from, to)
		}
		if !fits {
			d.Fail("a saved value does not fit its new type, %v; widen the field, or give it a new name", to.Go)
			return
		}
		to.store(r.at(i), v)
	}
}

// convert changes the type of a number, and reports whether it kept its value. A float may round.
func convert(v uint64, from, to *Type) (converted uint64, fits bool) {
	if from.Kind == Bool {
		return v, v <= 1
	}
	if to.Kind == Float {
		if to.Size == 4 {
			return uint64(math.Float32bits(float32(from.float(v)))), true
		}
		return math.Float64bits(from.float(v)), true
	}
	negative := from.Kind == Int && int64(v) < 0
	if from.Kind == Float {
		f := from.float(v)
		if f != math.Trunc(f) || math.Abs(f) >= 1<<63 {
			return 0, false
		}
		v, negative = uint64(int64(f)), f < 0
	}
	return v, to.extend(v, int(to.Size)) == v && negative == (to.Kind == Int && int64(v) < 0)
}

func (t *Type) float(v uint64) float64 {
	switch {
	case t.Kind == Int:
		return float64(int64(v))
	case t.Kind == Uint:
		return float64(v)
	case t.Width == 4:
		return float64(math.Float32frombits(uint32(v)))
	}
	return math.Float64frombits(v)
}
