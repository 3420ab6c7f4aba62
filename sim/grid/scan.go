package grid

// A run asks for one body to be tested against a stretch of a level's bodies.
type run struct{ body, from, to uint32 }

// A hit says which of the bodies from first on overlap the given one: a bit for each lane.
type hit struct{ body, first, mask uint32 }

// everyRow, as a hit's first, says that its mask covers the first vector of each of the body's rows
// in turn. Writing one hit a body, not five, keeps the rows from waiting for each other.
const everyRow = ^uint32(0)

const scanRows = 5 // a body's own, and four neighbours

const (
	hitBatch   = 1024 // a scan pauses when it has this many hits
	runBatch   = 256
	longestRun = 64
	// A scan goes on to the end of a body, whose runs are each of at most longestRun.
	hitRoom = max(hitBatch+scanRows*longestRun/lanes, runBatch*longestRun/lanes) + 1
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
		limits, key, before := limitsOf(l.extents[i:], l.pitch), l.tags[i].key, n
		first, end, mask := i+1, l.start[key+2], uint32(0)
		for row := 0; ; row++ {
			if end-first > longestRun {
				return i, before
			}
			if end-first > lanes {
				n = l.test(&limits, run{i, first + lanes, end}, hits, n)
			}
			if first < end {
				mask |= l.overlaps(&limits, first, end) << (lanes * row & 31)
			}
			if row == rows {
				break
			}
			k := (key + offsets[row]) & l.mask
			first, end = l.start[k], l.start[k+3]
		}
		hits[n] = hit{i, everyRow, mask}
		n += int(one(mask != 0))
	}
	return to, n
}

// probeGo tests bodies, in three columns pitch apart, against runs of a level. hits must have room
// for one a vector and one more. It returns their number.
func probeGo(bodies []extent, pitch int, l *level, runs []run, hits []hit) (n int) {
	for _, r := range runs {
		limits := limitsOf(bodies[r.body:], pitch)
		n = l.test(&limits, r, hits, n)
	}
	return n
}

// limits hold the most that each number of a body's extents may be, if it is to overlap some box.
type limits struct{ x, y, z extent }

func limitsOf(body []extent, pitch int) limits {
	x, y, z := body[0], body[pitch], body[2*pitch]
	return limits{extent{-x.negMax, -x.min}, extent{-y.negMax, -y.min}, extent{-z.negMax, -z.min}}
}

// test adds a run's hits to the n that there are, and returns the new count.
func (l *level) test(most *limits, r run, hits []hit, n int) int {
	for first := r.from; first < r.to; first += lanes {
		mask := l.overlaps(most, first, r.to)
		hits[n] = hit{r.body, first, mask}
		n += int(one(mask != 0))
	}
	return n
}

// overlaps returns a bit for each body of the vector from first on, short of end. It does not branch
// on the comparisons, whose results no processor could guess.
func (l *level) overlaps(most *limits, first, end uint32) (mask uint32) {
	x := l.extents[first:min(first+lanes, end)]
	y, z := l.extents[int(first)+l.pitch:][:len(x)], l.extents[int(first)+2*l.pitch:][:len(x)]
	for i := len(x) - 1; i >= 0; i-- {
		mask = mask<<1 | x[i].within(most.x)&y[i].within(most.y)&z[i].within(most.z)
	}
	return mask
}

func (e extent) within(most extent) uint32 {
	return one(e.min <= most.min) & one(e.negMax <= most.negMax)
}

func one(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}
