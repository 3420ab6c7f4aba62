package arche

import (
	"sync"

	"example.com/throng/arche/internal/schema"
)

// Name is a string interned in a world: four bytes in a component, but hashed and saved as its
// text. Components use names for assets and handlers. The zero Name is the empty string.
type Name struct{ index uint32 }

// Index returns a small number for looking the name up in a slice. It differs from one process to
// the next, so the simulation must not order or count by it.
func (n Name) Index() int { return int(n.index) }

// IsZero reports whether n is the empty string.
func (n Name) IsZero() bool { return n.index == 0 }

// names only ever grows, so a restore leaves it alone.
type names struct {
	sync.RWMutex
	texts   []string
	digests []uint64
	byText  map[string]Name
}

// Name interns text for the life of the world. Any goroutine may call it.
func (w *World) Name(text string) Name {
	n := &w.names
	n.Lock()
	defer n.Unlock()
	name, known := n.byText[text]
	if !known {
		if n.byText == nil {
			n.byText = map[string]Name{}
		}
		name = Name{uint32(len(n.texts))}
		n.byText[text] = name
		n.texts = append(n.texts, text)
		n.digests = append(n.digests, digestText(text))
	}
	return name
}

// Text returns the string that a name stands for. Any goroutine may call it.
func (w *World) Text(name Name) string {
	w.names.RLock()
	defer w.names.RUnlock()
	if name.Index() >= len(w.names.texts) {
		panic("arche: this Name belongs to another world; get one from this world's Name method")
	}
	return w.names.texts[name.index]
}

// encoder empties e and readies it to encode this world's values.
func (w *World) encoder(e *schema.Encoder) *schema.Encoder {
	w.names.RLock()
	defer w.names.RUnlock()
	e.Bytes, e.Names = e.Bytes[:0], w.names.digests
	return e
}
