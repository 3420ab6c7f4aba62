package arche

import (
	"fmt"
	"hash/crc32"
	"slices"
	"unsafe"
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
	readOnly := func(c *component, as role) bool { return s.reads.has(as.of(c)) && !s.writes.has(as.of(c)) }
	for _, c := range s.world.types.byName {
		if readOnly(c, asComponent) {
			sum := uint32(0)
			for _, t := range s.world.ordered {
				if len(t.entities) > 0 && slices.Contains(t.columns, c) {
					sum = crc32.Update(sum, crc32.IEEETable, unsafe.Slice((*byte)(c.at(t.id, 0)), len(t.entities)*c.size))
				}
			}
			sums = append(sums, readSum{c.name, sum})
		}
		if readOnly(c, asResource) && !c.traits.has(External) {
			sums = append(sums, readSum{c.name, crc32.ChecksumIEEE(unsafe.Slice((*byte)(c.store.resourceOrNil()), c.size))})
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
