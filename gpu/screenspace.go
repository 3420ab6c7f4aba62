package gpu

import (
	"example.com/throng/arche"
	"example.com/throng/sim"
)

// A screenSpace knows which entities are in screen space.
type screenSpace struct {
	familyMarks
	tagged *arche.Query
}

func newScreenSpace(s *arche.Scope) screenSpace {
	q := s.Query()
	arche.Require[Screen](q)
	arche.MaybeRead[arche.Disabled](q) // a disabled ancestor still passes its space on
	return screenSpace{familyMarks{family: sim.NewFamily(q)}, q}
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
