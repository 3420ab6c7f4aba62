package grid

import "example.com/throng/sim/geom"

// A window is the block of bins that holds every body of a level that may overlap some box. Its
// axes are in the layout's order, so a row runs along the first.
type window struct {
	lo, hi [3]int32
	rows   int
	limit  quantized
	wide   bool // the box is wider than maxWidthSteps, so limit cannot be used
	whole  bool // it has more rows than are worth visiting, so its one row is the whole level
	wraps  bool // it wraps onto itself, so a body may turn up in several rows
}

func (l *level) window(b *geom.Box) (w window) {
	if !b.Overlaps(l.bounds) {
		return w
	}
	from, to := l.corner(b.Min.Max(l.bounds.Min)), l.corner(b.Max.Min(l.bounds.Max))
	w.limit = quantize(from, to).limit()
	w.wide = max(uint32(to.x-from.x), uint32(to.y-from.y), uint32(to.z-from.z)) > maxWidthSteps
	lo, hi, least := [3]int32{from.x, from.y, from.z}, [3]int32{to.x, to.y, to.z}, array(l.bounds.Min)
	var span uint64 // from the first key to the last, before wrapping
	for i, axis := range l.axes[:l.dims] {
		w.lo[i], w.hi[i] = max(lo[axis]>>stepBits-1, step(least[axis], l.scale[axis])>>stepBits), hi[axis]>>stepBits
		if w.hi[i] < w.lo[i] {
			return window{}
		}
		w.wraps = w.wraps || w.hi[i] > w.lo[i] && span >= uint64(l.stride[axis])
		span += uint64(w.hi[i]-w.lo[i]) * uint64(l.stride[axis])
	}
	w.wraps = w.wraps || span > uint64(l.mask)
	length := int64(w.hi[0]-w.lo[0]) + 1
	rows := (int64(w.hi[1]-w.lo[1]) + 1) * (int64(w.hi[2]-w.lo[2]) + 1)
	if l.dims == 0 || rows > int64(l.count/4) || rows*length > int64(l.mask) {
		return window{rows: 1, limit: w.limit, wide: w.wide, whole: true}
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
	y, z, at := l.axes[1], l.axes[2], array(l.box(body).Min)
	return step(at[y], l.scale[y])>>stepBits == c.y && step(at[z], l.scale[z])>>stepBits == c.z
}

// search yields the place in l of each body that overlaps box, and reports whether it got to the end.
func (l *level) search(box *geom.Box, yield func(body uint32) bool) bool {
	w := l.window(box)
	return w.rows == 0 || l.searchRows(box, &w, 0, w.rows, yield)
}

// candidates collects the bodies that pass the quantized test in many rows, before their real boxes
// are read, so that the cache misses overlap.
type candidates struct {
	n      int
	bodies [64]uint32
}

func (l *level) searchRows(b *geom.Box, w *window, row, end int, yield func(body uint32) bool) bool {
	var s candidates
	tested := signs
	if w.wide {
		tested = 0
	}
	for c := w.cursor(row); row < end; row, c = row+1, w.after(c) {
		from, to, wrapped := l.row(w, c)
		for _, bodies := range [2][2]uint32{{from, to}, {0, wrapped}} {
			for body := bodies[0]; body < bodies[1]; body++ {
				s.bodies[s.n] = body
				s.n += int(bit((w.limit-l.coarse[body])&tested == 0))
				if s.n == len(s.bodies) && !l.confirmCandidates(&s, b, w, c, yield) {
					return false
				}
			}
		}
		if (w.wraps || row == end-1) && !l.confirmCandidates(&s, b, w, c, yield) {
			return false
		}
	}
	return true
}

// confirmCandidates yields the candidates that really overlap b, and empties the list. In a window
// that wraps, they must all be from the row at c.
func (l *level) confirmCandidates(s *candidates, b *geom.Box, w *window, c cursor, yield func(body uint32) bool) bool {
	n := 0
	for _, body := range s.bodies[:s.n] {
		s.bodies[n] = body
		n += int(overlap(b, l.box(body)))
	}
	s.n = 0
	for _, body := range s.bodies[:n] {
		if (!w.wraps || l.inRow(body, c)) && !yield(body) {
			return false
		}
	}
	return true
}
