package grid

// AllLayers is the mask that has every layer.
const AllLayers = ^uint32(0)

// A Filter limits the pairs that a body forms. Two bodies meet when either one's mask has the
// other's layer, and their roles allow it.
type Filter struct {
	Mask  uint32 // bit n stands for layer n
	Layer uint8  // 0 to 31
	Role  Role
}

// Role says which bodies one may pair with, whatever the masks say.
type Role uint8

// The roles.
const (
	Active  Role = iota // pairs with active and passive bodies
	Passive             // pairs with active bodies only
	Inert               // never pairs, but searches find it
	Absent              // is left out altogether
)

func (f Filter) bit() uint32 { return 1 << (f.Layer & 31) }

func (f Filter) meets(o Filter) bool {
	return f.Role|o.Role < Inert && f.Role&o.Role == Active && (f.Mask&o.bit())|(o.Mask&f.bit()) != 0
}

// filter returns a body's filter. Without any, all bodies are on layer 0 and meet everything.
func (g *Grid) filter(id uint32) Filter {
	if g.filters == nil {
		return Filter{Mask: AllLayers}
	}
	return g.filters[id]
}

// canonical returns the same value for all filters that behave as f does, so that they compare equal.
func (f Filter) canonical() Filter {
	f.Layer &= 31
	switch {
	case f.Role >= Absent:
		return Filter{Role: Absent}
	case f.Role == Inert:
		f.Mask = 0
	}
	return f
}

// A filterSummary is the union of some bodies' filters. It tells whether two groups can form any pair.
type filterSummary struct {
	layers  uint32 // 0 if all are absent
	active  struct{ layers, masks uint32 }
	pairing struct{ layers, masks uint32 } // of the active and the passive
}

func (c *filterSummary) add(f Filter) {
	if f.Role < Absent {
		c.layers |= f.bit()
	}
	if f.Role == Active {
		c.active.layers |= f.bit()
		c.active.masks |= f.Mask
	}
	if f.Role < Inert {
		c.pairing.layers |= f.bit()
		c.pairing.masks |= f.Mask
	}
}

func (c *filterSummary) merge(o *filterSummary) {
	c.layers |= o.layers
	c.active.layers, c.active.masks = c.active.layers|o.active.layers, c.active.masks|o.active.masks
	c.pairing.layers, c.pairing.masks = c.pairing.layers|o.pairing.layers, c.pairing.masks|o.pairing.masks
}

// meets reports whether a body of c may meet one of o.
func (c *filterSummary) meets(o *filterSummary) bool { return c.seeks(o) || o.seeks(c) }

func (c *filterSummary) seeks(o *filterSummary) bool {
	return (c.active.masks&o.pairing.layers)|(c.active.layers&o.pairing.masks) != 0
}
