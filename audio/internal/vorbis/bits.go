package vorbis

import (
	"encoding/binary"
	"math"
	"math/bits"
)

// A bitReader unpacks a packet, lowest bit first. Past the end it gives zeros, and ended is true.
type bitReader struct {
	data []byte
	pos  int64 // in bits
}

// peek returns at least the next 56 bits without using them up.
func (r *bitReader) peek() uint64 {
	i := r.pos >> 3
	if i+8 <= int64(len(r.data)) {
		return binary.LittleEndian.Uint64(r.data[i:]) >> (r.pos & 7)
	}
	var last [8]byte
	copy(last[:], r.data[min(i, int64(len(r.data))):])
	return binary.LittleEndian.Uint64(last[:]) >> (r.pos & 7)
}

// wide reads up to 32 bits.
func (r *bitReader) wide(n int) uint32 {
	x := r.peek() & (1<<n - 1)
	r.pos += int64(n)
	return uint32(x)
}

// read reads up to 31 bits.
func (r *bitReader) read(n int) int { return int(r.wide(n)) }

func (r *bitReader) flag() bool { return r.wide(1) == 1 }

// float reads the format's own 32-bit float: a sign, a 10-bit exponent and a 21-bit integer.
func (r *bitReader) float() float32 {
	x := math.Ldexp(float64(r.read(21)), r.read(10)-788)
	if r.flag() {
		x = -x
	}
	return float32(x)
}

// ended reports whether a read has gone past the end of the packet.
func (r *bitReader) ended() bool { return r.pos > 8*int64(len(r.data)) }

// bitsFor returns how many bits it takes to write x.
func bitsFor(x int) int { return bits.Len(uint(max(x, 0))) }
