package query

import (
	"math/bits"
	"slices"

	"example.com/throng/sim/geom"
)

// An entry is a shape's place on the curve, above its ID.
type entry uint64

func (e entry) id() uint32  { return uint32(e) }
func (e entry) key() uint32 { return uint32(e >> 32) }

// A curve puts shapes in Z-order, in which neighbours in space are mostly neighbours in the list.
type curve struct {
	entries, spare []entry
	// cuts says how large the cells are that part each entry from the next, as a number of halvings.
	cuts []int16
}

const (
	axisBits = 10
	keyBits  = 3 * axisBits
)

// sort orders a run of entries by their cells in a grid over just that run. Each crowded cell is
// then sorted likewise, so a crowd is as finely sorted with a stray far away as without.
func (c *curve) sort(shapes []Shape, from, to, depth int) {
	entries, cuts := c.entries[from:to], c.cuts[from:to]
	apart := len(entries) > width && setKeys(entries, shapes)
	if !apart {
		for i := range cuts[1:] {
			cuts[i] = int16(-keyBits * (depth + 1))
		}
		return
	}
	sortByKey(entries, c.spare[from:to])
	start := 0
	for i := range entries {
		if i+1 < len(entries) {
			differing := bits.Len32(entries[i].key() ^ entries[i+1].key())
			cuts[i] = int16(differing - keyBits*(depth+1))
			if differing == 0 {
				continue
			}
		}
		if i+1-start > width {
			c.sort(shapes, from+start, from+i+1, depth+1)
		}
		start = i + 1
	}
}

// place is a shape's centre, halved so that no difference of two overflows.
func (s *Shape) place() geom.Vec3 { return s.Core.Min.Scale(0.25).Add(s.Core.Max.Scale(0.25)) }

// setKeys gives each entry its cell, unless the shapes are all in one place.
func setKeys(entries []entry, shapes []Shape) (apart bool) {
	lo := shapes[entries[0].id()].place()
	hi := lo
	for _, e := range entries {
		at := shapes[e.id()].place()
		lo, hi = lo.Min(at), hi.Max(at)
	}
	const leastSide = 1e-30 // any less, and the scale could overflow
	size := hi.Sub(lo)
	side := max(size.X, size.Y, size.Z)
	if side < leastSide {
		return false
	}
	scale := (1<<axisBits - 0.5) / side
	for i, e := range entries {
		cell := shapes[e.id()].place().Sub(lo).Scale(scale)
		key := spread(int32(cell.X)) | spread(int32(cell.Y))<<1 | spread(int32(cell.Z))<<2
		entries[i] = entry(key)<<32 | entry(e.id())
	}
	return true
}

// spread puts two zeros between each of the ten bits of a cell's number and the next.
func spread(cell int32) uint32 {
	v := uint32(cell)
	v = (v | v<<16) & 0x030000ff
	v = (v | v<<8) & 0x0300f00f
	v = (v | v<<4) & 0x030c30c3
	return (v | v<<2) & 0x09249249
}

// sortByKey is a radix sort. It keeps the order of equals, which is that of their IDs.
func sortByKey(entries, spare []entry) {
	const (
		digits = 1 << axisBits
		fewest = 128 // for fewer entries, going over the counts costs more than comparing
	)
	if len(entries) < fewest {
		slices.Sort(entries)
		return
	}
	var counts [3][digits]uint32
	for _, e := range entries {
		counts[0][e.key()%digits]++
		counts[1][e.key()/digits%digits]++
		counts[2][e.key()/digits/digits%digits]++
	}
	from, to := entries, spare
	for pass := range counts {
		next, total, shift := &counts[pass], uint32(0), axisBits*uint(pass)
		for digit, count := range next {
			next[digit], total = total, total+count
		}
		for _, e := range from {
			digit := e.key() >> (shift % 32) % digits
			to[next[digit]] = e
			next[digit]++
		}
		from, to = to, from
	}
	copy(entries, from)
}
