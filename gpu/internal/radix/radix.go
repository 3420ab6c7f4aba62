// Package radix is a stable, parallel sort of values by 32-bit keys.
package radix

const (
	digitBits = 11 // three passes, with counters that fit the first-level cache
	digits    = 1 << digitBits
	fewItems  = 96      // below this, clearing the counters costs more than an insertion sort
	minBlock  = 1 << 13 // the least work that is worth a fork
)

// An Item is a key in the upper half and a value in the lower.
type Item uint64

// Pair returns the item with the given key and value.
func Pair(key, value uint32) Item { return Item(key)<<32 | Item(value) }

// Value returns the lower half of i.
func (i Item) Value() uint32 { return uint32(i) }

// A Fork calls task for each index below n, perhaps on several goroutines, and waits.
type Fork func(n int, task func(worker, index int))

// A Sorter holds the memory that sorting needs, so that it allocates none.
type Sorter struct {
	fork   Fork
	counts [][digits]uint32 // for each block

	// The pass in progress.
	from, to       []Item
	blocks         int
	shift          uint
	count, scatter func(worker, block int)
}

// NewSorter returns a sorter that shares its work among as many workers.
func NewSorter(fork Fork, workers int) *Sorter {
	s := &Sorter{fork: fork, counts: make([][digits]uint32, workers)}
	s.count, s.scatter = s.countBlock, s.scatterBlock
	return s
}

// Sort orders items by key, and keeps the order of those with equal keys. It overwrites both items
// and spare, which must be as long, and returns the one that holds the result and then the other.
func (s *Sorter) Sort(items, spare []Item) (sorted, other []Item) {
	if len(items) < fewItems {
		insertionSort(items)
		return items, spare
	}
	s.from, s.to = items, spare
	s.blocks = min(len(s.counts), len(items)/minBlock+1)
	for s.shift = 32; s.shift < 64; s.shift += digitBits {
		s.fork(s.blocks, s.count)
		if s.place() {
			s.fork(s.blocks, s.scatter)
			s.from, s.to = s.to, s.from
		}
	}
	sorted, other = s.from, s.to
	s.from, s.to = nil, nil // the memory is the caller's to give back
	return sorted, other
}

func (s *Sorter) block(b int) []Item {
	return s.from[len(s.from)*b/s.blocks : len(s.from)*(b+1)/s.blocks]
}

func (s *Sorter) countBlock(_, b int) {
	counts, shift := &s.counts[b], s.shift&63
	clear(counts[:])
	for _, item := range s.block(b) {
		counts[item>>shift%digits]++
	}
}

// place turns the counts into positions, and reports whether the items differ in this digit.
func (s *Sorter) place() bool {
	counts, next := s.counts[:s.blocks], uint32(0)
	for digit := range digits {
		first := next
		for b := range counts {
			counts[b][digit], next = next, next+counts[b][digit]
		}
		if int(next-first) == len(s.from) {
			return false
		}
	}
	return true
}

// scatterBlock finds four places before it stores to any, which lets their cache misses overlap.
func (s *Sorter) scatterBlock(_, b int) {
	next, to, shift, items := &s.counts[b], s.to, s.shift&63, s.block(b)
	take := func(item Item) uint32 {
		at := next[item>>shift%digits]
		next[item>>shift%digits] = at + 1
		return at
	}
	for ; len(items) >= 4; items = items[4:] {
		p, q, r, s := items[0], items[1], items[2], items[3]
		i, j, k, l := take(p), take(q), take(r), take(s)
		to[i], to[j], to[k], to[l] = p, q, r, s
	}
	for _, item := range items {
		to[take(item)] = item
	}
}

func insertionSort(items []Item) {
	for i, item := range items {
		for ; i > 0 && items[i-1]>>32 > item>>32; i-- {
			items[i] = items[i-1]
		}
		items[i] = item
	}
}
