package gpu

import (
	"cmp"
	"math"
)

// A class is the coarse part of the draw order: space, then layer, then whether it y-sorts.
type class uint16

const (
	classYSort  class = 1
	classScreen class = 1 << 9
	classCount        = 1 << 10
	classDrawn  class = 1 << 15 // keeps every class apart from the zero that marks an empty slot
)

func layerClass(layer int8) class { return classDrawn | class(uint8(layer)^0x80)<<1 }

// class is that of a sprite in world space that owns itself.
func (o *Order) class() class {
	var ySort class
	if o.YSort {
		ySort = classYSort
	}
	return layerClass(o.Layer) | ySort
}

// A rank is an entity's whole place in the draw order.
type rank struct {
	height uint32 // of the owner's bottom edge if it y-sorts, else 0
	owner  uint32
	entity uint32
	class  class
	local  int8
	depth  uint32
}

// withinOwner combines local order and depth into one key.
func (r *rank) withinOwner() uint32 { return uint32(uint8(r.local)^0x80)<<24 | min(r.depth, 1<<24-1) }

// compare is positive if r is drawn after s.
func (r *rank) compare(s *rank) int {
	return cmp.Or(
		cmp.Compare(r.class, s.class),
		cmp.Compare(r.height, s.height),
		cmp.Compare(r.owner, s.owner),
		cmp.Compare(r.withinOwner(), s.withinOwner()),
		cmp.Compare(r.entity, s.entity),
	)
}

// heightKey returns an integer that orders as y does.
func heightKey(y float32) uint32 {
	bits := math.Float32bits(y + 0) // the sum turns −0 into 0
	return bits ^ (uint32(int32(bits)>>31) | 1<<31)
}
