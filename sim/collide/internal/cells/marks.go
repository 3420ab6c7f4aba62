package cells

import (
	"image"
	"math/bits"

	"example.com/throng/sim/tile"
)

const (
	wordBits = 64
	// maxMarks bounds a map's index to 2 MiB. Cells of a map that spans more share their marks.
	maxMarks = 1 << 24
)

// marks has a bit for each cell that may have a box. Its sides are powers of two, and coordinates
// wrap round them, so the area can grow in any direction without moving a mark.
type marks struct {
	area          image.Rectangle // no box is outside it
	words         []uint64
	width, height int // in cells
}

// cover widens the area, and reports whether that has cleared the marks.
func (m *marks) cover(area image.Rectangle) (cleared bool) {
	m.area = area
	if area.Empty() {
		return false
	}
	width, height := max(wordBits, 1<<bits.Len(uint(area.Dx()-1))), 1<<bits.Len(uint(area.Dy()-1))
	for int64(width)*int64(height) > maxMarks {
		if width > height {
			width /= 2
		} else {
			height /= 2
		}
	}
	if width == m.width && height == m.height {
		return false
	}
	m.words, m.width, m.height = make([]uint64, width/wordBits*height), width, height
	return true
}

func (m *marks) word(x, y int) *uint64 {
	return &m.words[uint(y&(m.height-1)*m.width+x&(m.width-1))/wordBits]
}

// from returns the marks of up to n cells of a row, from x to the end of its word.
func (m *marks) from(x, y, n int) uint64 {
	found := *m.word(x, y) >> (x & (wordBits - 1))
	if n < wordBits {
		found &= 1<<(n&(wordBits-1)) - 1
	}
	return found
}

// setBlock takes a block's marks by row. It leaves old ones where another block may share them.
func (m *marks) setBlock(at image.Point, rows *[tile.BlockSize]uint16) {
	area := blockArea(at)
	if !area.In(m.area) {
		return
	}
	shift, shared := area.Min.X&(wordBits-1), m.area.Dx() > m.width || m.area.Dy() > m.height
	for y, row := range rows {
		word := m.word(area.Min.X, area.Min.Y+y)
		if !shared {
			*word &^= (1<<tile.BlockSize - 1) << shift
		}
		*word |= uint64(row) << shift
	}
}
