package grid

import (
	"math/bits"

	"example.com/throng/internal/buffer"
	"example.com/throng/sim/geom"
)

// sorter is a counting sort in two steps, each of which works within the cache. First each block
// of bodies is ordered by bucket, a range of keys. Then each bucket collects its part of each block.
type sorter struct {
	survey
	level     *level
	members   subset
	blockSize int
	buckets   int // not counting the last, which holds the bodies that do not fit
	shift     int // from a key to its bucket
	records   []record
	offsets   []uint32   // by block, then bucket: its first record
	bounds    []geom.Box // by block
	order     []uint32   // by member: its key; later by sorted body: its record
	boxes     []geom.Box // by member, when those are not all the bodies
	misfits   []uint32
}

type record struct {
	box geom.Box
	tag
}

func (s *sorter) offsetsOf(block int) []uint32 {
	return s.offsets[block*(s.buckets+2):][:s.buckets+2]
}

// part returns the records that a block has for a bucket.
func (s *sorter) part(block, bucket int) []record {
	offsets := s.offsetsOf(block)
	return s.records[offsets[bucket]:offsets[bucket+1]]
}

// before returns how many bodies are in the buckets before the given one.
func (s *sorter) before(bucket int) (n int) {
	for block := range s.bounds {
		n += int(s.offsetsOf(block)[bucket]) - block*s.blockSize
	}
	return n
}

// addLevel sorts some of a group's members into a new level, and returns those that did not fit.
func (g *Grid) addLevel(group int, members subset) subset {
	s := &g.sorter
	if len(g.levels) == cap(g.levels) {
		g.levels = append(g.levels, level{})
	} else {
		g.levels = g.levels[:len(g.levels)+1]
	}
	l := &g.levels[len(g.levels)-1]
	l.crowd, s.level, s.members = g.groups.crowds[group], l, members
	if g.deal(s.choose(g.boxes, members)); l.count == 0 {
		g.deal(oneBin()) // which every sound body fits
	}
	l.reserve()
	s.order = s.order[:l.count]
	g.fork(s.buckets+1, (*Grid).sortBucket)
	if l.count == 0 {
		g.levels = g.levels[:len(g.levels)-1]
	}
	g.count += l.count
	g.bounds = g.bounds.Union(l.bounds)
	return subset{s.misfits, len(s.misfits)}
}

func (g *Grid) deal(plan layout) {
	s, l, n := &g.sorter, g.sorter.level, g.sorter.members.count
	l.layout = plan
	s.blockSize = min(max(n/32, 2048), 8192)
	s.buckets = min(1<<bits.Len(uint(n/4096)), 512, int(l.mask+1))
	s.shift = bits.Len32(l.mask) - bits.Len(uint(s.buckets-1))
	blocks := buffer.Pieces(n, s.blockSize)
	s.records, s.bounds = buffer.Scratch(s.records, n), buffer.Scratch(s.bounds, blocks)
	s.offsets = buffer.Scratch(s.offsets, blocks*(s.buckets+2))
	s.order = buffer.Scratch(s.order, n)
	if s.members.ids != nil {
		s.boxes = buffer.Scratch(s.boxes, n)
	}
	g.fork(blocks, (*Grid).dealBlock)
	l.count, l.bounds = s.before(s.buckets), nowhere()
	for _, b := range s.bounds {
		l.bounds = l.bounds.Union(b)
	}
}

func (g *Grid) dealBlock(_ *scratch, block int) {
	s := &g.sorter
	from, to := buffer.Piece(block, s.members.count, s.blockSize)
	boxes, keys := g.boxes[from:to], s.order[from:to]
	if s.members.ids != nil {
		boxes = s.boxes[from:to]
		for i, id := range s.members.ids[from:to] {
			boxes[i] = g.boxes[id]
		}
	}
	s.bounds[block] = findKeys(&s.level.layout, boxes, keys, s.records[from:])

	var next [1024]uint32
	shift := s.shift & 31
	for _, key := range keys {
		next[key>>shift&1023]++
	}
	offsets := s.offsetsOf(block)
	countsToStarts(next[:len(offsets)], uint32(from))
	copy(offsets, next[:])
	scatter(s.records, boxes, keys, &next, shift, uint32(from))
	if s.members.ids != nil {
		for i := from; i < to; i++ {
			s.records[i].id = s.members.ids[s.records[i].id]
		}
	}
}

