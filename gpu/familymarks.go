package gpu

import (
	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
	"example.com/throng/sim"
)

// familyMarks is a set of entities with all their descendants. It works down from the marked ones, who
// are few, so that no other child has to look at its ancestors.
type familyMarks struct {
	family sim.Family
	marks  buffer.Marks // by entity index
}

func (m *familyMarks) markTree(e arche.Entity) {
	if m.has(e) {
		return
	}
	m.marks.Add(e.Index())
	for child := range m.family.Children(e) {
		m.markTree(child)
	}
}

func (m *familyMarks) has(e arche.Entity) bool { return m.marks.Has(e.Index()) }

// among returns a bit for each of up to 64 entities, set if it is marked.
func (m *familyMarks) among(entities []arche.Entity) (mask uint64) {
	if m.marks.Empty() {
		return 0
	}
	for i, e := range entities {
		if m.has(e) {
			mask |= 1 << i
		}
	}
	return mask
}
