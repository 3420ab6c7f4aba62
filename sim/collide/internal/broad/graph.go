package broad

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
	"example.com/throng/sim/collide/internal/model"
	"example.com/throng/sim/collide/internal/task"
	"example.com/throng/sim/grid"
)

const (
	maxBuckets      = 256  // so that a bucket's number fits a byte
	bucketEdges     = 2048 // the fewest edges in the average bucket; with fewer, the buckets cost more than their edges
	distributeBlock = 2048 // pairs in one task; their edges fit the second-level cache
	nodeBlock       = 512  // nodes in one task
	wordBits        = 64
)

// A Sorter turns pairs into a graph, by a counting sort in two steps that each work within the
// cache. First each block of pairs orders its edges by bucket, a range of keys. Then each
// bucket collects its part of each block.
type Sorter struct {
	graph model.Graph
	loop  *task.Loop[Sorter]
	pairs []Pair
	keys  keys

	shift   int // from a key to its bucket
	buckets []bucket
	edges   []edge
	offsets []uint32 // by block, then bucket: its first place in edges
	present []uint64 // a bit for each key that has a node
	table   []uint32 // by key: its number of edges, and later its node
}

type edge struct {
	entity      arche.Entity
	self, other uint32 // keys
}

// A bucket holds its numbers of nodes and edges, and later where they start.
type bucket struct{ nodes, edges uint32 }

// NewSorter returns a sorter that has an empty graph.
func NewSorter(runner grid.Runner) *Sorter {
	s := new(Sorter)
	s.loop = task.NewLoop(runner, s)
	return s
}

// Node returns an entity's node in the latest graph, if it has one.
func (s *Sorter) Node(e arche.Entity) (node uint32, ok bool) {
	i := int(s.keys.of(e.Index()))
	if i >= len(s.table) || s.present[i/wordBits]>>(i%wordBits)&1 == 0 {
		return 0, false
	}
	return s.table[i], true
}

// Sort returns the graph of some pairs, whose entities' indexes are all below limit. It is valid
// until the next call.
func (s *Sorter) Sort(pairs []Pair, limit int) model.Graph {
	g := &s.graph
	s.loop.Run(len(s.present), 1024, (*Sorter).clearWords)
	s.keys.update(g, pairs, limit)
	if len(pairs) == 0 {
		g.Entities, g.Order, g.Neighbours = g.Entities[:0], g.Order[:0], g.Neighbours[:0]
		return *g
	}
	s.plan(pairs, max(limit, len(s.keys.table)))
	s.loop.Run(len(pairs), distributeBlock, (*Sorter).distribute)
	s.loop.Run(len(s.buckets), 1, (*Sorter).count)
	var total bucket
	for i, b := range s.buckets {
		s.buckets[i], total = total, bucket{total.nodes + b.nodes, total.edges + b.edges}
	}
	g.Entities, g.First = buffer.Scratch(g.Entities, int(total.nodes)), buffer.Scratch(g.First, int(total.nodes)+1)
	g.Neighbours = buffer.Scratch(g.Neighbours, int(total.edges))
	g.First[total.nodes] = total.edges
	s.loop.Run(len(s.buckets), 1, (*Sorter).collect)
	s.loop.Run(len(g.Entities), nodeBlock, (*Sorter).order)
	s.listInOrder(limit)
	g.Local = len(s.keys.table) > 0
	return *g
}

func (s *Sorter) listInOrder(limit int) {
	order := buffer.Scratch(s.graph.Order, len(s.graph.Entities)+1)
	s.graph.Order = order[:len(order)-1]
	if len(s.keys.table) == 0 {
		for node := range order {
			order[node] = uint32(node)
		}
		return
	}
	n := 0
	for index := range uint32(limit) {
		key := s.keys.of(index)
		order[n] = s.table[key]
		n += int(s.present[key/wordBits] >> (key % wordBits) & 1)
	}
}

func (s *Sorter) plan(pairs []Pair, limit int) {
	words := max(len(s.present), buffer.Pieces(limit, wordBits))
	s.present, s.table = buffer.Resized(s.present, words), buffer.Resized(s.table, words*wordBits)
	wanted := min(maxBuckets, 1+2*len(pairs)/bucketEdges)
	s.shift = bits.Len(uint(max(wordBits, buffer.Pieces(limit, wanted)) - 1))
	s.buckets = buffer.Scratch(s.buckets, (limit-1)>>s.shift+1)
	s.pairs, s.edges = pairs, buffer.Scratch(s.edges, 2*len(pairs))
	s.offsets = buffer.Scratch(s.offsets, buffer.Pieces(len(pairs), distributeBlock)*(len(s.buckets)+1))
}

func (s *Sorter) clearWords(words task.Block) {
	for w := words.From; w < words.To; w++ {
		if s.present[w] != 0 {
			s.present[w] = 0
			clear(s.table[w*wordBits:][:wordBits])
		}
	}
}

