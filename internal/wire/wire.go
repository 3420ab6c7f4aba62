// Package wire reads compact binary data that may be cut short or be nonsense.
package wire

import "encoding/binary"

// A Reader gives zeros after its first failure, so a caller need check Failed only before it acts.
type Reader struct {
	Data []byte // what is left
	// Short says that the data ended too soon, and Bad that no more of it would help.
	Short, Bad bool
}

// Failed reports whether anything could not be read.
func (r *Reader) Failed() bool { return r.Short || r.Bad }

// Refuse marks the data as bad, unless the reason may be that it was short.
func (r *Reader) Refuse() { r.Data, r.Bad = nil, !r.Short }

func (r *Reader) runOut() { r.Data, r.Short = nil, !r.Bad }

// Take returns the next n bytes, not a copy.
func (r *Reader) Take(n int) []byte {
	if n < 0 || n > len(r.Data) {
		r.runOut()
		return nil
	}
	taken := r.Data[:n:n]
	r.Data = r.Data[n:]
	return taken
}

// Fixed reads a little-endian number of the given width in bytes.
func (r *Reader) Fixed(width int) (v uint64) {
	for i, b := range r.Take(width) {
		v |= uint64(b) << (8 * i)
	}
	return v
}

// Byte reads one byte.
func (r *Reader) Byte() byte { return byte(r.Fixed(1)) }

// Varint reads an unsigned number, and refuses one above limit.
func (r *Reader) Varint(limit uint64) uint64 {
	v, n := binary.Uvarint(r.Data)
	switch {
	case n == 0:
		r.runOut()
	case n < 0 || v > limit:
		r.Refuse()
	default:
		r.Data = r.Data[n:]
		return v
	}
	return 0
}

// Bytes reads what [AppendBytes] wrote, and refuses more than limit bytes before they have come.
func (r *Reader) Bytes(limit int) []byte { return r.Take(int(r.Varint(uint64(limit)))) }

// AppendBytes appends data, after its length.
func AppendBytes(b, data []byte) []byte {
	return append(binary.AppendUvarint(b, uint64(len(data))), data...)
}
