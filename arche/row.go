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

// smallColumn repeats what the hot loops need of a small component, where they can reach it in one load.
type smallColumn struct {
	base unsafe.Pointer
	size int
	*component
}

func (c smallColumn) row(row uint32) unsafe.Pointer { return unsafe.Add(c.base, int(row)*c.size) }

// sortColumns divides the columns by how their rows move, after they have been allocated.
func (t *table) sortColumns() {
	t.small, t.typed = t.small[:0], t.typed[:0]
	for _, c := range t.columns {
		if c.small {
			t.small = append(t.small, smallColumn{c.bases[t.id], c.size, c})
		} else {
			t.typed = append(t.typed, c)
		}
	}
}

// copyRest copies the typed columns that t shares with dst, and starts dst's new companions.
func (t *table) copyRest(row uint32, dst *table, to uint32) {
	for _, c := range dst.brought {
		if !t.has(c) {
			c.store.fill(dst.id, to, 1, nil)
		}
	}
	for _, c := range t.typed {
		if c.bases[dst.id] != nil {
			c.store.assign(c.at(dst.id, to), c.at(t.id, row))
		}
	}
}

// dropRow fills a row with the table's last.
func (w *World) dropRow(t *table, row uint32) {
	last := uint32(len(t.entities) - 1)
	e := t.entities[last]
	t.entities[row], w.slots[e.index].row = e, row
	t.entities = t.entities[:last]
	t.moved[row/ChunkRows], t.moved[last/ChunkRows], t.reshaped = w.clock, w.clock, w.clock
	for _, c := range t.small {
		copySmall(c.row(row), c.row(last), c.size)
	}
	if len(t.typed) > 0 {
		t.dropTyped(row, last)
	}
}

// dropTyped is apart so that dropRow keeps its values in registers.
func (t *table) dropTyped(row, last uint32) {
	for _, c := range t.typed {
		if c.store.assign(c.at(t.id, row), c.at(t.id, last)); c.pointers {
			c.store.assign(c.at(t.id, last), nil)
		}
	}
}
