package savefile

import (
	"math"
	"slices"

	"example.com/throng/arche/internal/storage"
	"example.com/throng/internal/raw"
)

func (r *reader) roster() {
	roster, d := &r.image.Roster, &r.d
	roster.Slots = make([]storage.Slot, 1+d.Count())
	for i := range roster.Slots[1:] {
		roster.Slots[1+i].Generation = uint32(d.Varint(math.MaxUint32))
	}
	roster.Free = make([]uint32, d.Count())
	for i := range roster.Free {
		roster.Free[i] = r.claim(math.MaxUint32, 0).Index // marks the slot as taken until the tables are read
	}
}

// claim reads an entity's index and places it, once only.
func (r *reader) claim(table, row uint32) storage.Entity {
	slots := r.image.Slots
	index := r.d.Index(len(slots))
	if index <= 0 || slots[index].Table != storage.Nowhere {
		r.d.Fail("it lists an entity twice")
		return storage.Entity{}
	}
	slots[index].Table, slots[index].Row = table, row
	return storage.Entity{Index: uint32(index), Generation: slots[index].Generation}
}

func (r *reader) tables() {
	for n := r.d.Count(); n > 0 && r.d.Err == nil; n-- {
		head := r.tableHead()
		rows := r.d.Count()
		if head.unknown != nil && rows > 0 {
			r.failUnknown(head.unknown)
		}
		if r.d.Err == nil {
			r.tableRows(r.image.Of(r.store.TableOf(head.parts)), head.columns, rows)
		}
	}
	slots := r.image.Slots
	if slices.ContainsFunc(slots[1:], func(s storage.Slot) bool { return s.Table == storage.Nowhere }) {
		r.d.Fail("it has an entity in no table")
	}
	for _, index := range r.image.Free {
		slots[index].Table = storage.Nowhere
	}
}

// tableHead is a saved table in this world's terms.
type tableHead struct {
	parts   []storage.Part
	columns []*savedType // those whose rows are in the save
	unknown *savedType   // one whose data would be lost
}

func (r *reader) tableHead() (head tableHead) {
	n := r.d.Count()
	r.d.Spend(n, tableCost)
	for ; n > 0 && r.d.Err == nil; n-- {
		i := r.d.Index(len(r.types))
		if i < 0 {
			break
		}
		t := &r.types[i]
		switch {
		case t.component == nil && t.marked(markNoData):
		case t.component == nil:
			head.unknown = t
			if t.marked(markShared) {
				r.d.Rows(t.name, t.schema, nil, raw.Pointer{}, 1)
			}
		case t.component.Shared != t.marked(markShared):
			r.d.Fail("%s has gained or lost the Shared trait; give the new type a new name", t.name)
		case t.component.Shared:
			head.parts = r.store.WithPart(head.parts, r.sharedPart(t))
		default:
			head.parts = r.store.WithPart(head.parts, storage.Part{Component: t.component})
			if !t.marked(markNoData) {
				head.columns = append(head.columns, t)
			}
		}
	}
	return head
}

func (r *reader) sharedPart(t *savedType) storage.Part {
	c := t.component
	value := c.NewValue()
	if !t.marked(markNoData) {
		r.d.Rows(t.name, t.schema, t.target(), value, 1)
	}
	if c == r.store.Groups && !raw.As[storage.Group](value).Valid() {
		r.d.Fail("it holds the impossible update group %+v", *raw.As[storage.Group](value))
	}
	if r.d.Err != nil {
		value = c.Default
	}
	return r.store.Share(c, value)
}

// tableRows adds rows to a table, which has some already if two of the save's have become one.
func (r *reader) tableRows(im *storage.TableImage, columns []*savedType, rows int) {
	d, t, before := &r.d, im.Table, len(im.Entities)
	for row := before; row < before+rows && d.Err == nil; row++ {
		im.Entities = append(im.Entities, r.claim(t.ID, uint32(row)))
	}
	im.Reshaped = max(im.Reshaped, d.Varint(maxStamp))
	if rows == 0 {
		return
	}
	// What the save has no stamps for counts as changed. So do two tables that have become one.
	changed := slices.Repeat([]storage.Stamp{r.image.Clock}, storage.ChunksIn(before+rows))
	stamps := func() []storage.Stamp {
		saved := r.stamps(make([]storage.Stamp, storage.ChunksIn(rows)))
		if before > 0 {
			return changed
		}
		return saved
	}
	im.Moved = stamps()
	added := make([]raw.Pointer, len(t.Stored))
	for i, p := range t.Stored {
		if p.Shared {
			im.Columns[i].Stamps = make([]storage.Stamp, len(changed))
		} else if d.Spend(rows, int(p.Layout.Size)) {
			im.Columns[i].Stamps, added[i] = changed, im.Columns[i].AddCopies(p.Component, rows, t.Initial(p.Component))
		}
	}
	for _, saved := range columns {
		i := slices.IndexFunc(t.Parts, func(p storage.Part) bool { return p.Component == saved.component })
		written := stamps() // read even if the column is skipped
		if saved.target() != nil {
			im.Columns[i].Stamps = written
		}
		d.Rows(saved.name, saved.schema, saved.target(), added[i], rows)
	}
}
