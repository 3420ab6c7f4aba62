package grid

import (
	"math/bits"

	"example.com/throng/internal/buffer"
	"example.com/throng/sim/geom"
)

const (
	// A block's keys and quantized boxes wait on its task's stack, at 12 bytes each.
	blockBits    = 12
	largestBlock = 1 << blockBits
	// bucketBits is the most bits of a key that lie within a bucket, so that they fit a record.
	bucketBits = 32 - blockBits
)

// sorter is a counting sort in two steps, each of which works within the cache. First each block
// of bodies is ordered by bucket, a range of keys. Then each bucket collects its part of each block.
type sorter struct {
	layoutChooser
	level     *level
	members   subset
	blockSize int
	buckets   int // not counting the last, which holds the bodies that do not fit
	shift     int // from a key to its bucket
	records   []record
	offsets   []uint32   // by block, then bucket: its first record
	bounds    []geom.Box // by block
	misfits   []uint32
	retried   []uint32 // the last level's misfits, which may be this one's members
}

// A record is a body on its way from a block to a bucket. It is three words, with no padding.
type record struct {
	low, high uint32 // the halves of its quantized box
	place     uint32 // the low bits of its key, above its place in the block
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
	l.filters, l.boxes, s.level, s.members = g.groups.summaries[group], g.boxes, l, members
	g.distribute(s.choose(g.boxes, members))
	if l.count == 0 {
		g.distribute(oneBin()) // which every valid body fits
	}
	l.reserve()
	s.misfits, s.retried = s.retried, s.misfits
	g.fork(s.buckets+1, (*Grid).sortBucket)
	if l.count == 0 {
		l.boxes, g.levels = nil, g.levels[:len(g.levels)-1]
	}
	g.count += l.count
	g.bounds = g.bounds.Union(l.bounds)
	return subset{s.misfits, len(s.misfits)}
}

func (g *Grid) distribute(plan layout) {
	s, l, n := &g.sorter, g.sorter.level, g.sorter.members.count
	l.layout = plan
	s.blockSize = min(max(n/32, 2048), largestBlock)
	// Buckets grow with n, or a block's part of each would be too short to read at speed.
	s.buckets = min(1<<bits.Len(uint(min(n/4096, 64+n/16384))), 512, int(l.mask+1))
	s.buckets = max(s.buckets, int(l.mask+1)>>bucketBits)
	s.shift = bits.Len32(l.mask) - bits.Len(uint(s.buckets-1))
	blocks := buffer.Pieces(n, s.blockSize)
	s.records, s.bounds = buffer.Scratch(s.records, n), buffer.Scratch(s.bounds, blocks)
	s.offsets = buffer.Scratch(s.offsets, blocks*(s.buckets+2))
	g.fork(blocks, (*Grid).distributeBlock)
	l.count, l.bounds = s.before(s.buckets), emptyBox()
	for _, b := range s.bounds {
		l.bounds = l.bounds.Union(b)
	}
}

func (g *Grid) distributeBlock(_ *scratch, block int) {
	s := &g.sorter
	from, to := buffer.Piece(block, s.members.count, s.blockSize)
	var keyRoom [largestBlock]uint32
	var coarseRoom [largestBlock]quantized
	keys, coarse := keyRoom[:to-from], coarseRoom[:to-from]
	if s.members.ids == nil {
		s.bounds[block] = findKeys(&s.level.layout, g.boxes[from:to], keys, coarse, s.records[from:])
	} else {
		s.bounds[block] = g.findKeysOf(s.members.ids[from:to], keys, coarse, s.records[from:])
	}

	var next [1024]uint32
	shift := s.shift & 31
	for _, key := range keys {
		next[key>>shift&1023]++
	}
	offsets := s.offsetsOf(block)
	countsToStartsGo(next[:len(offsets)], uint32(from))
	copy(offsets, next[:])
	scatter(s.records, coarse, keys, &next, shift)
}

// findKeysOf is findKeys for some of the boxes, which it gathers a few at a time.
func (g *Grid) findKeysOf(ids, keys []uint32, coarse []quantized, records []record) geom.Box {
	var boxes [128]geom.Box
	bounds := emptyBox()
	for at := 0; at < len(ids); at += len(boxes) {
		some := ids[at:min(at+len(boxes), len(ids))]
		for i, id := range some {
			boxes[i] = g.boxes[id]
		}
		bounds = bounds.Union(findKeys(&g.sorter.level.layout, boxes[:len(some)], keys[at:], coarse[at:], records[at:]))
	}
	return bounds
}

// scatterGo is kept out of line, like the sort's other inner loops, so that it has the registers to
// itself.
//
//go:noinline
func scatterGo(records []record, coarse []quantized, keys []uint32, next *[1024]uint32, shift int) {
	coarse = coarse[:len(keys)]
	for i, key := range keys {
		at := &next[key>>(shift&31)&1023]
		r := &records[*at]
		*at++
		r.low, r.high, r.place = uint32(coarse[i]), uint32(coarse[i]>>32), key<<blockBits|uint32(i)
	}
}

func countsToStartsGo(counts []uint32, at uint32) {
	for i, count := range counts {
		counts[i] = at
		at += count
	}
}

func (l *level) reserve() {
	l.coarse, l.tags = buffer.Scratch(l.coarse, l.count+overrun), buffer.Scratch(l.tags, l.count+overrun)[:l.count]
	l.start = buffer.Scratch(l.start, int(l.mask)+4)
	l.start[0] = 0
	for i := l.mask + 2; int(i) < len(l.start); i++ {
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
	// Each bin's entry runs from its start to its end as it is filled, and is then the start of the next.
	next := l.start[bucket<<s.shift+1:][:1<<s.shift]
	clear(next)
	for block := range s.bounds {
		if block+2 < len(s.bounds) {
			prefetch(s.part(block+2, bucket))
		}
		countKeys(next, s.part(block, bucket))
	}
	countsToStarts(next, uint32(from))
	// Clearing brings the lines into the cache in order, which is far quicker than as they are hit.
	clear(l.coarse[from:to])
	clear(l.tags[from:to])
	for block := range s.bounds {
		fillBins(l, next, s.part(block, bucket), tag{uint32(block * s.blockSize), uint32(bucket << s.shift)})
	}
	if ids := s.members.ids; ids != nil {
		for i := from; i < to; i++ {
			l.tags[i].id = ids[l.tags[i].id]
		}
	}
}

//go:noinline
func countKeys(counts []uint32, records []record) {
	mask := uint32(len(counts) - 1)
	for i := range records {
		counts[records[i].place>>blockBits&mask]++
	}
}

// fillBinsGo puts records in their bins. first has the first member of their block, and the first key of their bucket.
//
//go:noinline
func fillBinsGo(l *level, next []uint32, records []record, first tag) {
	mask, coarse, tags := uint32(len(next)-1), l.coarse, l.tags
	for i := range records {
		r := &records[i]
		bin := r.place >> blockBits & mask
		at := next[bin]
		next[bin], coarse[at] = at+1, quantized(r.low)|quantized(r.high)<<32
		tags[at] = tag{first.id + r.place%largestBlock, first.key + bin}
	}
}

func (g *Grid) collectMisfits() {
	s := &g.sorter
	s.misfits = buffer.Scratch(s.misfits, s.members.count-s.level.count)[:0]
	for block := range s.bounds {
		for _, r := range s.part(block, s.buckets) {
			id := s.members.at(block*s.blockSize + int(r.place%largestBlock))
			if isValid(&g.boxes[id]) {
				s.misfits = append(s.misfits, id)
			} else {
				g.rejected = append(g.rejected, id)
			}
		}
	}
}
