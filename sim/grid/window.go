package grid

import "example.com/throng/sim/geom"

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
	return coordinate(l.coords[y*l.pitch+int(body)], l.scale[y]) == c.y &&
		coordinate(l.coords[z*l.pitch+int(body)], l.scale[z]) == c.z
}
