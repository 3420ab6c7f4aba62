package arche

import "example.com/throng/internal/buffer"

// ChunkRows is the most rows that a chunk holds. A chunk is the unit of parallel work, of change
// tracking and of ordering.
const ChunkRows = 1024

// A stamp is a reading of the world's clock, which advances with every run of a system.
type stamp = uint64

// table holds the entities that have one set of components and shared values.
type table struct {
	id       uint32
	entities []Entity // one per row; its capacity is that of every column
	moved    []stamp  // by chunk: when a row last came, went or changed place
	reshaped stamp    // the latest of those

	// key spells out the parts. Tables are ordered by it and not by age, so their order is no state.
	key       string
	parts     []part        // by name
	columns   []*component  // the parts that hold data in each row
	small     []smallColumn // those columns again, by how their rows move
	typed     []*component
	brought   []*component // the columns that are there as companions
	mask      bitset
	group     Group
	watchAdds bool // some observer cares about a new row
	watchEnds bool // some observer cares about a lost row

	added, removed []*table // by component id
	sharedEdges    map[part]*table
}

// part is a component type, with the number of its value if it is shared.
type part struct {
	*component
	value int
}

func chunksIn(rows int) int { return (rows + ChunkRows - 1) / ChunkRows }

func (t *table) has(c *component) bool { return t.mask.has(c.id) }

// reserve makes room for n more rows.
func (t *table) reserve(n int) {
	rows := len(t.entities)
	if rows+n <= cap(t.entities) {
		return
	}
	capacity := max(rows+n, rows+rows/2, 4)
	t.entities = append(make([]Entity, 0, capacity), t.entities...)
	t.moved = buffer.Resized(t.moved, chunksIn(capacity))
	for _, p := range t.parts {
		p.stamps[t.id] = buffer.Resized(p.stamps[t.id], len(t.moved))
		if !p.shared() {
			p.store.grow(t.id, rows, capacity)
		}
	}
	t.sortColumns()
}

// extend adds n rows for the caller to fill, and returns the first.
func (t *table) extend(n int, now stamp) uint32 {
	t.reserve(n)
	first := len(t.entities)
	t.entities = t.entities[:first+n]
	for chunk := first / ChunkRows; chunk < chunksIn(first+n); chunk++ {
		t.moved[chunk] = now
	}
	t.reshaped = now
	return uint32(first)
}

// reserveOne and extendOne are extend for a single row, in two parts so that both are inlined.
func (t *table) reserveOne() {
	if len(t.entities) == cap(t.entities) {
		t.reserve(1)
	}
}

func (t *table) extendOne(now stamp) uint32 {
	row := uint(len(t.entities))
	t.entities = t.entities[:row+1]
	t.moved[row/ChunkRows], t.reshaped = now, now
	return uint32(row)
}

// truncate drops the rows from the given one on.
func (t *table) truncate(row int, now stamp) {
	if row >= len(t.entities) {
		return
	}
	for _, c := range t.columns {
		c.store.vacate(t.id, uint32(row), len(t.entities)-row)
	}
	t.entities, t.reshaped = t.entities[:row], now
}

// bitset is a set of component ids.
type bitset []uint64

func (b bitset) has(i int) bool {
	return uint(i)/64 < uint(len(b)) && b[uint(i)/64]&(1<<(uint(i)%64)) != 0
}

func (b *bitset) add(i int) {
	*b = buffer.Resized(*b, max(len(*b), i/64+1))
	(*b)[i/64] |= 1 << (i % 64)
}

func (b bitset) meets(other bitset) bool {
	for i := range min(len(b), len(other)) {
		if b[i]&other[i] != 0 {
			return true
		}
	}
	return false
}

func (b bitset) covers(other bitset) bool {
	for i, word := range other {
		if word != 0 && (i >= len(b) || word&^b[i] != 0) {
			return false
		}
	}
	return true
}
