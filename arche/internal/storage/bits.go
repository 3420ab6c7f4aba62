package storage

import "example.com/throng/internal/buffer"

// Bits is a set of small numbers, such as component ids.
type Bits []uint64

// Has reports whether i is in the set.
func (b Bits) Has(i int) bool {
	return uint(i)/64 < uint(len(b)) && b[uint(i)/64]&(1<<(uint(i)%64)) != 0
}

// Add puts i in the set.
func (b *Bits) Add(i int) {
	*b = buffer.Resized(*b, max(len(*b), i/64+1))
	(*b)[i/64] |= 1 << (i % 64)
}

// AddAll puts all of other in the set.
func (b *Bits) AddAll(other Bits) {
	*b = buffer.Resized(*b, max(len(*b), len(other)))
	for i, word := range other {
		(*b)[i] |= word
	}
}

// Meets reports whether the sets have anything in common.
func (b Bits) Meets(other Bits) bool {
	for i := range min(len(b), len(other)) {
		if b[i]&other[i] != 0 {
			return true
		}
	}
	return false
}

// Covers reports whether the set has all of other.
func (b Bits) Covers(other Bits) bool {
	for i, word := range other {
		if word != 0 && (i >= len(b) || word&^b[i] != 0) {
			return false
		}
	}
	return true
}
