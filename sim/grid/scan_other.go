//go:build !(amd64 || arm64) || purego

package grid

func scan(l *level, from, to uint32, hits []hit) (uint32, int) { return scanGo(l, from, to, hits) }

func probe(bodies []extent, pitch int, l *level, runs []run, hits []hit) int {
	return probeGo(bodies, pitch, l, runs, hits)
}
