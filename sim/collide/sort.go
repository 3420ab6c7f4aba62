package collide

import (
	"cmp"
	"math/bits"
	"slices"
	"sync/atomic"

	"example.com/throng/internal/buffer"
)

const (
	maxBuckets    = 256
	dealtTogether = 4 * edgeBlock // each task pays an atomic addition for every bucket
)

// sorter orders the edges by body, then by collider, then by the other collider. It first deals them
// into buckets, each a range of body indexes, in whatever order the workers get there.
type sorter struct {
	buckets int
	shift   int // from a body's index to its bucket
	starts  [maxBuckets + 1]uint32
	next    [maxBuckets]atomic.Uint32
	dealt   []edge
	places  []uint32 // by link: where its edge ended up
	tallies [maxBuckets]tally
}

func (p *pass) dealEdges() {
	n, limit := len(p.edges), p.scope.IndexLimit()
	p.shift = max(0, bits.Len(uint(limit-1))-min(bits.Len(uint(n/256)), 8))
	p.buckets = (limit-1)>>p.shift + 1
	p.dealt, p.places = buffer.Scratch(p.dealt, n), buffer.Scratch(p.places, n)
	for i := range p.buckets {
		p.next[i].Store(0)
	}
	p.fork(buffer.Pieces(n, dealtTogether), (*pass).countBlock)
	for i := range p.buckets {
		p.starts[i+1] = p.starts[i] + p.next[i].Swap(p.starts[i])
	}
	p.fork(buffer.Pieces(n, dealtTogether), (*pass).dealBlock)
}

// claim adds a block's edges to each bucket's counter, and returns what the counters held before.
func (p *pass) claim(block int) (edges []edge, at [maxBuckets]uint32) {
	from, to := buffer.Piece(block, len(p.edges), dealtTogether)
	edges = p.edges[from:to]
	for i := range edges {
		at[uint8(edges[i].body.Index()>>p.shift)]++
	}
	for bucket, count := range at[:p.buckets] {
		if count > 0 {
			at[bucket] = p.next[bucket].Add(count) - count
		}
	}
	return edges, at
}

func (p *pass) countBlock(_, block int) { p.claim(block) }

func (p *pass) dealBlock(_, block int) {
	edges, at := p.claim(block)
	for i := range edges {
		next := &at[uint8(edges[i].body.Index()>>p.shift)]
		p.dealt[*next] = edges[i]
		*next++
	}
}

// sortBucket puts a bucket's edges back into p.edges in order.
func (p *pass) sortBucket(bucket int) {
	const slots = 1024
	from, to := p.starts[bucket], p.starts[bucket+1]
	dealt, sorted := p.dealt[from:to], p.edges[from:to]
	width := min(p.shift, bits.Len(uint(2*len(dealt))), 10)
	shift, mask := p.shift-width, uint32(1)<<width-1
	var ends [slots]uint32
	for i := range dealt {
		ends[dealt[i].body.Index()>>shift&mask%slots]++
	}
	var at uint32
	for slot, count := range ends[:mask+1] {
		ends[slot], at = at, at+count
	}
	for i := range dealt {
		next := &ends[dealt[i].body.Index()>>shift&mask%slots]
		sorted[*next] = dealt[i]
		*next++
	}
	at = 0
	for _, end := range ends[:mask+1] {
		if end-at > 1 {
			slices.SortFunc(sorted[at:end], compareEdges)
		}
		at = end
	}
}

func compareEdges(a, b edge) int {
	if a.body != b.body {
		return cmp.Compare(a.body.Index(), b.body.Index())
	}
	if a.self != b.self {
		return cmp.Compare(a.self.Index(), b.self.Index())
	}
	return cmp.Compare(a.other, b.other)
}
