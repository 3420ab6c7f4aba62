package vorbis

import (
	"errors"
	"fmt"
	"math"
)

// maxBookValues bounds the entries times dimensions of all codebooks together. A few bytes of
// header can ask for terabytes; real encoders stay well within this.
const maxBookValues = 1 << 22

// A codebook is a Huffman code whose entries stand for themselves or for vectors.
type codebook struct {
	huffman
	dimensions int
	vectors    []float32 // every entry's, end to end; nil if the book has none
}

// parse reads a codebook, and takes its size out of budget.
func (b *codebook) parse(r *bitReader, budget *int64) error {
	if r.read(24) != 0x564342 {
		return errors.New("its sync pattern is missing")
	}
	b.dimensions = r.read(16)
	entries := r.read(24)
	*budget -= int64(entries) * int64(max(b.dimensions, 1))
	if *budget < 0 {
		return fmt.Errorf("the codebooks exceed the limit of %d values", maxBookValues)
	}
	lengths, err := readLengths(r, entries)
	if err != nil {
		return err
	}
	if err := b.build(lengths); err != nil {
		return err
	}
	switch lookup := r.read(4); {
	case lookup > 2:
		return fmt.Errorf("lookup type %d is unknown", lookup)
	case lookup > 0 && b.dimensions == 0:
		return errors.New("its vectors have no dimensions")
	case lookup > 0:
		b.readVectors(r, entries, lookup == 1)
	}
	return nil
}

func readLengths(r *bitReader, entries int) ([]uint8, error) {
	lengths := make([]uint8, entries)
	if ordered := r.flag(); !ordered {
		sparse := r.flag()
		for i := 0; i < entries && !r.ended(); i++ {
			if !sparse || r.flag() {
				lengths[i] = uint8(r.read(5) + 1)
			}
		}
		return lengths, nil
	}
	for rest, length := lengths, r.read(5)+1; len(rest) > 0; length++ {
		run := r.read(bitsFor(len(rest)))
		if run > len(rest) || length > 32 {
			return nil, errors.New("its codeword lengths overrun")
		}
		for i := range run {
			rest[i] = uint8(length)
		}
		rest = rest[run:]
	}
	return lengths, nil
}

// readVectors expands the value table. A lattice lists the values once, and an entry's number,
// read as digits, picks one for each dimension; otherwise every entry's values are listed.
func (b *codebook) readVectors(r *bitReader, entries int, lattice bool) {
	minimum, delta := r.float(), r.float()
	width, cumulative := r.read(4)+1, r.flag()
	count := entries * b.dimensions
	if lattice {
		count = integerRoot(entries, b.dimensions)
	}
	values := make([]float32, count)
	for i := range values {
		values[i] = float32(r.read(width))*delta + minimum
	}
	b.vectors = make([]float32, 0, entries*b.dimensions)
	for entry := range entries {
		var sum float32
		digits := entry
		for range b.dimensions {
			index := len(b.vectors)
			if lattice {
				index, digits = digits%count, digits/count
			}
			b.vectors = append(b.vectors, values[index]+sum)
			if cumulative {
				sum += values[index]
			}
		}
	}
}

// integerRoot returns the greatest r whose nth power is at most x.
func integerRoot(x, n int) int {
	root := math.Round(math.Pow(float64(x), 1/float64(n)))
	if math.Pow(root, float64(n)) > float64(x)+0.5 {
		root--
	}
	return int(root)
}

// vector reads one codeword and returns its vector, or nil at the end of the packet.
func (b *codebook) vector(r *bitReader) []float32 {
	entry := b.decode(r)
	if entry < 0 {
		return nil
	}
	return b.vectors[entry*b.dimensions:][:b.dimensions]
}
