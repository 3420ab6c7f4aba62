package grid

import (
	"math"
	"math/bits"
	"sync/atomic"

	"example.com/throng/internal/buffer"
)

// A Pair is two bodies that overlap or touch.
type Pair struct{ A, B uint32 }

// Pairs returns each pair of bodies that overlap and whose filters meet, once, with A < B. The
// slice is valid until the next call of Pairs or PairsWith.
func (g *Grid) Pairs() []Pair {
	pairs, _ := g.PairsUpTo(math.MaxInt)
	return pairs
}

// PairsUpTo is [Grid.Pairs] in bounded time and memory, for input in which bodies may be piled up: n boxes on
// one spot make n²/2 pairs. If there are more than limit, it returns none and false.
func (g *Grid) PairsUpTo(limit int) (pairs []Pair, ok bool) {
	p := &g.pairing
	p.tasks, p.other = p.tasks[:0], g
	for i := range g.levels {
		l := &g.levels[i]
		if l.filters.meets(&l.filters) {
			p.planScan(l)
		}
		for j := range i {
			p.planProbes(l, &g.levels[j])
		}
	}
	return g.collect(limit)
}

// PairsWith returns each pair of a body of g, as A, and one of other, as B, that overlap and whose
// filters meet. It takes time by the smaller of the two, and does not change other. The slice is
// valid until g's next call of Pairs or PairsWith.
func (g *Grid) PairsWith(other *Grid) []Pair {
	if other == g {
		panic("grid: PairsWith was given its own grid; call Pairs")
	}
	p := &g.pairing
	p.tasks, p.other = p.tasks[:0], other
	for i := range g.levels {
		for j := range other.levels {
			p.planProbes(&g.levels[i], &other.levels[j])
		}
	}
	pairs, _ := g.collect(math.MaxInt)
	return pairs
}

// pairing is the state of a search for pairs. Tasks put their batches in one arena as they come,
// each behind a header, and these are then joined in task order. So the result does not depend on
// the workers, and nor does the memory that it needs.
type pairing struct {
	other  *Grid
	tasks  []task
	arena  []Pair // a header's A is the batch's length, and its B the place of the task's next header
	used   atomic.Int64
	result []Pair

	limit     int64
	found     atomic.Int64
	peakPairs int64 // that a search has found since the last build
}

func (p *pairing) overLimit() bool { return p.found.Load() > p.limit }

// A task tests some bodies of one level against their neighbours there, or against another level.
type task struct {
	bodies, target *level
	from, to       uint32
	part, parts    int  // which share of each body's rows, when bodies are few and large
	swapped        bool // the bodies are the B of their pairs
	found, offset  int
	head, tail     int64
}

const (
	scanTaskSize = 2048 // the most bodies in one task that scans a level against itself
	probeRows    = 8192 // rows of bins in one task that probes another level, which is about as much work
)

func (p *pairing) planScan(l *level) {
	size := min(max(l.count/16, 128), scanTaskSize)
	for i := range buffer.Pieces(l.count, size) {
		from, to := buffer.Piece(i, l.count, size)
		p.tasks = append(p.tasks, task{bodies: l, target: l, from: uint32(from), to: uint32(to)})
	}
}

func (p *pairing) planProbes(a, b *level) {
	if !a.filters.meets(&b.filters) || !a.bounds.Overlaps(b.bounds) {
		return
	}
	t := task{bodies: a, target: b}
	rows := probeCost(a, b)
	if back := probeCost(b, a); int64(back)*int64(b.count) < int64(rows)*int64(a.count) {
		t, rows = task{bodies: b, target: a, swapped: true}, back
	}
	size := max(1, probeRows/rows)
	t.parts = buffer.Pieces(rows, probeRows)
	for i := range buffer.Pieces(t.bodies.count, size) {
		from, to := buffer.Piece(i, t.bodies.count, size)
		t.from, t.to = uint32(from), uint32(to)
		for t.part = range t.parts {
			p.tasks = append(p.tasks, t)
		}
	}
}

// probeCost estimates from a few of them what it costs to look up one of bodies in target, in rows.
func probeCost(bodies, target *level) int {
	const setUp = 6 // the fixed cost of one look-up, in rows
	samples, cost := min(bodies.count, 8), 0
	for i := range samples {
		w := target.window(bodies.box(uint32(i * (bodies.count / samples))))
		share := float64(w.rows) * float64(w.hi[0]-w.lo[0]+1) / float64(target.mask+1)
		if w.whole {
			share = 1
		}
		cost += setUp + w.rows + int(share*float64(target.count)/lanes)
	}
	return cost / samples
}

