package vorbis

import (
	"errors"
	"math/bits"
)

// quickBits is the longest codeword that one look-up decodes. Each more bit doubles the table, which
// is 4 KiB for each codebook.
const quickBits = 10

// A huffman code maps codewords to entry numbers.
type huffman struct {
	// quick is indexed by the next bits of input. It holds entry<<4 | length, or zero where the
	// codeword is longer than quickBits.
	quick [1 << quickBits]uint32

	// tree holds every codeword. A branch is a node's index, or the complement of an entry.
	tree [][2]int32
}

// build makes the code from each entry's codeword length, zero meaning unused. Each entry in turn
// takes the lowest codeword of its length that is still free.
func (h *huffman) build(lengths []uint8) error {
	used, last := 0, 0
	var space uint64
	for entry, length := range lengths {
		if length > 0 {
			used, last = used+1, entry
			space += 1 << (32 - length)
		}
	}
	switch {
	case used == 0:
		return nil
	case used == 1: // the one incomplete code that is allowed: either bit means the only entry
		h.tree = [][2]int32{{^int32(last), ^int32(last)}}
		return nil
	case space != 1<<32:
		return errors.New("its codeword lengths don't form a complete code")
	}

	// Taking the lowest codeword leaves at most one free subtree at each depth, the deepest being
	// the lowest. Bit d of depths says whether free[d] is one.
	var free [33]uint32
	depths := uint64(1)
	h.tree = make([][2]int32, 1, used)
	for entry, length := range lengths {
		if length == 0 {
			continue
		}
		depth := bits.Len64(depths&(2<<length-1)) - 1
		word := free[depth]
		depths &^= 1 << depth
		for depth < int(length) {
			depth, word = depth+1, word<<1
			free[depth] = word | 1
			depths |= 1 << depth
		}
		h.insert(entry, word, depth)
	}
	return nil
}

func (h *huffman) insert(entry int, word uint32, length int) {
	node := int32(0)
	for shift := length - 1; shift > 0; shift-- {
		bit := word >> shift & 1
		if h.tree[node][bit] == 0 {
			h.tree[node][bit] = int32(len(h.tree))
			h.tree = append(h.tree, [2]int32{})
		}
		node = h.tree[node][bit]
	}
	h.tree[node][word&1] = ^int32(entry)

	if length <= quickBits {
		// A codeword arrives first bit first, so the reader sees it reversed.
		for i := bits.Reverse32(word) >> (32 - length); i < 1<<quickBits; i += 1 << length {
			h.quick[i] = uint32(entry<<4 | length)
		}
	}
}

// decode reads one codeword and returns its entry, or -1 at the end of the packet.
func (h *huffman) decode(r *bitReader) int {
	input := r.peek()
	known := h.quick[input&(1<<quickBits-1)]
	entry, length := int(known>>4), int64(known&15)
	if known == 0 {
		if h.tree == nil {
			return -1
		}
		node := int32(0)
		for ; node >= 0; length++ {
			node = h.tree[node][input>>length&1]
		}
		entry = int(^node)
	}
	r.pos += length
	if r.ended() {
		return -1
	}
	return entry
}
