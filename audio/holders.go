package audio

import (
	"example.com/throng/arche"
	"example.com/throng/audio/internal/mix"
)

// holders records which sources have voices. It lives outside the world because voices do: a
// restore or a clone must not copy them. A source that a frame doesn't visit has gone, whatever the
// reason, and so needs no observer.
type holders struct {
	list  []holder
	place []int32 // by entity index: a place in list, to be believed only if the entity there agrees
}

type holder struct {
	entity  arche.Entity
	sound   arche.Name
	voice   mix.Voice
	visited bool
}

// find returns nil if e has no voice.
func (h *holders) find(e arche.Entity) *holder {
	if int(e.Index()) < len(h.place) {
		if i := int(h.place[e.Index()]); i < len(h.list) && h.list[i].entity == e {
			return &h.list[i]
		}
	}
	return nil
}

func (h *holders) add(entry holder) {
	h.place = grown(h.place, int(entry.entity.Index()))
	h.place[entry.entity.Index()] = int32(len(h.list))
	h.list = append(h.list, entry)
}

// sweep stops the voices of the holders that were not visited, and forgets those.
func (h *holders) sweep(mixer *mix.Mixer) {
	old := h.list
	h.list = h.list[:0]
	for _, entry := range old {
		if entry.visited {
			entry.visited = false
			h.add(entry)
		} else {
			mixer.Stop(entry.voice)
		}
	}
}
