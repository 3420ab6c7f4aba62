package tile

import (
	"encoding/binary"
	"image"
	"sync/atomic"

	"github.com/zeebo/xxh3"
)

// BlockSize is the side of a block, in cells. Block (x, y) begins at cell (16x, 16y).
const BlockSize = 1 << blockShift

const (
	blockShift = 4 // 16 by 16 cells: larger blocks make each change copy more, and smaller ones make more lookups
	blockCells = BlockSize * BlockSize
)

// A Block is a square of one layer's cells. It never changes, so whatever is worked out from one holds
// for as long as [Map.Block] returns the same pointer. A nil block is empty.
type Block struct {
	packed atomic.Pointer[[]byte] // as a save holds it, once one has
	digest uint64
	cells  cells
}

type cells [BlockSize][BlockSize]Cell // by row

// at returns a cell of the block. Only the low four bits of x and y count, so they may be the map's.
func (b *Block) at(x, y int) Cell {
	if b == nil {
		return 0
	}
	return b.cells[y&(BlockSize-1)][x&(BlockSize-1)]
}

// Row returns a row of the block. Only the low four bits of y count.
func (b *Block) Row(y int) (row [BlockSize]Cell) {
	if b == nil {
		return row
	}
	return b.cells[y&(BlockSize-1)]
}

// newBlock returns nil if there is no tile, so that equal maps have equal trees.
func newBlock(c *cells) *Block {
	if *c == (cells{}) {
		return nil
	}
	var data [4 * blockCells]byte
	for y := range c {
		for x, cell := range &c[y] {
			binary.LittleEndian.PutUint32(data[4*(y*BlockSize+x):], uint32(cell))
		}
	}
	return &Block{digest: xxh3.Hash(data[:]), cells: *c}
}

func (b *Block) contents() (c cells) {
	if b == nil {
		return c
	}
	return b.cells
}

func (b *Block) equal(other *Block) bool {
	return b == other || b != nil && other != nil && b.digest == other.digest && b.cells == other.cells
}

// digestTerm returns what the block adds to its map's digest. That is a sum, so a change can correct it.
func (b *Block) digestTerm(layer int, at image.Point) uint64 {
	if b == nil {
		return 0
	}
	var data [16]byte
	binary.LittleEndian.PutUint64(data[:], b.digest)
	binary.LittleEndian.PutUint64(data[8:], uint64(layer)<<32|uint64(keyOf(at)))
	return xxh3.Hash(data[:])
}

// bounds returns the smallest area that holds the tiles of the block at a place.
func (b *Block) bounds(at image.Point) (area image.Rectangle) {
	for y := range b.cells {
		for x, cell := range &b.cells[y] {
			if cell != 0 {
				area = area.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return area.Add(at.Mul(BlockSize))
}

// areaOf returns the cells of the block at a place.
func areaOf(at image.Point) image.Rectangle {
	return image.Rectangle{at.Mul(BlockSize), at.Add(image.Pt(1, 1)).Mul(BlockSize)}
}

// blocksIn lists the blocks that an area meets, each with its part of the area.
func blocksIn(area image.Rectangle) func(yield func(at image.Point, part image.Rectangle) bool) {
	return func(yield func(image.Point, image.Rectangle) bool) {
		if area.Empty() {
			return
		}
		for y := area.Min.Y >> blockShift; y <= (area.Max.Y-1)>>blockShift; y++ {
			for x := area.Min.X >> blockShift; x <= (area.Max.X-1)>>blockShift; x++ {
				if at := image.Pt(x, y); !yield(at, areaOf(at).Intersect(area)) {
					return
				}
			}
		}
	}
}