// The inner loops of the sort are kept out of line, where they have the registers to themselves.
//
//go:noinline
func scatter(records []record, boxes []geom.Box, keys []uint32, next *[1024]uint32, shift int, first uint32) {
	boxes = boxes[:len(keys)]
	for i, key := range keys {
		at := &next[key>>(shift&31)&1023]
		r := &records[*at]
		*at++
		r.box.Min, r.box.Max = boxes[i].Min, boxes[i].Max
		r.id, r.key = first+uint32(i), key
	}
}

func countsToStarts(counts []uint32, at uint32) {
	for i, count := range counts {
		counts[i] = at
		at += count
	}
}

func (l *level) reserve() {
	// A vector may read past the last body. An odd number of cache lines keeps the columns from
	// competing for one set of the cache.
	l.pitch = (buffer.Pieces(l.count+lanes, 8) | 1) * 8
	l.extents, l.tags = buffer.Scratch(l.extents, 3*l.pitch), buffer.Scratch(l.tags, l.count)
	l.start = buffer.Scratch(l.start, int(l.mask)+4)
	for i := l.mask + 1; int(i) < len(l.start); i++ {
		l.start[i] = uint32(l.count)
	}
}

func (g *Grid) sortBucket(_ *scratch, bucket int) {
	s, l := &g.sorter, g.sorter.level
	if bucket == s.buckets {
		g.collectMisfits()
		return
	}
	from, to := s.before(bucket), s.before(bucket+1)
	start := l.start[bucket<<s.shift:][:1<<s.shift]
	clear(start)
	for block := range s.bounds {
		if block+1 < len(s.bounds) {
			prefetch(s.part(block+1, bucket))
		}
		countKeys(start, s.part(block, bucket))
	}
	countsToEnds(start, uint32(from))
	// Filling each bin from its end leaves start as it should be, and going backwards keeps ids rising.
	for block := len(s.bounds) - 1; block >= 0; block-- {
		rank(s.order, start, s.part(block, bucket), s.offsetsOf(block)[bucket])
	}
	fillColumns(l, s.records, s.order[from:to], from)
}

//go:noinline
func countKeys(counts []uint32, records []record) {
	mask := uint32(len(counts) - 1)
	for i := range records {
		counts[records[i].key&mask]++
	}
}

func countsToEndsGo(counts []uint32, at uint32) {
	for i, count := range counts {
		at += count
		counts[i] = at
	}
}

//go:noinline
func rank(order, ends []uint32, records []record, first uint32) {
	mask := uint32(len(ends) - 1)
	for i := len(records) - 1; i >= 0; i-- {
		end := &ends[records[i].key&mask]
		*end--
		order[*end] = first + uint32(i)
	}
}

// fillColumnsGo copies records, in the given order, to the level's bodies from the given one on.
func fillColumnsGo(l *level, records []record, order []uint32, from int) {
	n := len(order)
	x, y, z := l.extents[from:][:n], l.extents[from+l.pitch:][:n], l.extents[from+2*l.pitch:][:n]
	tags := l.tags[from:][:n]
	for i, at := range order {
		r := &records[at]
		x[i], y[i], z[i] = extentsOf(&r.box)
		tags[i] = r.tag
	}
}

func (g *Grid) collectMisfits() {
	s := &g.sorter
	s.misfits = buffer.Scratch(s.misfits, s.members.count-s.level.count)[:0]
	for block := range s.bounds {
		for _, r := range s.part(block, s.buckets) {
			if sound(&r.box) {
				s.misfits = append(s.misfits, r.id)
			} else {
				g.rejected = append(g.rejected, r.id)
			}
		}
	}
}
