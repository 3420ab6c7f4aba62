package savefile

import (
	"errors"
	"fmt"
	"slices"

	"example.com/throng/arche/internal/schema"
	"example.com/throng/arche/internal/storage"
	"example.com/throng/internal/raw"
)

// Append appends a save's body to data. It holds the occupied tables, and those of the empty ones
// that are listed. What [Read] would refuse is refused here, while the world is still there.
func Append(data []byte, summary Summary, store *storage.Store, empty []*storage.Table, world World) ([]byte, error) {
	w := writer{store: store, world: world}
	for _, t := range store.Ordered {
		if len(t.Entities) > 0 || slices.Contains(empty, t) {
			w.tables = append(w.tables, t)
		}
	}
	store.Names.Encoder(&w.e, schema.Stored).Bytes = data
	w.e.Text(summary.Note)
	w.e.Varint(uint64(summary.Tick))
	w.e.Count(summary.Entities)
	start := len(w.e.Bytes)
	w.preamble()
	w.typeList(empty)
	w.entities()
	w.resourcesAndEvents()
	w.systems()
	if size := len(w.e.Bytes) - start; w.err == nil && w.e.Cost > budget(size) {
		w.err = errors.New("it would take too much memory to load for so short a file; " +
			"make large Unsaved components smaller, and slices of empty values shorter")
	}
	return w.e.Bytes, w.err
}

// writer writes the sections of a save, in the order in which reader reads them.
type writer struct {
	store  *storage.Store
	world  World
	e      schema.Encoder
	tables []*storage.Table
	types  []*storage.Component
	err    error
}

func (w *writer) preamble() {
	w.e.Count(w.world.TickRate)
	w.e.Varint(w.store.Clock)
	w.e.Count(len(w.e.Names))
	for _, text := range w.store.Names.Texts()[:len(w.e.Names)] {
		w.e.Text(text)
	}
	w.e.Type(w.world.CoreType)
	w.e.Rows(w.world.CoreType, w.world.Core, 1)
}

// hasData is false for a type that cannot be encoded, which only an empty table can have here.
func hasData(c *storage.Component) bool { return c.Saved() && c.Refusal == nil }

func (w *writer) typeList(empty []*storage.Table) {
	for _, c := range w.store.Types.ByName {
		has := func(t *storage.Table) bool { return t.Has(c) }
		if c.InUse() || !c.Resource.IsNil() || w.world.Events[c].Len > 0 || slices.ContainsFunc(empty, has) {
			w.types = append(w.types, c)
		}
	}
	w.e.Count(len(w.types))
	for _, c := range w.types {
		marks := 0
		if c.Shared {
			marks |= markShared
		}
		if c.Presentation {
			marks |= markPresentation
		}
		if !hasData(c) {
			marks |= markNoData
		}
		w.e.Text(c.Name)
		w.e.Count(marks)
		if hasData(c) {
			w.e.Type(c.Schema)
		}
	}
}

func (w *writer) entities() {
	w.e.Count(len(w.store.Slots) - 1)
	for _, slot := range w.store.Slots[1:] {
		w.e.Varint(uint64(slot.Generation))
	}
	w.e.Count(len(w.store.Free))
	for _, index := range w.store.Free {
		w.e.Varint(uint64(index))
	}
	w.e.Count(len(w.tables))
	for _, t := range w.tables {
		w.table(t)
	}
}

func (w *writer) table(t *storage.Table) {
	w.e.Count(len(t.Parts))
	w.e.Spend(len(t.Parts), tableCost)
	for _, p := range t.Parts {
		w.e.Count(slices.Index(w.types, p.Component))
		if p.Shared {
			w.values(p.Component, p.Value.Data, 1)
		}
	}
	rows := len(t.Entities)
	w.e.Count(rows)
	for _, e := range t.Entities {
		w.e.Varint(uint64(e.Index))
	}
	w.e.Varint(t.Reshaped)
	w.stamps(t.Moved[:storage.ChunksIn(rows)])
	for _, p := range t.Parts {
		if p.Shared || rows == 0 {
			continue
		}
		w.e.Spend(rows, int(p.Layout.Size))
		if hasData(p.Component) {
			column := &p.Columns[t.ID]
			w.stamps(column.Stamps[:storage.ChunksIn(rows)])
			w.values(p.Component, column.Base, rows)
		}
	}
}

func (w *writer) values(c *storage.Component, first raw.Pointer, n int) {
	w.e.Rows(c.Schema, first, n)
	if w.e.TooDeep && w.err == nil {
		w.err = fmt.Errorf("a value of %s nests more than %d deep; flatten it, as into a slice of nodes", c.Name, schema.MaxDepth)
	}
}

func (w *writer) stamps(stamps []storage.Stamp) {
	for _, at := range stamps {
		w.e.Varint(at)
	}
}

func (w *writer) resourcesAndEvents() {
	for _, c := range w.types {
		if !hasData(c) {
			continue
		}
		resource := storage.Values{First: c.Resource}
		if !c.Resource.IsNil() && !c.Unsaved {
			resource.Len = 1
		}
		for _, v := range []storage.Values{resource, w.world.Events[c]} {
			w.e.Count(v.Len)
			w.e.Spend(v.Len, int(c.Layout.Size))
			w.values(c, v.First, v.Len)
		}
	}
}

func (w *writer) systems() {
	w.e.Count(len(w.world.Systems))
	for _, s := range w.world.Systems {
		w.e.Text(s.Name)
		if s.Enabled {
			w.e.Count(1)
		} else {
			w.e.Count(0)
		}
		w.e.Varint(s.Ran.Last)
		w.stamps(s.Ran.ByTick[:])
		w.e.Count(len(s.Unread))
		for _, unread := range s.Unread {
			w.e.Count(slices.Index(w.types, unread.Event))
			w.e.Count(unread.Count)
		}
	}
}
