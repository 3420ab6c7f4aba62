package broad

import (
	"cmp"
	"math"
	"slices"

	"example.com/throng/arche"
	"example.com/throng/sim/collide/internal/shape"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/grid"
)

// PairBudget returns how many pairs n moving colliders may form before heaps are thinned. The
// tightest crowd has about 13 a body. The constant lets 250 on one point keep every contact.
func PairBudget(n int) int { return 16*n + 1<<15 }

// heapSize is how many bodies, with their centres within half a width of each other, count as a heap:
// a pile on one spot, as after a mass spawn. Pressure alone never packs so many.
const heapSize = 8

// A Thinner keeps bodies that were spawned on one spot from forming a number of pairs that grows as
// the square of theirs. Of each heap it keeps one, and sets the rest aside as surplus. Those meet
// everything but each other, so the one that is kept still drives them apart.
type Thinner struct {
	Kept, Surplus Set
	members       []member
}

// A member is a body and the cell that it is in. Bodies share a cell only with their like.
type member struct {
	cell     [6]int64 // x, y, z, the exponent of its side, and the body's layer and mask
	priority uint64
	id       int
}

// Thin splits a set. heaps says which colliders are solid bodies, since no other's contacts may be
// left out. The one that is kept changes with the tick.
func (t *Thinner) Thin(s *Set, tick int64, heaps func(arche.Entity) bool) {
	t.Kept.Resize(0)
	t.Surplus.Resize(0)
	t.members = t.members[:0]
	for id, f := range s.Filters {
		box, e := &s.Boxes[id], s.Entities[id]
		if f.Role != grid.Active || !box.Center().Finite() || !box.Size().Finite() || !heaps(e) {
			t.Kept.Append(s, id)
			continue
		}
		random := arche.NewRand(e.Bits() ^ uint64(tick)<<32)
		t.members = append(t.members, member{cellOf(box, f), random.Uint64(), id})
	}
	slices.SortFunc(t.members, func(a, b member) int {
		return cmp.Or(slices.Compare(a.cell[:], b.cell[:]), cmp.Compare(a.priority, b.priority), a.id-b.id)
	})
	for rest := t.members; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].cell == rest[0].cell {
			n++
		}
		for i, m := range rest[:n] {
			if i == 0 || n < heapSize {
				t.Kept.Append(s, m.id)
			} else {
				t.Surplus.Append(s, m.id)
			}
		}
		rest = rest[n:]
	}
}

// cellOf returns a cell whose side is a power of two, between a quarter and a half of the box's.
func cellOf(box *geom.Box, f grid.Filter) [6]int64 {
	const farthest = 1 << 62 // keeps the conversion to int64 defined
	_, exponent := math.Frexp(float64(shape.Largest(box.Size())))
	coordinate := func(v float32) int64 {
		return int64(min(max(math.Floor(math.Ldexp(float64(v), 2-exponent)), -farthest), farthest))
	}
	center := box.Center()
	return [6]int64{coordinate(center.X), coordinate(center.Y), coordinate(center.Z), int64(exponent), int64(f.Layer), int64(f.Mask)}
}
