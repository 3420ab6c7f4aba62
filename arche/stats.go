package arche

import "unsafe"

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
	stats := Stats{Entities: w.Len(), Bytes: cap(w.slots)*int(unsafe.Sizeof(slot{})) + cap(w.free)*4}
	for _, t := range w.ordered {
		if cap(t.entities) == 0 {
			continue
		}
		ts := TableStats{Rows: len(t.entities), RowBytes: int(unsafe.Sizeof(Entity{}))}
		for _, p := range t.parts {
			ts.Components = append(ts.Components, p.name)
		}
		for _, c := range t.columns {
			ts.RowBytes += c.size
		}
		ts.Bytes = ts.RowBytes * cap(t.entities)
		stats.Bytes += ts.Bytes
		stats.Tables = append(stats.Tables, ts)
	}
	return stats
}
