//go:build !(amd64 || arm64) || purego

package grid

func scan(l *level, offsets *[4]int32, rows int, from, to uint32, hits []hit) (uint32, int) {
	return scanGo(l, offsets, rows, from, to, hits)
}

func probe(l *level, runs []run, hits []hit) int { return probeGo(l, runs, hits) }
