package audio

import (
	"cmp"
	"slices"

	"example.com/throng/arche"
)

// holders records which sources have voices. It lives outside the world because voices do: a
// restore or a clone must not copy them. A source that a frame doesn't visit has gone, whatever the
// reason, and so needs no observer.
type holders struct {
	list []holder // by entity
}

type holder struct {
	entity  arche.Entity
	sound   arche.Name
	began   start
	fadeOut float32
	playing playing // as a frame last saw it, for the fade that follows a despawn
	visited bool
}

func (h holder) compare(e arche.Entity) int { return cmp.Compare(h.entity.Bits(), e.Bits()) }

// find returns nil if e has no voice.
func (h *holders) find(e arche.Entity) *holder {
	if i, found := slices.BinarySearchFunc(h.list, e, holder.compare); found {
		return &h.list[i]
	}
	return nil
}

// add notes a new holder. Call sort before the next find.
func (h *holders) add(entry holder) { h.list = append(h.list, entry) }

func (h *holders) sort() {
	slices.SortFunc(h.list, func(a, b holder) int { return a.compare(b.entity) })
}

// sweep forgets the holders that were not visited, after passing each to gone.
func (h *holders) sweep(gone func(*holder)) {
	old := h.list
	h.list = h.list[:0]
	for i := range old {
		if entry := &old[i]; entry.visited {
			entry.visited = false
			h.add(*entry)
		} else {
			gone(entry)
		}
	}
}
