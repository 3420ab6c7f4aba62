package grid

import "example.com/throng/sim/geom"

// A run asks for one body to be tested against a stretch of a level's bodies.
type run struct{ body, from, to uint32 }

// A hit says which of the bodies from first on overlap the given one: a bit for each lane.
type hit struct{ body, first, mask uint32 }

const (
	hitBatch   = 1024 // a scan pauses when it has this many hits
	runBatch   = 256
	longestRun = 64
	// A scan goes on to the end of a body, whose five runs are each of at most longestRun.
	hitRoom = max(hitBatch+5*longestRun/lanes, runBatch*longestRun/lanes) + 1
)

// scanGo tests each body from the given one on against those after it in its own and the
// neighbouring bins, short of wrapping round the table. It stops at to, when it has a batch of
// hits, or at a body that has a run longer than longestRun, and returns that place.
func scanGo(l *level, from, to uint32, hits []hit) (next uint32, n int) {
	offsets, rows := l.rows()
	for i := from; i < to; i++ {
		if n >= hitBatch {
			return i, n
		}
		box, key, before := l.box(i), l.keys[i], n
		first, end := i+1, l.start[key+2]
		for row := 0; ; row++ {
			if end-first > longestRun {
				return i, before
			}
			n = l.test(&box, run{i, first, end}, hits, n)
			if row == rows {
				break
			}
			k := (key + offsets[row]) & l.mask
			first, end = l.start[k], l.start[k+3]
		}
	}
	return to, n
}

// probeGo tests bodies, in six columns pitch apart, against runs of a level. hits must have room for
// one a vector and one more. It returns their number.
func probeGo(bodies []float32, pitch int, l *level, runs []run, hits []hit) (n int) {
	for _, r := range runs {
		box := boxAt(bodies[r.body:], pitch)
		n = l.test(&box, r, hits, n)
	}
	return n
}

// test adds a run's hits to the n that there are, and returns the new count.
func (l *level) test(b *geom.Box, r run, hits []hit, n int) int {
	for first := r.from; first < r.to; first += lanes {
		mask := l.overlaps(b, first, min(lanes, r.to-first))
		hits[n] = hit{r.body, first, mask}
		n += int(one(mask != 0))
	}
	return n
}

// overlaps returns a bit for each of up to 32 bodies, set if it overlaps b. It does not branch on
// the comparisons, whose results no processor could guess.
func (l *level) overlaps(b *geom.Box, first, count uint32) (mask uint32) {
	c, p := l.coords, l.pitch
	for i := int(first+count) - 1; i >= int(first); i-- {
		mask = mask<<1 | one(c[i] <= b.Max.X)&one(c[i+p] <= b.Max.Y)&one(c[i+2*p] <= b.Max.Z)&
			one(c[i+3*p] >= b.Min.X)&one(c[i+4*p] >= b.Min.Y)&one(c[i+5*p] >= b.Min.Z)
	}
	return mask
}

func one(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}
