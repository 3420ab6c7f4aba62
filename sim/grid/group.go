package grid

import (
	"cmp"
	"slices"

	"example.com/throng/internal/buffer"
	"example.com/throng/internal/raw"
)

const (
	countBlock = 8192 // bodies whose filters one task counts
	maxClasses = 64   // distinct filters that one block tells apart; any more are treated as one
	// minGroupSize is how many bodies earn a filter a group of its own. Fewer cost little to compare
	// with everything, and each group is a level to sort and search.
	minGroupSize   = 64
	maxLargeGroups = 32 // how many filters may have a group to themselves
)

// grouping splits the bodies by their filters, so that bodies that cannot meet are never compared.
//
// The group selfMeeting holds the bodies whose filter meets itself. No other group has a pair within
// it, so none is ever scanned against itself, however tightly it is packed. A filter with many bodies
// has a group to itself, so that one stray body cannot make two large groups seem to meet.
type grouping struct {
	blocks    []classCounts
	classes   []class         // of all the blocks
	summaries []filterSummary // by group
	members   []subset
	ids       []uint32
	uniform   bool // all filters are equal
}

// A class is the bodies that have one filter.
type class struct {
	Filter
	count uint32
	group uint32
}

// classCounts counts the classes in one block of bodies.
type classCounts struct {
	classes         [maxClasses + 1]class // one more, because absent bodies never go to overflow
	overflow        class                 // the bodies whose class found no room
	n               int
	table           [4 * maxClasses]uint8 // by a filter's hash: one more than its class
	overflowFilters filterSummary
	next            [maxGroups]uint32 // by group: where in ids the block's next member goes
}

// The first groups are fixed, and may be empty.
const (
	selfMeeting = iota
	absent
	maxGroups = 2 + 2*maxLargeGroups
)

// split returns the members of each group.
func (g *Grid) split() []subset {
	s, n := &g.groups, len(g.boxes)
	s.summaries = append(s.summaries[:0], filterSummary{}, filterSummary{})
	s.members = s.members[:0]
	s.uniform = true
	if g.filters != nil {
		s.blocks = buffer.Resized(s.blocks, buffer.Pieces(n, countBlock))
		g.fork(len(s.blocks), (*Grid).countClasses)
		s.assign()
	}
	if !s.uniform && s.place(n) {
		g.fork(len(s.blocks), (*Grid).listMembers)
		return s.members
	}
	if s.uniform && n > 0 {
		s.summaries[selfMeeting].add(g.filter(0))
	}
	s.members = append(s.members[:0], subset{count: n})
	return s.members
}

// classOf returns the class of a filter, which it adds if there is room.
func (c *classCounts) classOf(f Filter) *class {
	f = f.canonical()
	slot := uint8((f.Mask*0x9E3779B9 + uint32(f.Layer) + uint32(f.Role)<<5) * 0x85EBCA6B >> 24)
	for ; c.table[slot] != 0; slot++ {
		if k := &c.classes[c.table[slot]-1]; k.Filter == f {
			return k
		}
	}
	if c.n >= maxClasses && f.Role != Absent {
		c.overflowFilters.add(f)
		return &c.overflow
	}
	c.classes[c.n].Filter = f
	c.n++
	c.table[slot] = uint8(c.n)
	return &c.classes[c.n-1]
}

// sameFilters returns how many filters equal the first.
func sameFilters(filters []Filter) int {
	const stretch = 256 // filters
	first, n := filters[0], 0
	// Whole stretches are compared as memory, each with itself shifted by one filter. If only their
	// padding differs, the loop below takes over.
	words := raw.Cast[[2]uint32](filters)
	for n+stretch < len(words) && words[n] == words[n+1] && *(*[stretch][2]uint32)(words[n:]) == *(*[stretch][2]uint32)(words[n+1:]) {
		n += stretch
	}
	for ; n < len(filters); n++ {
		if filters[n] != first {
			return n
		}
	}
	return len(filters)
}

