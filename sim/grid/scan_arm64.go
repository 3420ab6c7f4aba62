//go:build !purego

package grid

func scan(l *level, from, to uint32, hits []hit) (uint32, int) {
	offsets, rows := l.rows()
	return scanNEON(&l.extents[0], l.pitch, &l.tags[0], &l.start[0], l.mask, &offsets, rows, from, to, &hits[:hitRoom][0])
}

func probe(bodies []extent, pitch int, l *level, runs []run, hits []hit) int {
	if len(runs) == 0 {
		return 0
	}
	return probeNEON(&bodies[0], pitch, &l.extents[0], l.pitch, &runs[0], len(runs), &hits[0])
}

//go:noescape
func scanNEON(extents *extent, pitch int, tags *tag, start *uint32, mask uint32, offsets *[4]uint32, rows int, from, to uint32, hits *hit) (next uint32, n int)

//go:noescape
func probeNEON(bodies *extent, bodyPitch int, extents *extent, pitch int, runs *run, count int, hits *hit) (n int)
