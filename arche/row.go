package arche

import "unsafe"

// Small values without pointers are moved here as bytes, since a call would cost more than the
// copy. All others go through their typed store, which has the write barriers.

func (c *component) at(table, row uint32) unsafe.Pointer {
	return unsafe.Add(c.bases[table], uintptr(row)*uintptr(c.size))
}

// isSmall reports whether copySmall suits a type.
func isSmall(size int, pointers bool) bool { return !pointers && size >= 8 && size <= 16 }

// copySmall copies the first and the last eight bytes, which may overlap.
func copySmall(to, from unsafe.Pointer, size int) {
	*(*[8]byte)(to) = *(*[8]byte)(from)
	*(*[8]byte)(unsafe.Add(to, size-8)) = *(*[8]byte)(unsafe.Add(from, size-8))
}

// dropRow fills a row with the table's last, after copying it to the columns that dst shares, if
// there is a dst.
func (w *World) dropRow(t *table, row uint32, dst *table, to uint32) {
	last := uint32(len(t.entities) - 1)
	for _, c := range t.columns {
		gap, filler := c.at(t.id, row), c.at(t.id, last)
		kept := dst != nil && c.bases[dst.id] != nil
		if c.small {
			if kept {
				copySmall(c.at(dst.id, to), gap, c.size)
			}
			copySmall(gap, filler, c.size)
			continue
		}
		if kept {
			c.store.assign(c.at(dst.id, to), gap)
		}
		if c.store.assign(gap, filler); c.pointers {
			c.store.assign(filler, nil)
		}
	}
	e := t.entities[last]
	t.entities[row], w.slots[e.index].row = e, row
	t.entities = t.entities[:last]
	t.moved[row/ChunkRows], t.moved[last/ChunkRows], t.reshaped = w.clock, w.clock, w.clock
}
