package typeset

// What is cached is weighed in items, each about as large as a shaped glyph.
const (
	cacheItems = 1 << 17 // in a generation: some thirty pages of text, in under 4 MiB
	entryItems = 4       // an entry's place in the map
	placeItems = 24      // a place in a form
)

// A cache keeps values by key, in two generations. When the young one is full it becomes the old one,
// so what is in use stays and the rest goes.
type cache[T any] struct {
	young, old map[string]entry[T]
	items      int
}

type entry[T any] struct {
	key   string // so that an entry moves without allocating
	value T
	items int
}

func (c *cache[T]) get(key []byte) (T, bool) {
	e, ok := c.young[string(key)]
	if !ok {
		if e, ok = c.old[string(key)]; ok {
			c.put(e.key, e.value, e.items)
		}
	}
	return e.value, ok
}

func (c *cache[T]) put(key string, value T, items int) {
	weight := max(items, len(key)/4) + entryItems
	if weight > cacheItems {
		return
	}
	if c.items+weight > cacheItems {
		clear(c.old)
		c.young, c.old, c.items = c.old, c.young, 0
	}
	if c.young == nil {
		c.young = map[string]entry[T]{}
	}
	c.young[key] = entry[T]{key, value, items}
	c.items += weight
}
