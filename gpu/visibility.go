package gpu

import (
	"example.com/throng/arche"
	"example.com/throng/sim"
)

// Visibility hides its entity and all its descendants from drawing and picking, and leaves them in
// the simulation. It is a field and not a tag, so that blinking moves no entity and a frame may do it.
type Visibility struct{ Hidden bool }

// Traits marks visibility as presentation.
func (Visibility) Traits() arche.Traits { return arche.Presentation }

// Hidden reports whether a [Visibility] hides e or an ancestor of it.
func (k *Stack) Hidden(e arche.Entity) bool {
	for ; !e.IsZero(); e = k.parent(e) {
		if v := k.visibility.Get(e); v != nil && v.Hidden {
			return true
		}
	}
	return false
}

// hiddenSet knows which entities are hidden.
type hiddenSet struct {
	familyMarks
	query      *arche.Query
	visibility arche.Reader[Visibility]
}

func newHiddenSet(s *arche.Scope) hiddenSet {
	q := s.Query()
	arche.MaybeRead[arche.Disabled](q) // a disabled ancestor still hides
	return hiddenSet{familyMarks{family: sim.NewFamily(q)}, q, arche.Read[Visibility](q)}
}

// mark brings the marks up to date.
func (h *hiddenSet) mark() {
	h.marks.Clear()
	for c := range h.query.Chunks {
		for i, v := range h.visibility.In(c) {
			if v.Hidden {
				h.markTree(c.Entities()[i])
			}
		}
	}
}
