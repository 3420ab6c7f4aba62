package storage

import (
	"slices"

	"example.com/throng/arche/internal/schema"
	"example.com/throng/internal/buffer"
	"example.com/throng/internal/raw"
)

// Image is a copy of a store's state: for a snapshot, or a save on its way in. Reusing one reuses
// its memory.
type Image struct {
	Roster
	Clock     Stamp
	tables    []TableImage // by the id that each table had
	resources []Values     // by component id: one value, or none if the resource did not exist
}

// TableImage is the copy of one table.
type TableImage struct {
	Table    *Table
	Entities []Entity
	Moved    []Stamp
	Reshaped Stamp
	Columns  []ColumnImage // by stored part
	era      uint64
	sameEra  bool // a restore may bring era back: false for a save, or if the user could write without a stamp
}

// ColumnImage is the copy of one column. A shared one has only stamps.
type ColumnImage struct {
	Values
	Stamps []Stamp
}

// Values is a slice of one component's type.
type Values struct {
	First    raw.Pointer
	Len, cap int
}

// Set makes v a copy of n values.
func (v *Values) Set(c *Component, from raw.Pointer, n int) {
	if n > v.cap || v.cap > 4*n+4*ChunkRows {
		v.cap = n + n/8
		v.First = c.Type.Make(v.cap)
	}
	v.Len = n
	c.Copy(v.First, from, n, schema.Reuse)
}

// AddDefaults appends n default values, and points to the first.
func (v *Values) AddDefaults(c *Component, n int) raw.Pointer { return v.AddCopies(c, n, c.Default) }

// AddCopies appends n copies of a value, and points to the first.
func (v *Values) AddCopies(c *Component, n int, value raw.Pointer) raw.Pointer {
	if v.Len+n > v.cap {
		old := v.First
		v.cap = max(v.Len+n, 2*v.Len)
		v.First = c.Type.Make(v.cap)
		c.Type.Copy(v.First, old, v.Len)
	}
	added := v.First.Add(uintptr(v.Len) * c.Layout.Size)
	c.Fill(added, n, value)
	v.Len += n
	return added
}

// Of returns the image's copy of t, which is empty at first.
func (im *Image) Of(t *Table) *TableImage {
	im.tables = buffer.Resized(im.tables, max(len(im.tables), int(t.ID)+1))
	copied := &im.tables[t.ID]
	if copied.Table != t {
		*copied = TableImage{Table: t, Columns: make([]ColumnImage, len(t.Stored))}
	}
	return copied
}

// Resource returns the image's copy of a resource.
func (im *Image) Resource(c *Component) *Values {
	im.resources = buffer.Resized(im.resources, max(len(im.resources), c.ID+1))
	return &im.resources[c.ID]
}

// Capture copies the store into im.
func (s *Store) Capture(im *Image) {
	im.Clock = s.Clock
	s.Clock++ // so that no later change has a stamp that is in the image
	im.copyFrom(&s.Roster)
	for id := range im.tables {
		if id >= len(s.Tables) || s.Tables[id] == nil {
			im.tables[id] = TableImage{}
		}
	}
	for _, t := range s.Aged {
		im.Of(t).capture()
	}
	for _, c := range s.Types.ByID {
		if !c.Resource.IsNil() && !c.External {
			im.Resource(c).Set(c, c.Resource, 1)
		}
	}
}

func (im *TableImage) capture() {
	t := im.Table
	im.era, im.sameEra = t.Era, t.lent == 0
	rows, chunks := len(t.Entities), ChunksIn(len(t.Entities))
	if cap(im.Entities) > 4*rows+4*ChunkRows {
		im.Entities = nil
		clear(im.Columns)
	}
	im.Entities = append(im.Entities[:0], t.Entities...)
	im.Reshaped = t.Reshaped
	if rows == 0 {
		return
	}
	im.Moved = append(im.Moved[:0], t.Moved[:chunks]...)
	for i, p := range t.Stored {
		column, copied := &p.Columns[t.ID], &im.Columns[i]
		copied.Stamps = append(copied.Stamps[:0], column.Stamps[:chunks]...)
		if p.Stride > 0 {
			copied.Set(p.Component, column.Base, rows)
		}
	}
}

// Restore makes the store as im has it.
func (s *Store) Restore(im *Image) {
	s.Clock = max(s.Clock, im.Clock) + 1
	s.Departed = s.Clock
	s.eras++
	s.copyFrom(&im.Roster)
	for _, t := range s.Aged {
		if int(t.ID) >= len(im.tables) || im.tables[t.ID].Table != t {
			t.truncate(0, 0)
			t.Reshaped = 0
		}
	}
	for i := range im.tables {
		switch copied := &im.tables[i]; {
		case copied.Table == nil:
		case copied.Table.Freed:
			s.revive(copied)
		default:
			copied.restore(copied.Table, s.eras)
		}
	}
	for _, c := range s.Types.ByID {
		if copied := im.Resource(c); copied.Len > 0 {
			c.SetResource(copied.First)
		} else if !c.Resource.IsNil() && !c.External {
			c.SetResource(c.Default)
		}
	}
}

// revive restores a table that has been freed since it was copied, under whatever id it has now.
func (s *Store) revive(copied *TableImage) {
	parts := slices.Clone(copied.Table.Parts)
	for i, p := range parts {
		if p.Shared {
			parts[i] = s.Share(p.Component, p.Value.Data)
		}
	}
	t := s.TableOf(parts)
	copied.restore(t, s.eras)
	for _, e := range t.Entities {
		s.Slots[e.Index].Table = t.ID
	}
}

func (im *TableImage) restore(t *Table, newEra uint64) {
	t.Era = newEra
	if im.sameEra {
		t.Era = im.era
	}
	rows := len(im.Entities)
	t.truncate(rows, 0)
	t.reserve(rows - len(t.Entities))
	t.peak.Note(rows)
	t.Entities = append(t.Entities[:0], im.Entities...)
	t.Reshaped = im.Reshaped
	if rows == 0 {
		return
	}
	copy(t.Moved, im.Moved)
	for i, p := range t.Stored {
		column, copied := &p.Columns[t.ID], &im.Columns[i]
		copy(column.Stamps, copied.Stamps)
		if p.Stride > 0 {
			p.Copy(column.Base, copied.First, rows, schema.KeepEqual)
		}
	}
}
