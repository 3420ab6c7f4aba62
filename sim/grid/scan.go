package grid

import "example.com/throng/sim/geom"

// A run asks for one body to be tested against a stretch of a level's bodies.
type run struct {
	limit          quantized // the body's, in that level's steps
	body, from, to uint32
}

// A hit says which of the bodies from first on may overlap the given one: a bit for each lane.
type hit struct{ body, first, mask uint32 }

// everyRow, as a hit's first, says that its mask covers the first vector of each of the body's rows
// in turn. Writing one hit a body, not five, keeps the rows from waiting for each other.
const everyRow = ^uint32(0)

const scanRows = 5 // a body's own, and four neighbours

const (
	hitBatch = 1024 // a scan pauses when it has this many hits
	runBatch = 64   // runs that are collected before they are tested together
	maxRun   = 64   // bodies; a longer run is cut up, which bounds the hits that one can make
	// A scan goes on to the end of a body, whose runs are each of at most maxRun.
	hitRoom = max(hitBatch+scanRows*maxRun/lanes, runBatch*maxRun/lanes) + 1
	// overrun is how many entries past the end of a run a kernel may read, or write past the last pair.
	overrun = 8
)

// scanGo tests each body from the given one on against those after it in its own and the
// neighbouring bins, short of wrapping round the table. It stops at to, when it has a batch of
// hits, or at a body that has a run longer than maxRun, and returns that place.
func scanGo(l *level, offsets *[4]int32, rows int, from, to uint32, hits []hit) (next uint32, n int) {
	var batch scanBatch
	for next = from; next < to; {
		whole := min(to-next, uint32(len(batch.masks)))
		count := batch.ownRow(l, next, whole)
		for row, offset := range offsets[:rows] {
			count = batch.row(l, l.tags[next:][:count], int(offset), (row+1)*lanes)
		}
		for i, mask := range batch.masks[:count] {
			if n >= hitBatch {
				return next, n
			}
			if mask&hasTail != 0 {
				n = l.testTails(offsets[:rows], next, batch.limits[i], hits, n)
				mask &^= hasTail
			}
			hits[n] = hit{next, everyRow, mask}
			n += int(bit(mask != 0))
			next++
		}
		if count < whole {
			break
		}
	}
	return next, n
}

// A scanBatch tests the first vector of one row for many bodies, in a loop so short that all it needs
// stays in registers. It tests whole vectors, since a loop to the end of each run would end on a
// mispredicted branch.
type scanBatch struct {
	limits [64]quantized
	masks  [64]uint32
}

// hasTail, in a mask, says that one of the body's runs is longer than a vector.
const hasTail = 1 << 31

// ownRow starts a batch, and returns how many of its bodies come before one with too long a run.
//
//go:noinline
func (b *scanBatch) ownRow(l *level, from, count uint32) uint32 {
	coarse, start := l.coarse, l.start
	for i, tag := range l.tags[from:][:count] {
		first := from + uint32(i) + 1
		limit, length, v := coarse[first-1].limit(), start[tag.key+2]-first, vectorAt(coarse, first)
		b.limits[i%len(b.limits)], b.masks[i%len(b.masks)] = limit, 0
		if (length > lanes || v[0].within(limit) || v[1].within(limit) || v[2].within(limit) || v[3].within(limit)) && !b.note(i, v, length, 0) {
			return uint32(i)
		}
	}
	return count
}

// row is ownRow for one of the other rows, whose bits start at shift.
//
//go:noinline
func (b *scanBatch) row(l *level, tags []tag, offset, shift int) uint32 {
	coarse, start := l.coarse, l.start
	for i, limit := range b.limits[:len(tags)] {
		bin := int(tags[i].key) + offset
		end, first := start[bin+3], start[bin]
		v := vectorAt(coarse, first)
		if (end-first > lanes || v[0].within(limit) || v[1].within(limit) || v[2].within(limit) || v[3].within(limit)) && !b.note(i, v, end-first, shift) {
			return uint32(i)
		}
	}
	return uint32(len(tags))
}

// note adds a run's first vector to a body's mask, and reports whether the run is short enough to scan.
//
//go:noinline
func (b *scanBatch) note(i int, v *vector, length uint32, shift int) bool {
	b.masks[i] |= v.test(b.limits[i], length)<<(shift&31) | bit(length > lanes)*hasTail
	return length <= maxRun
}

// testTails is test for all of a body's runs, less the first vector of each.
func (l *level) testTails(offsets []int32, body uint32, limit quantized, hits []hit, n int) int {
	key := int(l.tags[body].key)
	n = l.test(run{limit, body, body + 1 + lanes, l.start[key+2]}, hits, n)
	for _, offset := range offsets {
		n = l.test(run{limit, body, l.start[key+int(offset)] + lanes, l.start[key+int(offset)+3]}, hits, n)
	}
	return n
}

type vector [lanes]quantized

func vectorAt(coarse []quantized, first uint32) *vector {
	return (*vector)(coarse[first : int(first)+lanes : int(first)+lanes])
}

// test returns a bit for each of the first count bodies that is within the limit.
func (v *vector) test(limit quantized, count uint32) uint32 {
	mask := bit(v[0].within(limit)) | bit(v[1].within(limit))<<1 | bit(v[2].within(limit))<<2 | bit(v[3].within(limit))<<3
	return mask & (1<<min(count, lanes) - 1)
}

// probeGo tests runs of a level. hits must have room for one a vector and one more. It returns their number.
func probeGo(l *level, runs []run, hits []hit) (n int) {
	for _, r := range runs {
		n = l.test(r, hits, n)
	}
	return n
}

// test adds a run's hits to the n that there are, and returns the new count.
func (l *level) test(r run, hits []hit, n int) int {
	for first := r.from; first < r.to; first += lanes {
		mask := vectorAt(l.coarse, first).test(r.limit, r.to-first)
		hits[n] = hit{r.body, first, mask}
		n += int(bit(mask != 0))
	}
	return n
}

// pairAllGo pairs the body of each run with all that is in it, and returns how many pairs that makes.
func pairAllGo(pairs []Pair, runs []run, bodies, targets []tag) (n int) {
	for _, r := range runs {
		for _, other := range targets[r.from:r.to] {
			pairs[n] = Pair{bodies[r.body].id, other.id}
			n++
		}
	}
	return n
}

// confirmGo keeps the pairs of a box of as and one of bs that overlap, and returns their number.
func confirmGo(pairs []Pair, as, bs []geom.Box) (n int) {
	for _, p := range pairs {
		pairs[n] = p
		n += int(overlap(&as[p.A], &bs[p.B]))
	}
	return n
}

// overlap returns 1 or 0. It does not branch, so the next boxes can be fetched while these are awaited.
func overlap(a, b *geom.Box) uint32 {
	return bit(a.Min.X <= b.Max.X) & bit(a.Min.Y <= b.Max.Y) & bit(a.Min.Z <= b.Max.Z) &
		bit(b.Min.X <= a.Max.X) & bit(b.Min.Y <= a.Max.Y) & bit(b.Min.Z <= a.Max.Z)
}

// bit returns 1 or 0, and compiles to no branch.
func bit(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}
