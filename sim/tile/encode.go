package tile

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
)

// The first byte of an encoded map is the lowest format that can hold it. docs/formats.md has the layout.
const (
	firstFormat      = 1
	layerKindsFormat = 2 // each layer has a list of kinds
)

func (s *Spec) format() byte {
	if slices.ContainsFunc(s.Layers, Layer.hasKinds) {
		return layerKindsFormat
	}
	return firstFormat
}

// The flags of an encoded kind.
const (
	oneWayFlag = 1 << iota
	triggerFlag
)

// AppendBinary implements [encoding.BinaryAppender]. Each block is packed once, however often it is saved.
func (m Map) AppendBinary(data []byte) ([]byte, error) {
	if m.v == nil {
		return data, nil
	}
	data = append(append(slices.Grow(data, m.v.encodedBound()), m.v.spec.format()), m.v.spec.encoded...)
	for _, t := range m.v.trees {
		next := key(0)
		compare(t, nil, func(k key, b, _ *Block) bool {
			data = append(binary.AppendUvarint(data, uint64(k-next)+1), b.pack()...)
			next = k + 1
			return true
		})
		data = append(data, 0)
	}
	return data, nil
}

// encodedBound returns a length that holds the encoded map. Growing into it would copy it several times.
func (v *version) encodedBound() int {
	n := 1 + len(v.spec.encoded) + len(v.trees)
	for _, t := range v.trees {
		compare(t, nil, func(_ key, b, _ *Block) bool {
			n += binary.MaxVarintLen32 + len(b.pack())
			return true
		})
	}
	return n
}

func appendSpec(data []byte, s *Spec) []byte {
	data = binary.AppendUvarint(appendFloats(data, s.CellSize.X, s.CellSize.Y), uint64(len(s.Layers)))
	format := s.format()
	for _, l := range s.Layers {
		data = append(append(binary.AppendUvarint(data, uint64(len(l.Name))), l.Name...), flag(l.Decor, 1))
		if format >= layerKindsFormat {
			data = appendKinds(data, l.Kinds)
		}
	}
	return appendKinds(data, s.Kinds)
}

func appendKinds(data []byte, kinds []Kind) []byte {
	data = binary.AppendUvarint(data, uint64(len(kinds)))
	for _, k := range kinds {
		data = append(data, k.Layer, k.Cost, flag(k.OneWay, oneWayFlag)|flag(k.Trigger, triggerFlag), byte(len(k.Boxes)))
		for _, b := range k.Boxes {
			data = appendFloats(data, b.Min.X, b.Min.Y, b.Max.X, b.Max.Y)
		}
	}
	return data
}

func flag(set bool, bit byte) byte {
	if set {
		return bit
	}
	return 0
}

func appendFloats(data []byte, values ...float32) []byte {
	for _, v := range values {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(v))
	}
	return data
}

// indexBits returns the width of an index into a palette: 1, 2, 4 or 8, so that none straddles a byte.
// It is never 0, which bounds the memory that a short file can ask for.
func indexBits(palette int) int { return 1 << bits.Len(uint(max(bits.Len(uint(palette-1)), 1)-1)) }

// pack returns the block as a palette of its distinct cells, and an index into that for each.
func (b *Block) pack() []byte {
	if packed := b.packed.Load(); packed != nil {
		return *packed
	}
	var indexes [blockCells]byte
	var slots [2 * blockCells]uint16 // a hash table: 1 + a place in the palette, or 0
	palette := make([]Cell, 0, blockCells)
	for i := range indexes {
		cell := b.cells[i/BlockSize][i%BlockSize]
		slot := uint32(cell) * 0x9e3779b1 >> 23
		for slots[slot] != 0 && palette[slots[slot]-1] != cell {
			slot = (slot + 1) % uint32(len(slots))
		}
		if slots[slot] == 0 {
			palette = append(palette, cell)
			slots[slot] = uint16(len(palette))
		}
		indexes[i] = byte(slots[slot] - 1)
	}
	width := indexBits(len(palette))
	packed := append(make([]byte, 0, 1+2*len(palette)+blockCells*width/8), byte(len(palette)-1))
	for _, cell := range palette {
		packed = binary.AppendUvarint(packed, uint64(bits.RotateLeft32(uint32(cell), flipBits)))
	}
	for i, index := range indexes {
		if i*width%8 == 0 {
			packed = append(packed, 0)
		}
		packed[len(packed)-1] |= index << (i * width % 8)
	}
	b.packed.Store(&packed)
	return packed
}

// flipBits is how many of a cell's bits are flips. They are stored lowest, which keeps its varint short.
const flipBits = 4
