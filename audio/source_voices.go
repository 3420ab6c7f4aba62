package audio

import (
	"cmp"
	"slices"

	"example.com/throng/arche"
)

// sourceVoices records which sources have voices. It lives outside the world because voices do: a
// restore or a clone must not copy them. A source that a frame doesn't visit has gone, whatever the
// reason, and so needs no observer.
type sourceVoices struct {
	list []sourceVoice // by entity
}

type sourceVoice struct {
	entity   arche.Entity
	sound    arche.Name
	began    start
	fadeOut  float32
	playback playback // as a frame last saw it, for the fade that follows a despawn
	visited  bool
}

func (h sourceVoice) compare(e arche.Entity) int { return cmp.Compare(h.entity.Bits(), e.Bits()) }

// find returns nil if e has no voice.
func (h *sourceVoices) find(e arche.Entity) *sourceVoice {
	if i, found := slices.BinarySearchFunc(h.list, e, sourceVoice.compare); found {
		return &h.list[i]
	}
	return nil
}

// add notes a new entry. Call sort before the next find.
func (h *sourceVoices) add(entry sourceVoice) { h.list = append(h.list, entry) }

func (h *sourceVoices) sort() {
	slices.SortFunc(h.list, func(a, b sourceVoice) int { return a.compare(b.entity) })
}

// sweep forgets the entries that were not visited, after passing each to gone.
func (h *sourceVoices) sweep(gone func(*sourceVoice)) {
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
