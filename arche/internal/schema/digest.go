package schema

import (
	"encoding/binary"
	"math/bits"

	"github.com/zeebo/xxh3"
)

// Digest is the hash that version 1 of saves and recordings is defined by, so it can never change.
// Certain pairs of flipped bits cancel in it, so use xxh3 for anything new.
func Digest(seed uint64, data []byte) uint64 {
	step := func(sum, word uint64) uint64 { return bits.RotateLeft64((sum^word)*0x9e3779b97f4a7c15, 29) }
	even, odd := Mix(seed+uint64(len(data))+1), uint64(0x2545f4914f6cdd1d)
	for ; len(data) >= 16; data = data[16:] {
		even, odd = step(even, binary.LittleEndian.Uint64(data)), step(odd, binary.LittleEndian.Uint64(data[8:]))
	}
	for _, b := range data {
		even = step(even, uint64(b))
	}
	return Mix(Mix(even) + odd)
}

// Mix is the finalizer of SplitMix64: each bit of x reaches every bit of the result.
func Mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// NameDigests gives each name of a list the number that stands for it in a save.
type NameDigests struct {
	List  []uint64
	taken map[uint64]bool
}

// Add returns the number of the list's next name: its Digest or, if an earlier name has that, its xxh3.
func (n *NameDigests) Add(text string) uint64 {
	digest := Digest(0, []byte(text))
	if n.taken[digest] {
		digest = xxh3.HashString(text)
	}
	if n.taken == nil {
		n.taken = map[uint64]bool{}
	}
	n.taken[digest] = true
	n.List = append(n.List, digest)
	return digest
}
