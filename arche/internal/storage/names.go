package storage

import (
	"sync"

	"github.com/zeebo/xxh3"

	"example.com/throng/arche/internal/schema"
)

// Names interns strings. It only ever grows, so a restore leaves it alone. Any goroutine may use it.
type Names struct {
	lock   sync.RWMutex
	texts  []string
	byText map[string]uint32
	stored schema.NameDigests
	hashed []uint64
}

// Index returns the number of a text. The empty one is 0.
func (n *Names) Index(text string) uint32 {
	n.lock.Lock()
	defer n.lock.Unlock()
	index, known := n.byText[text]
	if known {
		return index
	}
	index = uint32(len(n.texts))
	n.byText[text] = index
	n.texts = append(n.texts, text)
	n.stored.Add(text)
	n.hashed = append(n.hashed, xxh3.HashString(text)^xxh3.HashString("")) // so that the empty name hashes to zero, like any unset field
	return index
}

// Texts returns every text so far, by number.
func (n *Names) Texts() []string {
	n.lock.RLock()
	defer n.lock.RUnlock()
	return n.texts
}

// Encoder empties e, and readies it to encode values that hold these names.
func (n *Names) Encoder(e *schema.Encoder, style schema.Style) *schema.Encoder {
	n.lock.RLock()
	defer n.lock.RUnlock()
	*e = schema.Encoder{Bytes: e.Bytes[:0], Names: n.stored.List, Style: style}
	if style == schema.Sparse {
		e.Names = n.hashed
	}
	return e
}
