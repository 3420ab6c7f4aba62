package model

import "example.com/throng/arche"

// A box of a tile map's cell is no entity, so it has two stand-ins for one. In the graph it takes any
// spare index, afresh for each collider that it may touch. In its Collider it has a name, which
// depends only on where it is, for the stages that order walls or part them by chance.
const (
	cellBit = 1 << 31 // of a name's index; no world has so many entities
	rowBits = 16
	// MostMaps is how many maps the names have room for.
	MostMaps = cellBit >> rowBits
)

// CellName returns the name of a box, by the number of its map, its row, and its place in that.
func CellName(number int, row uint16, place uint32) arche.Entity {
	return arche.EntityFromBits(uint64(cellBit|uint32(number)<<rowBits|uint32(row))<<32 | uint64(place))
}

// MapOf returns the number of the map that a name is from.
func MapOf(name arche.Entity) int { return int(name.Index() &^ cellBit >> rowBits) }

// IsCell reports whether c is a box of a cell.
func (c *Collider) IsCell() bool { return c.Entity.Index()&cellBit != 0 }

// Real returns the nodes that are entities' colliders, in order. The others are boxes of cells.
func (s *Scene) Real() []uint32 { return s.Order[:len(s.Order)-s.Cells] }

// EntityOf returns the entity that a game knows a node by, which for a box of a cell is its map's.
func (s *Scene) EntityOf(node uint32) arche.Entity {
	if s.Colliders[node].IsCell() {
		return s.Bodies[node].Entity
	}
	return s.Entities[node]
}
