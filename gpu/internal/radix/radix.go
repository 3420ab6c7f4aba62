// Package radix is a stable, parallel sort of values by 32-bit keys.
package radix

const (
	digitBits     = 11 // three passes, with counters that fit the first-level cache
	digits        = 1 << digitBits
	minRadixItems = 96      // below this, clearing the counters costs more than an insertion sort
	minBlock      = 1 << 13 // the least work that is worth a fork
	// cachedItems is how many fit the second-level cache beside their copies, at 16 bytes each.
	cachedItems = 1 << 15
	topShift    = 32 + 2*digitBits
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
	from, to               []Item
	blocks                 int
	shift                  uint
	count, scatter, finish func(worker, block int)
}

// NewSorter returns a sorter that shares its work among as many workers.
func NewSorter(fork Fork, workers int) *Sorter {
	s := &Sorter{fork: fork, counts: make([][digits]uint32, workers)}
	s.count, s.scatter, s.finish = s.countBlock, s.scatterBlock, s.finishDigit
	return s
}

// Sort orders items by key, and keeps the order of those with equal keys. It overwrites both items
// and spare, which must be as long, and returns the one that holds the result and then the other.
func (s *Sorter) Sort(items, spare []Item) (sorted, other []Item) {
	if len(items) < minRadixItems {
		insertionSort(items)
		return items, spare
	}
	s.from, s.to = items, spare
	s.blocks = min(len(s.counts), len(items)/minBlock+1)
	if len(items) < cachedItems || !s.sortFromTop() {
		for s.shift = 32; s.shift < 64; s.shift += digitBits {
			s.fork(s.blocks, s.count)
			if s.place() < len(items) {
				s.fork(s.blocks, s.scatter)
				s.from, s.to = s.to, s.from
			}
		}
	}
	sorted, other = s.from, s.to
	s.from, s.to = nil, nil // the memory is the caller's to give back
	return sorted, other
}

// sortFromTop splits the items by their highest digit, and then sorts each part within the cache. It
// reports false, having moved nothing, if that digit would leave too many together.
func (s *Sorter) sortFromTop() bool {
	s.shift = topShift
	s.fork(s.blocks, s.count)
	if s.place() > len(s.from)/2 {
		return false
	}
	s.fork(s.blocks, s.scatter)
	s.from, s.to = s.to, s.from
	s.fork(1<<(64-topShift), s.finish)
	return true
}

// finishDigit sorts the items of one highest digit by the other two.
func (s *Sorter) finishDigit(_, digit int) {
	ends, start := &s.counts[s.blocks-1], uint32(0)
	if digit > 0 {
		start = ends[digit-1]
	}
	if items := s.from[start:ends[digit]]; len(items) < minRadixItems {
		insertionSort(items)
	} else {
		sortByLowDigits(items, s.to[start:ends[digit]])
	}
}

func sortByLowDigits(items, spare []Item) {
	var low, middle [digits]uint32
	for _, item := range items {
		low[item>>32%digits]++
		middle[item>>(32+digitBits)%digits]++
	}
	var lows, middles uint32
	for digit := range digits {
		low[digit], lows = lows, lows+low[digit]
		middle[digit], middles = middles, middles+middle[digit]
	}
	scatter(spare, items, &low, 32)
	scatter(items, spare, &middle, 32+digitBits)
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

// place turns the counts into positions, and returns the most items that share a digit.
func (s *Sorter) place() (most int) {
	counts, next := s.counts[:s.blocks], uint32(0)
	for digit := range digits {
		first := next
		for b := range counts {
			counts[b][digit], next = next, next+counts[b][digit]
		}
		most = max(most, int(next-first))
	}
	return most
}

func (s *Sorter) scatterBlock(_, b int) { scatter(s.to, s.block(b), &s.counts[b], s.shift) }

// scatter finds four places before it stores to any, which lets their cache misses overlap.
func scatter(to, items []Item, next *[digits]uint32, shift uint) {
	shift &= 63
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
