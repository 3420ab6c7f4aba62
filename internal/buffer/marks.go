package buffer

import "math/bits"

// Marks is a set of indexes at one bit each. The zero value is empty.
type Marks []uint64

// Clear empties the set and keeps its memory.
func (m *Marks) Clear() {
	clear(*m)
	*m = (*m)[:0]
}

// Add puts i in the set.
func (m *Marks) Add(i uint32) {
	*m = Resized(*m, max(len(*m), int(i/64)+1))
	(*m)[i/64] |= 1 << (i % 64)
}

// Has reports whether i is in the set.
func (m Marks) Has(i uint32) bool { return int(i/64) < len(m) && m[i/64]&(1<<(i%64)) != 0 }

// Empty reports whether nothing is in the set.
func (m Marks) Empty() bool { return len(m) == 0 }

// All lists the set, in rising order.
func (m Marks) All(yield func(uint32) bool) {
	for i, word := range m {
		for ; word != 0; word &= word - 1 {
			if !yield(uint32(64*i + bits.TrailingZeros64(word))) {
				return
			}
		}
	}
}
