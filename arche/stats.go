package arche

import (
	"example.com/throng/arche/internal/storage"
	"example.com/throng/internal/raw"
)

// Stats describes a world's memory.
type Stats struct {
	Entities int
	Bytes    int // held by tables and entity slots, not counting what components point to
	Tables   []TableStats
}

// TableStats describes the table of one set of components and shared values.
type TableStats struct {
	Components []string
	Rows       int
	RowBytes   int // the size of one row
	Bytes      int // held, spare rows included
}

// Stats lists the tables that hold any memory, in the order in which queries visit them.
func (w *World) Stats() Stats {
	stats := Stats{Entities: w.Len(), Bytes: cap(w.store.Slots)*int(raw.SizeOf[storage.Slot]()) + cap(w.store.Free)*4}
	for _, t := range w.store.Ordered {
		if cap(t.Entities) == 0 {
			continue
		}
		ts := TableStats{Rows: len(t.Entities), RowBytes: t.RowBytes(), Bytes: t.RowBytes() * cap(t.Entities)}
		for _, p := range t.Stored {
			ts.Components = append(ts.Components, p.Name)
		}
		stats.Bytes += ts.Bytes
		stats.Tables = append(stats.Tables, ts)
	}
	return stats
}
