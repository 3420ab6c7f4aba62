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

// A key has two digits. Larger ones would overflow the first-level cache with their counts.
const (
	digitBits = 11
	keyBits   = 2 * digitBits
)

// sort orders a run of entries by their cells in a grid over just that run. Each crowded cell is
// then sorted likewise, so a crowd is as finely sorted with a stray far away as without.
func (c *curve) sort(shapes []Shape, from, to, depth int) {
	entries, cuts := c.entries[from:to], c.cuts[from:to]
	distinct := len(entries) > width && setKeys(entries, shapes)
	if !distinct {
		for i := range cuts[1:] {
			cuts[i] = int16(-keyBits * (depth + 1))
		}
		return
	}
	sortByKey(entries, c.spare[from:to])
	for i, next := range entries[1:] {
		cuts[i] = int16(bits.Len32(entries[i].key()^next.key()) - keyBits*(depth+1))
	}
	for start := 0; start+width < len(entries); start++ {
		key, end := entries[start].key(), start+width
		if entries[end].key() != key {
			continue
		}
		for end < len(entries) && entries[end].key() == key {
			end++
		}
		c.sort(shapes, from+start, from+end, depth+1)
		start = end - 1
	}
}

// place is a shape's centre, halved so that no difference of two overflows.
func (s *Shape) place() geom.Vec3 { return s.Core.Min.Scale(0.25).Add(s.Core.Max.Scale(0.25)) }

// spanPlain returns the box round the entries' places.
func spanPlain(entries []entry, shapes []Shape) geom.Box {
	lo := shapes[entries[0].id()].place()
	hi := lo
	for _, e := range entries {
		at := shapes[e.id()].place()
		if at.X < lo.X || at.Y < lo.Y || at.Z < lo.Z || at.X > hi.X || at.Y > hi.Y || at.Z > hi.Z {
			lo, hi = lo.Min(at), hi.Max(at)
		}
	}
	return geom.Box{Min: lo, Max: hi}
}

// A lattice cuts space into cubes. A cube's key is the bits of its coordinates, taken in turn.
type lattice struct {
	origin geom.Vec3
	scale  float32 // cubes to a unit
	axes   uint32  // 2 if they are one layer thick in Z, or else 3
}

// setKeys gives each entry its cell, unless the shapes are all in one place.
func setKeys(entries []entry, shapes []Shape) (apart bool) {
	const leastSide = 1e-30 // any less, and the scale could overflow
	box := span(entries, shapes)
	size := box.Size()
	side := max(size.X, size.Y, size.Z)
	if side < leastSide {
		return false
	}
	l := lattice{origin: box.Min, scale: (1<<(keyBits/2) - 0.5) / side, axes: 2}
	if size.Z*l.scale >= 1 {
		l.scale, l.axes = (1<<(keyBits/3)-0.5)/side, 3
	}
	l.setKeys(entries, shapes)
	return true
}

func (l *lattice) setKeysPlain(entries []entry, shapes []Shape) {
	spread := &spreads[l.axes-2]
	for i, e := range entries {
		cell := shapes[e.id()].place().Sub(l.origin).Scale(l.scale)
		key := spread[int32(cell.X)] | spread[int32(cell.Y)]<<1 | spread[int32(cell.Z)]<<2
		entries[i] = entry(key)<<32 | entry(e.id())
	}
}

// spreads holds each coordinate with one zero after each bit, and with two.
var spreads = func() (tables [2][1 << (keyBits / 2)]uint32) {
	for t := range tables {
		for i := 1; i < len(tables[t]); i++ {
			tables[t][i] = tables[t][i/2]<<(t+2) | uint32(i%2)
		}
	}
	return tables
}()

// sortByKey is a radix sort. It keeps the order of equals, which is that of their IDs.
func sortByKey(entries, spare []entry) {
	const (
		digits = 1 << digitBits
		fewest = 128 // for fewer entries, going over the counts costs more than comparing
	)
	if len(entries) < fewest {
		slices.Sort(entries)
		return
	}
	var low, high [digits]uint32
	for _, e := range entries {
		low[e.key()%digits]++
		high[e.key()/digits%digits]++
	}
	var lows, highs uint32
	for digit := range digits {
		low[digit], lows = lows, lows+low[digit]
		high[digit], highs = highs, highs+high[digit]
	}
	for _, e := range entries {
		next := &low[e.key()%digits]
		spare[*next] = e
		*next++
	}
	for _, e := range spare {
		next := &high[e.key()/digits%digits]
		entries[*next] = e
		*next++
	}
}
