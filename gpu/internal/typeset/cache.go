package typeset

const (
	cacheItems = 1 << 17 // in a generation: some thirty pages of text, in under 4 MiB
	entryItems = 4       // what an entry's key and its place in the map weigh
)

// A cache keeps slices by key, in two generations. When the young one is full it becomes the old one,
// so what is in use stays and the rest goes.
type cache[T any] struct {
	young, old map[string]entry[T]
	items      int
}

type entry[T any] struct {
	key   string // so that an entry moves without allocating
	value []T
}

func (c *cache[T]) get(key []byte) ([]T, bool) {
	e, ok := c.young[string(key)]
	if !ok {
		if e, ok = c.old[string(key)]; ok {
			c.put(e.key, e.value)
		}
	}
	return e.value, ok
}

func (c *cache[T]) put(key string, value []T) {
	weight := max(len(value), len(key)/4) + entryItems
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
	c.young[key] = entry[T]{key, value}
	c.items += weight
}
