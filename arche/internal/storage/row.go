package storage

import "example.com/throng/internal/raw"

// Spawn makes an entity with the values, and returns its table too.
func (s *Store) Spawn(values []Value) (Entity, *Table) {
	if !s.recent.matches(values) {
		s.recent.learn(s, values)
	}
	t := s.recent.table
	t.reserveOne()
	row := t.extendOne(s.Clock)
	e := s.take(t.ID, row)
	t.Entities[row] = e
	if !s.recent.allSmall {
		s.fillSpawned(t, row, values)
		return e, t
	}
	for i, r := range s.recent.types[:len(values)] {
		raw.CopySmall(r.component.At(t.ID, row), values[i].Box.Value(), r.component.Stride)
	}
	return e, t
}

// fillSpawned is a separate function so that the simplest spawns make no call, and keep their values
// in registers.
func (s *Store) fillSpawned(t *Table, row uint32, values []Value) {
	for _, c := range t.companions {
		c.Fill(c.At(t.ID, row), 1, c.Default)
	}
	t.wear(s.Root, row, 1)
	s.put(t, row, values)
}

// recentSpawn caches the last spawn's types and table, since the next spawn usually has the same.
type recentSpawn struct {
	table    *Table
	allSmall bool // raw.CopySmall is all that it takes to fill a row
	// A shared value has an empty entry, which never matches, because its table depends on the value.
	types []bucket
}

func (r *recentSpawn) matches(values []Value) bool {
	if len(values) != len(r.types) {
		return false
	}
	for i := range values {
		if raw.Key(values[i].Box.Type) != r.types[i].key {
			return false
		}
	}
	return r.table != nil
}

func (r *recentSpawn) learn(s *Store, values []Value) {
	r.table = s.Plus(s.Root, values)
	r.types, r.allSmall = r.types[:0], len(r.table.companions) == 0
	for _, v := range values {
		var entry bucket
		c := s.Types.Find(v.Box.Type)
		if !c.Shared {
			entry = bucket{raw.Key(c.Type), c}
		}
		r.types = append(r.types, entry)
		r.allSmall = r.allSmall && !c.Shared && c.small
	}
}

// Know registers the types of the values. That can move any entity, since a type may prepare its world.
func (s *Store) Know(values []Value) {
	for _, v := range values {
		s.Component(v.Box.Type)
	}
}

// Clone makes a copy of the prefab with the values added. Its table is Nowhere if the prefab's is.
func (s *Store) Clone(prefab Entity, values []Value) (Entity, *Table) {
	s.Know(values)
	at := s.Find(prefab)
	src := s.Tables[at.Table]
	if at.Table == Nowhere {
		return Entity{}, src
	}
	copied := src
	for _, p := range src.Parts {
		if p.NoClone {
			copied = s.Minus(copied, []Type{{p.Type}})
			copied.lastVisited = s.Clock
		}
	}
	t := s.Plus(copied, values)
	t.reserveOne()
	row := t.extendOne(s.Clock)
	e := s.take(t.ID, row)
	t.Entities[row] = e
	for _, c := range t.Data {
		value := c.Default
		if copied.Has(c) && !c.NoClone {
			value = c.At(src.ID, at.Row)
		}
		c.Fill(c.At(t.ID, row), 1, value)
	}
	t.wear(src, row, 1)
	s.put(t, row, values)
	return e, t
}

// Add gives e the values, and returns the tables that it left and entered.
func (s *Store) Add(e Entity, values []Value) (src, dst *Table) {
	at, known := s.Find(e), len(s.Types.ByID)
	src = s.Tables[at.Table]
	if at.Table == Nowhere {
		return src, src
	}
	if len(values) == 1 { // the usual case, which needs its component found only once
		if c := s.Types.Find(values[0].Box.Type); c != nil && c.small && c.plus.from(src) != nil {
			dst = c.plus.from(src)
			raw.CopySmall(c.write(dst, s.Move(e, src, at.Row, dst), s.Clock), values[0].Box.Value(), c.Stride)
			return src, dst
		}
	}
	dst = s.Plus(src, values)
	if len(s.Types.ByID) != known { // a new type's Install may have moved e, so start again
		return s.Add(e, values)
	}
	s.put(dst, s.Move(e, src, at.Row, dst), values)
	return src, dst
}

func (s *Store) put(t *Table, row uint32, values []Value) {
	for _, v := range values {
		c := s.Types.Find(v.Box.Type)
		if c.Shared {
			continue
		}
		to := c.write(t, row, s.Clock)
		if c.small {
			raw.CopySmall(to, v.Box.Value(), c.Stride)
		} else {
			c.Layout.Copy(to, v.Box.Value())
		}
	}
}

// write marks a row's chunk as written, and points to the row.
func (c *Component) write(t *Table, row uint32, now Stamp) raw.Pointer {
	column := &c.Columns[t.ID]
	column.Stamps[row/ChunkRows] = now
	return column.Base.Add(uintptr(row) * c.Stride)
}

// Move takes e from its row in src to a new one in dst. The caller sets the columns that it asked for.
func (s *Store) Move(e Entity, src *Table, row uint32, dst *Table) uint32 {
	if src == dst {
		return row
	}
	dst.reserveOne()
	to := dst.extendOne(s.Clock)
	dst.Entities[to] = e
	for _, c := range src.small {
		if column := c.In(dst.ID); column != nil {
			raw.CopySmall(column.Base.Add(uintptr(to)*c.size), c.row(row), c.size)
		}
	}
	if len(src.large)+len(dst.companions) > 0 {
		src.copyRest(row, dst, to)
	}
	s.DropRow(src, row)
	s.Slots[e.Index] = Slot{e.Generation, dst.ID, to}
	return to
}

// copyRest copies the large columns that t shares with dst, and starts dst's new companions.
func (t *Table) copyRest(row uint32, dst *Table, to uint32) {
	for _, c := range dst.companions {
		if !t.Has(c) {
			c.Fill(c.At(dst.ID, to), 1, c.Default)
		}
	}
	for _, c := range t.large {
		if dst.Has(c) {
			c.Layout.Copy(c.At(dst.ID, to), c.At(t.ID, row))
		}
	}
	if len(dst.worn) > 0 {
		dst.wear(t, to, 1)
	}
}

// DropRow fills a row with the table's last. Its entity must be moved or released.
func (s *Store) DropRow(t *Table, row uint32) {
	end := len(t.Entities) - 1
	e, last := t.Entities[end], uint32(end)
	t.Entities[row], s.Slots[e.Index].Row = e, row
	t.Entities = t.Entities[:end]
	t.Moved[row/ChunkRows], t.Moved[last/ChunkRows], t.Reshaped = s.Clock, s.Clock, s.Clock
	for _, c := range t.small {
		raw.CopySmall(c.row(row), c.row(last), c.size)
	}
	if len(t.large) > 0 {
		t.dropLarge(row, last)
	}
}

// dropLarge is a separate function so that DropRow keeps its values in registers.
func (t *Table) dropLarge(row, last uint32) {
	for _, c := range t.large {
		c.Layout.Copy(c.At(t.ID, row), c.At(t.ID, last))
		if c.Layout.HasPointers() {
			c.Type.Clear(c.At(t.ID, last), 1)
		}
	}
}
