package gpu

import (
	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
)

// shortClimb is how far a parallel job climbs to find an owner. Longer climbs go through lineages
// on one worker. Much lower, and ordinary figures would too; much higher, and each link of a chain
// wastes that many steps first.
const shortClimb = 8

// lineages remembers a frame's long climbs, so that a chain costs one step a link in whatever order
// its links are met.
type lineages struct {
	list  []lineage
	place []uint32 // by entity index: a place in list, to be believed only if the entity there agrees

	listSlack, placeSlack buffer.Slack
}

// forget starts a frame.
func (m *lineages) forget() {
	if m.listSlack.Excessive(len(m.list), cap(m.list)) {
		m.list = nil
	}
	if m.placeSlack.Excessive(len(m.place), cap(m.place)) {
		m.place = nil
	}
	m.list, m.place = m.list[:0], m.place[:0]
}

// of returns e's lineage, and notes those of the entities that it passes.
func (m *lineages) of(k *Stack, e arche.Entity) lineage {
	m.place = buffer.Resized(m.place, k.scope.IndexLimit())
	first := len(m.list)
	l := m.climb(k, e)
	for i := len(m.list) - 1; i >= first; i-- {
		l.entity = m.list[i].entity
		l.rank.depth++
		m.list[i] = l
	}
	return l
}

// climb lists e and its ancestors up to one whose lineage is known or its own, and returns that.
func (m *lineages) climb(k *Stack, e arche.Entity) lineage {
	for {
		if i := int(m.place[e.Index()]); i < len(m.list) && m.list[i].entity == e {
			return m.list[i]
		}
		order := k.order(e)
		parent := k.inheritsFrom(e, order)
		if !k.scope.Alive(parent) {
			return k.ownLineage(e, order)
		}
		m.place[e.Index()] = uint32(len(m.list))
		m.list = append(m.list, lineage{entity: e})
		e = parent
	}
}
