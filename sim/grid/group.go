package grid

import "example.com/throng/internal/buffer"

const censusBlock = 8192

// grouping splits the bodies by their filters. One group holds all that meet their own layer. No
// other has a pair within it, so it is never scanned against itself, however tightly it is packed.
type grouping struct {
	blocks  []census
	crowds  []crowd
	members []subset
	groupOf [classes]uint8
	ids     []uint32
	uniform bool // all filters are equal
}

// A census counts the classes in one block of bodies.
type census struct {
	count   [classes]uint32
	masks   [classes]uint32
	next    [classes]uint32 // by group: where in ids the block's next member goes
	uniform bool
}

// split returns the members of each group.
func (g *Grid) split() []subset {
	s, n := &g.groups, len(g.boxes)
	s.crowds, s.members, s.uniform = s.crowds[:0], s.members[:0], true
	if g.filters == nil {
		s.crowds = append(s.crowds, crowd{})
		s.crowds[0].add(g.filter(0))
	} else {
		s.blocks = buffer.Scratch(s.blocks, buffer.Pieces(n, censusBlock))
		g.fork(len(s.blocks), (*Grid).takeCensus)
		s.assign()
	}
	if len(s.crowds) > 1 {
		s.place(n)
		g.fork(len(s.blocks), (*Grid).listMembers)
	} else {
		s.members = append(s.members, subset{count: n})
	}
	return s.members
}

func (g *Grid) takeCensus(_ *scratch, block int) {
	from, to := buffer.Piece(block, len(g.filters), censusBlock)
	c := &g.groups.blocks[block]
	*c = census{uniform: true}
	for filters := g.filters[from:to]; len(filters) > 0; {
		f, same := filters[0], 1
		for same < len(filters) && filters[same] == f {
			same++
		}
		c.count[f.class()] += uint32(same)
		c.masks[f.class()] |= f.Mask
		c.uniform = c.uniform && f == g.filters[0]
		filters = filters[same:]
	}
}

// assign gives each class that has bodies a group.
func (s *grouping) assign() {
	var total census
	for i := range s.blocks {
		block := &s.blocks[i]
		s.uniform = s.uniform && block.uniform
		for class := range classes {
			total.count[class] += block.count[class]
			total.masks[class] |= block.masks[class]
		}
	}
	for class := classes - 1; class >= 0; class-- { // the sociable first, so that theirs is group 0
		if total.count[class] == 0 {
			continue
		}
		f := Filter{Mask: total.masks[class], Layer: uint8(class & 31), Role: Role(class >> 5)}
		group := 0
		if f.Role == sociable {
			f.Role = Active
		} else {
			group = s.strangersTo(f)
		}
		if group == len(s.crowds) {
			s.crowds = append(s.crowds, crowd{})
		}
		s.crowds[group].add(f)
		s.groupOf[class] = uint8(group)
	}
}

// strangersTo returns the first group that would have no pair within it after f joined, or a new
// one. The absent keep to themselves.
func (s *grouping) strangersTo(f Filter) int {
	for i, joined := range s.crowds {
		if (f.Role == Absent) != (joined.layers == 0) {
			continue
		}
		if joined.add(f); !joined.meets(&joined) {
			return i
		}
	}
	return len(s.crowds)
}

// place gives each group, and each block within it, its stretch of ids.
func (s *grouping) place(n int) {
	s.ids = buffer.Scratch(s.ids, n)
	for i := range s.blocks {
		block := &s.blocks[i]
		for class, count := range &block.count {
			block.next[s.groupOf[class]] += count
		}
	}
	var at uint32
	for group := range s.crowds {
		first := at
		for i := range s.blocks {
			next := &s.blocks[i].next[group]
			*next, at = at, at+*next
		}
		s.members = append(s.members, subset{s.ids[first:at], int(at - first)})
	}
}

func (g *Grid) listMembers(_ *scratch, block int) {
	s := &g.groups
	from, to := buffer.Piece(block, len(g.filters), censusBlock)
	next := &s.blocks[block].next
	for id := from; id < to; id++ {
		group := s.groupOf[g.filters[id].class()]
		s.ids[next[group]] = uint32(id)
		next[group]++
	}
}