func (s *Sorter) distribute(block task.Block) {
	pairs, shift, edges := s.pairs[block.From:block.To], s.shift&31, s.edges
	var next [maxBuckets + 1]uint32
	var keys [distributeBlock][2]uint32
	for i, p := range pairs {
		keys[i] = [2]uint32{s.keys.of(p.A.Index()), s.keys.of(p.B.Index())}
	}
	for _, k := range keys[:len(pairs)] {
		next[uint8(k[0]>>shift)]++
		next[uint8(k[1]>>shift)]++
	}
	at, n := uint32(2*block.From), len(s.buckets)+1
	for i, count := range next[:n] {
		next[i], at = at, at+count
	}
	copy(s.offsets[block.Index*n:], next[:n])
	for i, k := range keys[:len(pairs)] {
		a, b := &next[uint8(k[0]>>shift)], &next[uint8(k[1]>>shift)]
		e := &edges[*a]
		e.entity, e.self, e.other = pairs[i].A, k[0], k[1]
		*a++
		e = &edges[*b]
		e.entity, e.self, e.other = pairs[i].B, k[1], k[0]
		*b++
	}
}

// words returns the range of the bitmap that belongs to a bucket.
func (s *Sorter) words(bucket int) (from, to int) {
	return buffer.Piece(bucket, len(s.present), 1<<s.shift/wordBits)
}

func (s *Sorter) count(b task.Block) {
	var total bucket
	table, present := s.table, s.present
	for at := b.Index; at < len(s.offsets); at += len(s.buckets) + 1 {
		part := s.edges[s.offsets[at]:s.offsets[at+1]]
		total.edges += uint32(len(part))
		for i := range part {
			key := part[i].self
			table[key]++
			present[key/wordBits] |= 1 << (key % wordBits)
		}
	}
	from, to := s.words(b.Index)
	for _, word := range present[from:to] {
		total.nodes += uint32(bits.OnesCount64(word))
	}
	s.buckets[b.Index] = total
}

// collect fills each node's edges from the end, which leaves First as it should be.
func (s *Sorter) collect(b task.Block) {
	table, first, entities, neighbours := s.table, s.graph.First, s.graph.Entities, s.graph.Neighbours
	node, end := s.buckets[b.Index].nodes, s.buckets[b.Index].edges
	from, to := s.words(b.Index)
	for w := from; w < to; w++ {
		for word := s.present[w]; word != 0; word &= word - 1 {
			entry := &table[w*wordBits+bits.TrailingZeros64(word)]
			end += *entry
			first[node], *entry = end, node
			node++
		}
	}
	for at := b.Index; at < len(s.offsets); at += len(s.buckets) + 1 {
		for _, e := range s.edges[s.offsets[at]:s.offsets[at+1]] {
			node := table[e.self]
			first[node]--
			entities[node], neighbours[first[node]] = e.entity, e.other
		}
	}
}

// order turns the neighbours from keys into nodes, and sorts each node's.
func (s *Sorter) order(nodes task.Block) {
	g, table, entities := &s.graph, s.table, s.graph.Entities
	all := g.Neighbours[g.First[nodes.From]:g.First[nodes.To]]
	for i, key := range all {
		all[i] = table[key]
	}
	for node := nodes.From; node < nodes.To; node++ {
		list := g.Neighbours[g.First[node]:g.First[node+1]]
		switch {
		case len(list) > 8:
			slices.SortFunc(list, func(a, b uint32) int { return cmp.Compare(entities[a].Index(), entities[b].Index()) })
		case len(list) > 1:
			sortFew(list, entities)
		}
	}
}

// sortFew sorts up to eight nodes by Batcher's merging network, which has no branch to mispredict.
func sortFew(list []uint32, entities []arche.Entity) {
	const last = math.MaxUint64
	v := [8]uint64{2: last, last, last, last, last, last}
	for i, node := range list {
		v[i&7] = uint64(entities[node].Index())<<32 | uint64(node)
	}
	a, b := ordered(v[0], v[1])
	c, d := ordered(v[2], v[3])
	e, f := ordered(v[4], v[5])
	g, h := ordered(v[6], v[7])
	a, c = ordered(a, c)
	b, d = ordered(b, d)
	b, c = ordered(b, c)
	e, g = ordered(e, g)
	f, h = ordered(f, h)
	f, g = ordered(f, g)
	v[0], e = ordered(a, e)
	b, f = ordered(b, f)
	c, g = ordered(c, g)
	d, v[7] = ordered(d, h)
	c, e = ordered(c, e)
	d, f = ordered(d, f)
	v[1], v[2] = ordered(b, c)
	v[3], v[4] = ordered(d, e)
	v[5], v[6] = ordered(f, g)
	for i := range list {
		list[i] = uint32(v[i&7])
	}
}

func ordered(a, b uint64) (low, high uint64) { return min(a, b), max(a, b) }
