package gpu

import (
	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
)

// shortClimb is how many ancestors a parallel job looks at to find an owner. Longer climbs go through
// the ownerCache, on one worker. Much lower, and ordinary characters would too; much higher, and each
// link of a long chain wastes that many steps first.
const shortClimb = 8

// ownerCache remembers a frame's long climbs, so that a chain costs one step a link in whatever order
// its links are met.
type ownerCache struct {
	list     []ownerRank
	position []uint32 // by entity index: a place in list, to be believed only if the entity there agrees

	listSlack, placeSlack buffer.Slack
}

// reset starts a frame.
func (m *ownerCache) reset() {
	if m.listSlack.Excessive(len(m.list), cap(m.list)) {
		m.list = nil
	}
	if m.placeSlack.Excessive(len(m.position), cap(m.position)) {
		m.position = nil
	}
	m.list, m.position = m.list[:0], m.position[:0]
}

// of returns e's ownerRank, and notes those of the entities that it passes.
func (m *ownerCache) of(k *Stack, e arche.Entity) ownerRank {
	m.position = buffer.Resized(m.position, k.scope.IndexLimit())
	first := len(m.list)
	l := m.climb(k, e)
	for i := len(m.list) - 1; i >= first; i-- {
		l.entity = m.list[i].entity
		l.rank.depth++
		m.list[i] = l
	}
	return l
}

// climb lists e and its ancestors up to one whose rank is cached, or that owns itself, and returns that.
func (m *ownerCache) climb(k *Stack, e arche.Entity) ownerRank {
	for {
		if i := int(m.position[e.Index()]); i < len(m.list) && m.list[i].entity == e {
			return m.list[i]
		}
		order := k.order(e)
		parent := k.inheritsFrom(e, order)
		if !k.scope.Alive(parent) {
			return k.ownRank(e, order)
		}
		m.position[e.Index()] = uint32(len(m.list))
		m.list = append(m.list, ownerRank{entity: e})
		e = parent
	}
}
