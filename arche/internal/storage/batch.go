package storage

import "slices"

// Reserve makes room for n more entities with the values, and keeps it.
func (s *Store) Reserve(n int, values []Value) {
	t := s.Plus(s.Root, values)
	t.reserve(n)
	if n > 0 {
		t.reserved = max(t.reserved, len(t.Entities)+n)
	}
	s.Slots = slices.Grow(s.Slots, max(0, n-len(s.Free)))
	s.Free = slices.Grow(s.Free, cap(s.Slots)-len(s.Free))
}

// SpawnBatch makes n entities with copies of the values. They are the last rows of the table that
// it returns.
func (s *Store) SpawnBatch(n int, values []Value) *Table {
	t := s.Plus(s.Root, values)
	row := t.extend(n, s.Clock)
	s.takeAll(t.Entities[row:], t.ID, row)
	s.fillNew(s.Root, t, row, values)
	return t
}

// DespawnAll empties a table.
func (s *Store) DespawnAll(t *Table) {
	s.releaseAll(t.Entities)
	t.truncate(0, s.Clock)
}

// AddAll gives every entity of a table copies of the values.
func (s *Store) AddAll(src *Table, values []Value) {
	dst := s.Plus(src, values)
	s.fillNew(src, dst, s.MoveAll(src, dst), values)
}

// MoveAll empties src into dst, and returns the row in dst at which its entities start.
func (s *Store) MoveAll(src, dst *Table) uint32 {
	if src == dst {
		return 0
	}
	n := len(src.Entities)
	first := dst.extend(n, s.Clock)
	copy(dst.Entities[first:], src.Entities)
	for _, c := range src.Data {
		if dst.Has(c) && n > 0 {
			c.Type.Copy(c.At(dst.ID, first), c.At(src.ID, 0), n)
		}
	}
	slots, id := s.Slots, dst.ID
	for i, e := range src.Entities {
		slot := &slots[e.Index]
		slot.Table, slot.Row = id, first+uint32(i)
	}
	src.truncate(0, s.Clock)
	return first
}

// RemoveAll takes the types from every entity of a table.
func (s *Store) RemoveAll(src *Table, types []Type) {
	dst := s.Minus(src, types)
	s.fillNew(src, dst, s.MoveAll(src, dst), nil)
}

// fillNew sets the given values and any new companions in the rows of dst from first on.
func (s *Store) fillNew(src, dst *Table, first uint32, values []Value) {
	n := len(dst.Entities) - int(first)
	if n == 0 {
		return
	}
	for _, c := range dst.companions {
		if !src.Has(c) {
			c.Fill(c.At(dst.ID, first), n, c.Default)
		}
	}
	dst.wear(src, first, n)
	for _, v := range values {
		if c := s.Types.Find(v.Box.Type); !c.Shared {
			c.Fill(c.At(dst.ID, first), n, v.Box.Value())
			for chunk := int(first) / ChunkRows; chunk < ChunksIn(len(dst.Entities)); chunk++ {
				c.Columns[dst.ID].Stamps[chunk] = s.Clock
			}
		}
	}
}
