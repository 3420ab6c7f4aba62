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
	runBatch   = 64
	longestRun = 64
	// A scan goes on to the end of a body, whose runs are each of at most longestRun.
	hitRoom = max(hitBatch+scanRows*longestRun/lanes, runBatch*longestRun/lanes) + 1
)

// scanGo tests each body from the given one on against those after it in its own and the
// neighbouring bins, short of wrapping round the table. It stops at to, when it has a batch of
// hits, or at a body that has a run longer than longestRun, and returns that place.
func scanGo(l *level, from, to uint32, hits []hit) (next uint32, n int) {
	offsets, rows := l.rows()
	var list shortlist
	for i := from; i < to; i++ {
		if n >= hitBatch {
			return i, n
		}
		limits, key, before, listed := limitsOf(l.extents[i:], l.pitch), l.tags[i].key, n, uint32(0)
		first, end := i+1, l.start[key+2]
		for row := 0; ; row++ {
			count := end - first
			if count > lanes {
				if count > longestRun {
					return i, before
				}
				n, count = l.test(&limits, run{i, first + lanes, end}, hits, n), lanes
			}
			list.add(listed, first, row)
			if listed += count; row == rows {
				break
			}
			k := (key + offsets[row%4]) & l.mask
			first, end = l.start[k], l.start[k+3]
		}
		mask := l.overlaps(&limits, list[:listed])
		hits[n] = hit{i, everyRow, mask}
		n += int(one(mask != 0))
	}
	return to, n
}

// A shortlist gathers the first vector of each of a body's rows, so that one loop tests them all. A
// loop for each would end at a moment that no processor could guess. An entry is a body above the
// number of its bit.
type shortlist [scanRows * lanes]uint64

// add writes a whole vector, of which the next call overwrites what was not needed.
func (s *shortlist) add(at, first uint32, row int) {
	const next = 1<<8 + 1
	v, entry := (*[lanes]uint64)(s[at:]), uint64(first)<<8|uint64(row*lanes)
	v[0], v[1], v[2], v[3] = entry, entry+next, entry+2*next, entry+3*next
}

// overlaps returns the bits of the listed bodies that are within the limits. It does not branch on
// the comparisons, whose results could not be guessed either.
func (l *level) overlaps(most *limits, list []uint64) (mask uint32) {
	x := l.extents[:l.pitch]
	y, z := l.extents[l.pitch:][:len(x)], l.extents[2*l.pitch:][:len(x)]
	mostX, mostY, mostZ := most.x, most.y, most.z
	for _, entry := range list {
		i := entry >> 8
		mask |= (x[i].within(mostX) & y[i].within(mostY) & z[i].within(mostZ)) << (entry & 31)
	}
	return mask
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
	var list shortlist
	for first := r.from; first < r.to; first += lanes {
		list.add(0, first, 0)
		mask := l.overlaps(most, list[:min(lanes, r.to-first)])
		hits[n] = hit{r.body, first, mask}
		n += int(one(mask != 0))
	}
	return n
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
