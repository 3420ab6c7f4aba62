package arche

// Name is a string interned in a world: four bytes in a component, but hashed and saved as its
// text. Components use names for assets and handlers. The zero Name is the empty string.
type Name struct{ index uint32 }

// Index returns a small number for looking the name up in a slice. It differs from one process to
// the next, so the simulation must not order or count by it.
func (n Name) Index() int { return int(n.index) }

// IsZero reports whether n is the empty string.
func (n Name) IsZero() bool { return n.index == 0 }

// Name interns text for the life of the world. Any goroutine may call it.
func (w *World) Name(text string) Name { return Name{w.store.Names.Index(text)} }

// Text returns the string that a name stands for. Any goroutine may call it.
func (w *World) Text(name Name) string {
	texts := w.store.Names.Texts()
	if name.Index() >= len(texts) {
		panic("arche: this Name belongs to another world; get one from this world's Name method")
	}
	return texts[name.index]
}
