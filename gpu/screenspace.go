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
	marks  buffer.Marks // by entity index
}

func newScreenSpace(s *arche.Scope) screenSpace {
	q := s.Query()
	arche.Require[Screen](q)
	arche.MaybeRead[arche.Disabled](q) // a disabled ancestor still passes its space on
	return screenSpace{tagged: q, family: sim.NewFamily(q)}
}

// mark brings the marks up to date.
func (s *screenSpace) mark() {
	s.marks.Clear()
	for c := range s.tagged.Chunks {
		for _, e := range c.Entities() {
			s.markTree(e)
		}
	}
}

func (s *screenSpace) markTree(e arche.Entity) {
	if s.has(e) {
		return
	}
	s.marks.Add(e.Index())
	for child := range s.family.Children(e) {
		s.markTree(child)
	}
}

func (s *screenSpace) has(e arche.Entity) bool { return s.marks.Has(e.Index()) }

// among returns a bit for each of up to 64 entities, set if it is in screen space.
func (s *screenSpace) among(entities []arche.Entity) (mask uint64) {
	if s.marks.Empty() {
		return 0
	}
	for i, e := range entities {
		if s.has(e) {
			mask |= 1 << i
		}
	}
	return mask
}
