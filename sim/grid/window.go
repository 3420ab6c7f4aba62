package grid

import (
	"math/bits"

	"example.com/throng/sim/geom"
)

// A window is the block of bins that holds every body of a level that may overlap some box. Its
// axes are in the layout's order, so a row runs along the first.
type window struct {
	lo, hi [3]int32
	rows   int
	whole  bool // it has more rows than are worth visiting, so its one row is the whole level
	folded bool // it wraps onto itself, so a body may turn up in several rows
}

func (l *level) window(b *geom.Box) (w window) {
	if !b.Overlaps(l.bounds) {
		return w
	}
	lo, hi := array(b.Min), array(b.Max)
	least, most := array(l.bounds.Min), array(l.bounds.Max)
	var span uint64 // from the first key to the last, before wrapping
	for i, axis := range l.axes[:l.cuts] {
		scale := l.scale[axis]
		w.lo[i] = max(coordinate(lo[axis], scale)-1, coordinate(least[axis], scale))
		w.hi[i] = min(coordinate(hi[axis], scale), coordinate(most[axis], scale))
		if w.hi[i] < w.lo[i] {
			return window{}
		}
		w.folded = w.folded || w.hi[i] > w.lo[i] && span >= uint64(l.stride[axis])
		span += uint64(w.hi[i]-w.lo[i]) * uint64(l.stride[axis])
	}
	w.folded = w.folded || span > uint64(l.mask)
	length := int64(w.hi[0]-w.lo[0]) + 1
	rows := (int64(w.hi[1]-w.lo[1]) + 1) * (int64(w.hi[2]-w.lo[2]) + 1)
	if l.cuts == 0 || rows > int64(l.count/4) || rows*length > int64(l.mask) {
		return window{rows: 1, whole: true}
	}
	w.rows = int(rows)
	return w
}

// A cursor steps through the rows of a window.
type cursor struct {
	y, z int32
}

func (w *window) cursor(row int) cursor {
	if row == 0 {
		return cursor{w.lo[1], w.lo[2]}
	}
	height := int(w.hi[1]-w.lo[1]) + 1
	return cursor{w.lo[1] + int32(row%height), w.lo[2] + int32(row/height)}
}

func (w *window) after(c cursor) cursor {
	if c.y == w.hi[1] {
		return cursor{w.lo[1], c.z + 1}
	}
	return cursor{c.y + 1, c.z}
}

// row returns the bodies in a row of w: from..to, and if it wraps round the table, 0..wrapped.
func (l *level) row(w *window, c cursor) (from, to, wrapped uint32) {
	if w.whole {
		return 0, uint32(l.count), 0
	}
	first := (uint32(w.lo[0]) + uint32(c.y)*l.stride[l.axes[1]&3] + uint32(c.z)*l.stride[l.axes[2]&3]) & l.mask
	end := first + uint32(w.hi[0]-w.lo[0]) + 1
	if end > l.mask+1 {
		return l.start[first], uint32(l.count), l.start[end&l.mask]
	}
	return l.start[first], l.start[end], 0
}

// inRow reports whether a body really lies in a row, and does not just share its keys.
func (l *level) inRow(body uint32, c cursor) bool {
	y, z := int(l.axes[1]), int(l.axes[2])
	return coordinate(l.extents[y*l.pitch+int(body)].min, l.scale[y]) == c.y &&
		coordinate(l.extents[z*l.pitch+int(body)].min, l.scale[z]) == c.z
}

// search yields the place in l of each body that overlaps box, and reports whether it got to the end.
func (l *level) search(box *geom.Box, yield func(body uint32) bool) bool {
	w := l.window(box)
	return w.rows == 0 || l.searchRows(box, &w, 0, w.rows, yield)
}

// A sieve tests the rows of a search many at a time, so that their cache misses overlap.
type sieve struct {
	box  [3]extent
	n    int
	runs [sieveRuns]run
	hits [sieveRuns*sieveRun/lanes + 1]hit
}

const (
	sieveRuns = 32
	sieveRun  = 2 * lanes
)

func (l *level) searchRows(b *geom.Box, w *window, row, end int, yield func(body uint32) bool) bool {
	var s sieve
	s.box[0], s.box[1], s.box[2] = extentsOf(b)
	for c := w.cursor(row); row < end; row, c = row+1, w.after(c) {
		from, to, wrapped := l.row(w, c)
		for {
			s.runs[s.n] = run{0, from, min(to, from+sieveRun)}
			if s.n += int(one(from < to)); s.n == sieveRuns && !l.sift(&s, w, c, yield) {
				return false
			}
			if from += sieveRun; from >= to {
				if wrapped == 0 {
					break
				}
				from, to, wrapped = 0, wrapped, 0
			}
		}
		if (w.folded || row == end-1) && !l.sift(&s, w, c, yield) {
			return false
		}
	}
	return true
}

// sift empties the sieve. In a folded window it must hold only the row at c.
func (l *level) sift(s *sieve, w *window, c cursor, yield func(body uint32) bool) bool {
	hits := s.hits[:probe(s.box[:], 1, l, s.runs[:s.n], s.hits[:])]
	s.n = 0
	for _, h := range hits {
		for mask := h.mask; mask != 0; mask &= mask - 1 {
			body := h.first + uint32(bits.TrailingZeros32(mask))
			if (!w.folded || l.inRow(body, c)) && !yield(body) {
				return false
			}
		}
	}
	return true
}
