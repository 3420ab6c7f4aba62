package storage

import (
	"example.com/throng/internal/buffer"
	"example.com/throng/internal/raw"
)

// ChunkRows is the most rows that a chunk holds.
const ChunkRows = 1024

// minRows is the least room that a table takes, so that a passing entity does not make it grow.
const minRows = 2

// largeRows is where tables start to grow by a quarter instead of a half. Their spare rows are then
// worth more than the extra copying.
const largeRows = 64 * ChunkRows

// A Stamp is a reading of the store's clock, which advances with every run of a system.
type Stamp = uint64

// Table holds the entities that have one set of components and shared values.
type Table struct {
	ID       uint32   // reused once the table is freed
	Entities []Entity // one per row; its capacity is that of every column
	Moved    []Stamp  // by chunk: when a row last came, went or changed place
	Reshaped Stamp    // the latest of those
	Group    Group
	// Era tells apart stamps that cannot be compared, such as those of two saves. Within one, a stamp
	// never stands for two contents, even after a restore.
	Era uint64

	WatchAdds bool // some observer cares about a new row
	WatchEnds bool // some observer cares about a lost row

	small       []smallColumn // small and large split Data by whether raw.CopySmall can copy a row
	large       []*Component
	companions  []*Component // the columns that are there because another brings them
	peak        buffer.Peak
	lastVisited Stamp // when a search for a table last went through this one

	// Key spells out the parts. Tables are sorted by it and not by age, so their order does not depend
	// on the world's history.
	Key   string
	Parts []Part       // by name
	Data  []*Component // the stored parts that hold something in each row
	Mask  Bits         // of the stored parts

	Stored []Part // Parts, and then those that are worn
	worn   []Worn

	Serial   uint64 // rises with every table that is made
	Freed    bool
	reserved int       // rows that the user has asked room for, which are never given back
	wanted   int       // rows to keep room for, while shrinking
	lent     columnSet // columns that the user may hold a pointer into; see Lend
	lentAt   Stamp
}

// Part is a component type, with its value if it is shared.
type Part struct {
	*Component
	Value *Shared
}

// smallColumn repeats what the hot loops need of a small component, where they can reach it in one load.
type smallColumn struct {
	base raw.Pointer
	size uintptr
	*Component
}

func (c smallColumn) row(row uint32) raw.Pointer { return c.base.Add(uintptr(row) * c.size) }

// ChunksIn returns how many chunks hold so many rows.
func ChunksIn(rows int) int { return (rows + ChunkRows - 1) / ChunkRows }

// Has reports whether the table's entities have the component.
func (t *Table) Has(c *Component) bool { return t.Mask.Has(c.ID) }

// RowBytes returns the size of one row.
func (t *Table) RowBytes() int {
	size := raw.SizeOf[Entity]()
	for _, c := range t.Data {
		size += c.Stride
	}
	return int(size)
}

// reserve makes room for n more rows.
func (t *Table) reserve(n int) {
	rows := len(t.Entities)
	if rows+n <= cap(t.Entities) {
		return
	}
	spare := rows / 2
	if rows >= largeRows {
		spare = rows / 4
	}
	t.resize(max(rows+n, rows+spare, minRows), 0)
}

// resize moves every column to new memory with room for so many rows, which must be at least one. The
// columns in lent stay where they are, so it must be empty unless the table is shrinking.
func (t *Table) resize(capacity int, lent columnSet) {
	chunks := ChunksIn(capacity)
	stamps := make([]Stamp, chunks*(1+len(t.Stored)))
	restamp := func(old []Stamp) []Stamp {
		fresh := stamps[:chunks:chunks]
		stamps = stamps[chunks:]
		copy(fresh, old)
		return fresh
	}
	t.Entities, t.Moved = append(make([]Entity, 0, capacity), t.Entities...), restamp(t.Moved)
	for _, p := range t.Stored {
		column := p.Columns[t.ID]
		column.Stamps = restamp(column.Stamps)
		if !p.Shared && lent&setOf(p.Component) == 0 {
			base := p.Type.Make(capacity)
			p.Type.Copy(base, column.Base, len(t.Entities))
			column.Base, column.Cap = base, capacity
		}
		p.setColumn(t.ID, column)
	}
	for i := range t.small {
		t.small[i].base = t.small[i].Columns[t.ID].Base
	}
}

// extend adds n rows for the caller to fill, and returns the first.
func (t *Table) extend(n int, now Stamp) uint32 {
	t.reserve(n)
	first := len(t.Entities)
	t.Entities = t.Entities[:first+n]
	for chunk := first / ChunkRows; chunk < ChunksIn(first+n); chunk++ {
		t.Moved[chunk] = now
	}
	t.Reshaped = now
	t.peak.Note(first + n)
	return uint32(first)
}

// reserveOne and extendOne are extend for a single row, in two parts so that both are inlined.
func (t *Table) reserveOne() {
	if len(t.Entities) == cap(t.Entities) {
		t.reserve(1)
	}
}

func (t *Table) extendOne(now Stamp) uint32 {
	row := uint(len(t.Entities))
	t.Entities = t.Entities[:row+1]
	t.Moved[row/ChunkRows], t.Reshaped = now, now
	t.peak.Note(int(row + 1))
	return uint32(row)
}

// truncate drops the rows from the given one on.
func (t *Table) truncate(row int, now Stamp) {
	if row >= len(t.Entities) {
		return
	}
	for _, c := range t.large {
		if c.Layout.HasPointers() { // or the garbage collector would keep what they point to
			c.Type.Clear(c.At(t.ID, uint32(row)), len(t.Entities)-row)
		}
	}
	t.Entities, t.Reshaped = t.Entities[:row], now
}