func (g *Grid) countClasses(_ *scratch, block int) {
	from, to := buffer.Piece(block, len(g.filters), countBlock)
	c := &g.groups.blocks[block]
	*c = classCounts{}
	for filters := g.filters[from:to]; len(filters) > 0; {
		same := sameFilters(filters)
		c.classOf(filters[0]).count += uint32(same)
		filters = filters[same:]
	}
}

func byFilter(a, b class) int {
	return cmp.Or(cmp.Compare(a.Mask, b.Mask), cmp.Compare(a.Layer, b.Layer), cmp.Compare(a.Role, b.Role))
}

// assign gives each class a group, the largest class first.
func (s *grouping) assign() {
	all := s.classes[:0]
	for i := range s.blocks {
		block := &s.blocks[i]
		all = append(all, block.classes[:block.n]...)
		s.summaries[selfMeeting].merge(&block.overflowFilters)
	}
	slices.SortFunc(all, byFilter)
	s.classes = all[:0]
	for _, k := range all {
		if last := len(s.classes) - 1; last >= 0 && s.classes[last].Filter == k.Filter {
			s.classes[last].count += k.count
		} else {
			s.classes = append(s.classes, k)
		}
	}
	s.uniform = len(s.classes) <= 1
	if s.uniform {
		return
	}
	slices.SortFunc(s.classes, func(a, b class) int { return cmp.Or(cmp.Compare(b.count, a.count), byFilter(a, b)) })
	shared := len(s.summaries) // the first group that small classes may join
	for i := range s.classes {
		k := &s.classes[i]
		group := s.groupFor(k.Filter, shared)
		if group == len(s.summaries) {
			s.summaries = append(s.summaries, filterSummary{})
		}
		if group >= shared && k.count >= minGroupSize && group < 2+maxLargeGroups {
			shared = group + 1
		}
		k.group = uint32(group)
		s.summaries[group].add(k.Filter)
	}
	slices.SortFunc(s.classes, byFilter)
}

// groupFor returns the first of the shared groups that would have no pair within it after f joined,
// or a new one.
func (s *grouping) groupFor(f Filter, shared int) int {
	if f.Role == Absent {
		return absent
	}
	for group := shared; group < maxGroups && !f.meets(f); group++ {
		if group == len(s.summaries) {
			return group
		}
		joined := s.summaries[group]
		joined.add(f)
		if !joined.meets(&joined) {
			return group
		}
	}
	return selfMeeting
}

// place gives each group, and each block within it, its stretch of ids. It reports false if all the
// bodies are in selfMeeting, and so need no list.
func (s *grouping) place(n int) bool {
	var mixed bool
	for i := range s.blocks {
		block := &s.blocks[i]
		for j := range block.classes[:block.n] {
			k := &block.classes[j]
			at, _ := slices.BinarySearchFunc(s.classes, *k, byFilter)
			k.group = s.classes[at].group
			block.next[k.group] += k.count
			mixed = mixed || k.group != selfMeeting
		}
		block.next[selfMeeting] += block.overflow.count
	}
	if !mixed {
		return false
	}
	s.ids = buffer.Scratch(s.ids, n)
	var at uint32
	for group := range s.summaries {
		first := at
		for i := range s.blocks {
			next := &s.blocks[i].next[group]
			*next, at = at, at+*next
		}
		s.members = append(s.members, subset{s.ids[first:at], int(at - first)})
	}
	return true
}

func (g *Grid) listMembers(_ *scratch, block int) {
	s := &g.groups
	from, to := buffer.Piece(block, len(g.filters), countBlock)
	c := &s.blocks[block]
	for id := from; id < to; {
		same, next := sameFilters(g.filters[id:to]), &c.next[c.classOf(g.filters[id]).group]
		for i := range same {
			s.ids[int(*next)+i] = uint32(id + i)
		}
		*next += uint32(same)
		id += same
	}
}
