package gpu

import (
	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
	"example.com/throng/sim"
)

// A screenSpace knows which entities are in screen space. It works down from the tagged ones, who
// are few, so that no child in the world has to look at its ancestors.
type screenSpace struct {
	tagged *arche.Query
	family sim.Family
	marks  []bool   // by entity index
	marked []uint32 // the indexes whose marks are set
}

func newScreenSpace(s *arche.Scope) screenSpace {
	q := s.Query()
	arche.Require[Screen](q)
	arche.MaybeRead[arche.Disabled](q) // a disabled ancestor still passes its space on
	return screenSpace{tagged: q, family: sim.NewFamily(q)}
}

// mark brings the marks up to date, for entities whose indexes are below slots.
func (s *screenSpace) mark(slots int) {
	for _, index := range s.marked {
		s.marks[index] = false
	}
	s.marks, s.marked = buffer.Resized(s.marks, slots), s.marked[:0]
	for c := range s.tagged.Chunks {
		for _, root := range c.Entities() {
			if s.has(root) {
				continue
			}
			s.add(root)
			for e := range s.family.Descendants(root) {
				s.add(e)
			}
		}
	}
}

func (s *screenSpace) add(e arche.Entity) {
	s.marks[e.Index()] = true
	s.marked = append(s.marked, e.Index())
}

func (s *screenSpace) has(e arche.Entity) bool { return s.marks[e.Index()] }

// among returns a bit for each of up to 64 entities, set if it is in screen space.
func (s *screenSpace) among(entities []arche.Entity) (mask uint64) {
	if len(s.marked) == 0 {
		return 0
	}
	for i, e := range entities {
		if s.has(e) {
			mask |= 1 << i
		}
	}
	return mask
}
