//go:build !purego

package grid

func scan(l *level, offsets *[4]int32, rows int, from, to uint32, hits []hit) (uint32, int) {
	return scanNEON(&l.coarse[0], &l.tags[0], &l.start[0], offsets, rows, from, to, &hits[:hitRoom][0])
}

func probe(l *level, runs []run, hits []hit) int {
	if len(runs) == 0 {
		return 0
	}
	return probeNEON(&l.coarse[0], &runs[0], len(runs), &hits[0])
}

//go:noescape
func scanNEON(coarse *quantized, tags *tag, start *uint32, offsets *[4]int32, rows int, from, to uint32, hits *hit) (next uint32, n int)

//go:noescape
func probeNEON(coarse *quantized, runs *run, count int, hits *hit) (n int)
