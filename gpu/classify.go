package gpu

import (
	"math"
	"math/bits"
)

// classify gives the chosen rows one class. It is out of line, where its loop has the registers to itself.
//
//go:noinline
func (s *strip) classify(classes []class, chosen uint64, c class) {
	if chosen == math.MaxUint64 { // finding the next bit would take as long as all the rest
		for _, slot := range s.slots[:stripRows] {
			classes[slot] = c
		}
		return
	}
	for ; chosen != 0; chosen &= chosen - 1 {
		classes[s.slots[bits.TrailingZeros64(chosen)%stripRows]] = c
	}
}

// classifyPlain gives the chosen rows the classes of their orders, and heights if any y-sorts.
//
//go:noinline
func (s *strip) classifyPlain(classes []class, heights []uint32, chosen uint64, orders []Order, space class) {
	var all class
	if chosen == math.MaxUint64 {
		for i, slot := range s.slots[:len(orders)] {
			c := orders[i].class() | space
			classes[slot], all = c, all|c
		}
	} else {
		for ; chosen != 0; chosen &= chosen - 1 {
			i := bits.TrailingZeros64(chosen) % stripRows
			c := orders[i].class() | space
			classes[s.slots[i]], all = c, all|c
		}
	}
	if all&classYSort != 0 {
		s.setHeights(heights, orders)
	}
}

// setHeights does every row, since a height with no class is never read.
//
//go:noinline
func (s *strip) setHeights(heights []uint32, orders []Order) {
	bottoms := s.bottoms[:len(orders)]
	for i, slot := range s.slots[:len(orders)] {
		heights[slot] = heightKey(bottoms[i] + orders[i].Offset)
	}
}