func (g *Grid) collect(limit int) (pairs []Pair, ok bool) {
	p := &g.pairing
	p.limit = int64(limit)
	g.prepareWorkers()
	for i := range g.scratch {
		if s := &g.scratch[i]; s.hits == nil && len(p.tasks) > 0 {
			s.hits, s.runs, s.pairs = make([]hit, hitRoom), make([]run, 0, runBatch), make([]Pair, 0, hitRoom+overrun)
		}
	}
	for {
		p.used.Store(0)
		p.found.Store(0)
		g.fork(len(p.tasks), (*Grid).runTask)
		if p.overLimit() {
			return nil, false
		}
		used := int(p.used.Load())
		if used <= len(p.arena) {
			break
		}
		p.arena = make([]Pair, used+used/2+256)
		p.result = make([]Pair, len(p.arena))
	}
	p.peakPairs = max(p.peakPairs, p.found.Load())
	total := 0
	for i := range p.tasks {
		p.tasks[i].offset = total
		total += p.tasks[i].found
	}
	if total > 0 {
		g.fork(len(p.tasks), (*Grid).joinTask)
	}
	return p.result[:total:total], true
}

func (g *Grid) runTask(s *scratch, i int) {
	t := g.pairing.tasks[i] // a copy, so that workers don't write to each other's cache lines
	t.found = 0
	s.current, s.wide = t, false
	if t.bodies == t.target {
		g.scanTask(s)
	} else {
		g.probeTask(s)
	}
	g.flushRuns(s)
	g.flushPairs(s)
	g.pairing.tasks[i] = s.current
}

func (g *Grid) joinTask(_ *scratch, i int) {
	p := &g.pairing
	t := &p.tasks[i]
	for out, at := p.result[t.offset:][:t.found], t.head; len(out) > 0; {
		header := p.arena[at]
		out = out[copy(out, p.arena[at+1:][:header.A]):]
		at = int64(header.B)
	}
}

// report turns hits into pairs, and uses them up.
func (g *Grid) report(s *scratch, hits []hit) {
	for len(hits) > 0 {
		if len(s.pairs)+len(hits) > hitRoom {
			g.flushPairs(s)
		}
		n := len(s.pairs)
		s.pairs = s.pairs[:n+len(hits)]
		hits = s.current.target.takeLowestHits(s.pairs[n:], hits, s.current.bodies.tags)
	}
}

// takeLowestHits makes a pair of the lowest bit of each hit on l, and returns the hits that have more
// bits. Looping over each hit's bits instead would cost a mispredicted branch for most hits.
func (l *level) takeLowestHits(pairs []Pair, hits []hit, bodies []tag) []hit {
	offsets, _ := l.rows()
	start, keyMask, targets, left := l.start, l.mask, l.tags, 0
	pairs = pairs[:len(hits)]
	for i, h := range hits {
		body, lane, first := bodies[h.body], uint32(bits.TrailingZeros32(h.mask)), h.first
		if first == everyRow { // find the start of the lane's row, without a branch
			own := -bit(lane < lanes)
			first = start[(body.key+offsets[(lane/lanes-1)%4])&keyMask]&^own | (h.body+1)&own
		}
		pairs[i] = Pair{body.id, targets[first+lane%lanes].id}
		h.mask &= h.mask - 1
		hits[left] = h
		left += int(bit(h.mask != 0))
	}
	return hits[:left]
}

func (g *Grid) flushPairs(s *scratch) {
	p, t := &g.pairing, &s.current
	pairs := g.orientAndFilter(s.pairs[:confirm(s.pairs, t.bodies.boxes, t.target.boxes)], t.swapped)
	s.pairs = s.pairs[:0]
	if len(pairs) == 0 {
		return
	}
	p.found.Add(int64(len(pairs)))
	end := p.used.Add(int64(len(pairs) + 1))
	if end > int64(len(p.arena)) {
		return // collect will make room, and start again
	}
	at := end - int64(len(pairs)+1)
	p.arena[at] = Pair{A: uint32(len(pairs))}
	copy(p.arena[at+1:], pairs)
	if t.found == 0 {
		t.head = at
	} else {
		p.arena[t.tail].B = uint32(at)
	}
	t.tail, t.found = at, t.found+len(pairs)
}

// orientAndFilter puts each pair the right way round, and drops those whose filters don't meet.
func (g *Grid) orientAndFilter(pairs []Pair, swapped bool) []Pair {
	other := g.pairing.other
	if other == g {
		for i, p := range pairs {
			swap := (p.A ^ p.B) & uint32((int64(p.B)-int64(p.A))>>32) // zero unless B < A
			pairs[i] = Pair{p.A ^ swap, p.B ^ swap}
		}
	} else if swapped {
		for i, p := range pairs {
			pairs[i] = Pair{p.B, p.A}
		}
	}
	if g.groups.uniform && other.groups.uniform {
		return pairs // the plan has already compared the filters
	}
	n := 0
	for _, p := range pairs {
		pairs[n] = p
		n += int(bit(g.filter(p.A).meets(other.filter(p.B))))
	}
	return pairs[:n]
}
