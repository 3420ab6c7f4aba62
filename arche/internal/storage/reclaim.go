package storage

import (
	"cmp"
	"maps"
	"slices"

	"example.com/throng/internal/buffer"
)

// Nothing here can change a result: no program can see a table's capacity, its id or its age.

const (
	// spareTables is how many empty tables are always kept. A game's entities pass through many on
	// their way, so with far fewer a steady game would keep making them again.
	spareTables = 1024
	// spareBytes is how much unused room in tables is never worth giving back.
	spareBytes = 1 << 20
)

// columnSet has a bit for each component id, modulo 64. A column that is in it by chance merely
// keeps its memory.
type columnSet uint64

func setOf(c *Component) columnSet { return 1 << (c.ID % 64) }

// Lend notes that the user has a pointer into a column, which is promised to hold until the next
// structural change.
func (t *Table) Lend(c *Component, now Stamp) { t.lent, t.lentAt = t.lent|setOf(c), now }

// Shrink gives back the rows that tables have not needed lately, and returns their bytes. Call it
// once in [buffer.Patience] ticks.
func (s *Store) Shrink() int {
	spare, reshaped := 0, Stamp(0)
	for _, t := range s.Aged {
		reshaped = max(reshaped, t.Reshaped)
		t.wanted = max(t.peak.Review(len(t.Entities), cap(t.Entities)), t.reserved, minRows)
		if t.wanted < cap(t.Entities) {
			spare += (cap(t.Entities) - t.wanted) * t.RowBytes()
		}
	}
	if spare <= spareBytes {
		return 0
	}
	for _, t := range s.Aged {
		if t.lentAt < reshaped || len(t.Entities) == 0 {
			t.lent = 0
		}
		if t.wanted < cap(t.Entities) {
			t.peak.Shrunk(cap(t.Entities))
			t.resize(t.wanted, t.lent)
		}
	}
	return spare
}

// Occupied returns the number of tables that hold an entity.
func (s *Store) Occupied() int {
	n := 0
	for _, t := range s.Aged {
		if len(t.Entities) > 0 {
			n++
		}
	}
	return n
}

// Surplus returns how many empty tables there are beyond those worth keeping.
func (s *Store) Surplus() int {
	empty := 0
	for _, t := range s.Aged {
		if len(t.Entities) == 0 && t.reserved == 0 {
			empty++
		}
	}
	return empty - max(spareTables, len(s.Aged)-empty)
}

// Sweep frees the surplus of empty tables, those unused for longest first, but none that is pinned.
// Their shared values go with them.
func (s *Store) Sweep(pinned []*Table) {
	surplus := s.Surplus()
	for _, t := range pinned {
		t.lastVisited = s.Clock + 1
	}
	empty := slices.DeleteFunc(slices.Clone(s.Aged), func(t *Table) bool {
		return len(t.Entities) > 0 || t.reserved > 0 || t == s.Root || t.lastVisited > s.Clock
	})
	slices.SortStableFunc(empty, func(a, b *Table) int {
		return cmp.Compare(max(a.lastVisited, a.Reshaped), max(b.lastVisited, b.Reshaped))
	})
	for _, t := range empty[:max(0, min(surplus, len(empty)))] {
		s.free(t)
	}
	s.forgetFreed()
}

func (s *Store) free(t *Table) {
	s.Departed = max(s.Departed, t.Reshaped)
	for _, p := range t.Stored {
		p.setColumn(t.ID, Column{})
		if p.Shared {
			p.Value.tables--
		}
	}
	// A snapshot may still point here, and needs the parts to make the table again.
	s.Tables[t.ID] = nil
	*t = Table{Parts: t.Parts, Freed: true}
}

// forgetFreed removes every way to the tables that have just been freed.
func (s *Store) forgetFreed() {
	s.Version++
	s.Sweeps++
	s.recent.table = nil
	s.Ordered, s.Aged = WithoutFreed(s.Ordered), WithoutFreed(s.Aged)
	for s.Tables[len(s.Tables)-1] == nil {
		s.Tables = s.Tables[:len(s.Tables)-1]
	}
	s.Tables, s.freeIDs = fitted(s.Tables, len(s.Tables)), nil
	for id, t := range slices.Backward(s.Tables) {
		if t == nil {
			s.freeIDs = append(s.freeIDs, uint32(id))
		}
	}
	for _, c := range s.Types.ByID {
		c.Columns, c.Bases = fitted(c.Columns, len(s.Tables)), fitted(c.Bases, len(s.Tables))
		c.plus, c.minus = s.liveEdges(c.plus), s.liveEdges(c.minus)
		c.Tables = WithoutFreed(c.Tables)
		c.shared.forgetUnused()
	}
	maps.DeleteFunc(s.sharedEdges, func(e sharedEdge, to *Table) bool { return e.from.Freed || to.Freed })
	s.sharedEdges = maps.Collect(maps.All(s.sharedEdges)) // a map never shrinks
}

func (s *Store) liveEdges(all edges) edges {
	for from, to := range all {
		if to != nil && (to.Freed || from >= len(s.Tables) || s.Tables[from] == nil) {
			all[from] = nil
		}
	}
	return fitted(all, len(s.Tables))
}

// WithoutFreed removes the freed tables from a list.
func WithoutFreed(tables []*Table) []*Table {
	tables = slices.DeleteFunc(tables, func(t *Table) bool { return t.Freed })
	return fitted(tables, len(tables))
}

// fitted cuts s to at most n elements, and moves it if that leaves most of its memory unused.
func fitted[T any](s []T, n int) []T {
	s = s[:min(len(s), n)]
	if cap(s) > 4*len(s)+spareTables {
		return buffer.Fitted(s)
	}
	return s
}
