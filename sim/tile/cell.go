package tile

// A Cell is a tile's id, with any flips added: 7 | tile.FlipX. Id 0 is no tile.
type Cell uint32

// The flips, with the bits that the Tiled editor gives them. Transpose comes before the others, so
// Transpose | FlipX is a quarter turn clockwise.
const (
	FlipX     Cell = 1 << 31 // swaps left and right
	FlipY     Cell = 1 << 30 // swaps top and bottom
	Transpose Cell = 1 << 29 // swaps X and Y
	Turn120   Cell = 1 << 28 // for drawing hexagons; it does not move a kind's boxes
)

// MaxID is the largest id that a cell can hold.
const MaxID = 1<<28 - 1

// ID returns the cell's tile, without its flips.
func (c Cell) ID() int { return int(c & MaxID) }
