package arche

import (
	"fmt"
	"hash/crc32"

	"example.com/throng/arche/internal/storage"
	"example.com/throng/internal/raw"
)

// A slice cannot be made read-only, so a debug build compares checksums from before and after each
// system, of everything that the system may read but not write.

type readSum struct {
	name string
	sum  uint32
}

func (s *Scope) readSums() []readSum {
	if s.exclusive {
		return nil
	}
	var sums []readSum
	readOnly := func(c *storage.Component, as role) bool { return s.reads.Has(as.of(c)) && !s.writes.Has(as.of(c)) }
	for _, c := range s.world.store.Types.ByName {
		if readOnly(c, asComponent) {
			sum := uint32(0)
			for id := range uint32(len(c.Columns)) {
				if column := c.In(id); column != nil {
					rows := len(s.world.store.Tables[id].Entities)
					sum = crc32.Update(sum, crc32.IEEETable, raw.Slice[byte](column.Base, rows*int(c.Stride)))
				}
			}
			sums = append(sums, readSum{c.Name, sum})
		}
		if readOnly(c, asResource) && !c.External {
			sums = append(sums, readSum{c.Name, crc32.ChecksumIEEE(raw.Slice[byte](c.Resource, int(c.Layout.Size)))})
		}
	}
	return sums
}

func (s *Scope) checkUnchanged(before []readSum) {
	for i, after := range s.readSums() {
		if after != before[i] {
			panic(fmt.Sprintf("arche: %s was changed through a read handle; ask for Write, LookupMut or WriteResource", after.name))
		}
	}
}
