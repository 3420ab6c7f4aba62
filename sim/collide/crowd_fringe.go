package collide

import (
	"slices"
	"sync/atomic"

	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
	"example.com/throng/sim/collide/internal/broad"
	"example.com/throng/sim/collide/internal/model"
	"example.com/throng/sim/collide/internal/shape"
	"example.com/throng/sim/collide/internal/solve"
	"example.com/throng/sim/collide/internal/task"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/grid"
)

const (
	// wallMargin is how far beyond its path a member is paired, in its radii. Its crowd pushes it by at
	// most one radius and slides it by a fifth of one, so its centre can't get into a wall unseen.
	wallMargin = 0.25
	// boundsMargin is the same for the world bounds, which not even its rim may cross.
	boundsMargin = 1.25
	// fringeBlock is how many colliders or members one task searches around.
	fringeBlock = 256
)

// A fringe finds the members of a dense crowd that may touch anything else. Each of those gets a
// node in the graph too, with edges to all but its fellow members.
type fringe struct {
	crowd *crowdBuilder
	loop  *task.Loop[fringe]
	rest  broad.Set
	slots buffer.Marks // of the members in the graph
	twins []solve.Twin

	set   *broad.Set
	pairs []memberPair
	found atomic.Int64
}

// A memberPair is a member and a collider of some set.
type memberPair struct{ slot, id uint32 }

func newFringe(s *arche.Scope, crowd *crowdBuilder) *fringe {
	f := &fringe{crowd: crowd}
	f.loop = task.NewLoop(s, f)
	return f
}

// others returns the moving colliders that are not members.
func (f *fringe) others(moving *broad.Set) *broad.Set {
	if f.crowd.Members == 0 {
		return moving
	}
	n := moving.Len() - f.crowd.Members
	f.rest.Resize(n)
	f.rest.Resize(0)
	for id := 0; f.rest.Len() < n; id++ {
		id += slices.Index(f.crowd.Taken[id:], false)
		f.rest.Append(moving, id)
	}
	return &f.rest
}

// wake wakes the members, and the sleeping bodies that they come near.
func (f *fringe) wake(z *sleeper) {
	if f.crowd.Members == 0 || z.asleep == 0 {
		return
	}
	for _, e := range f.crowd.Entities {
		if b := z.find(e); b != nil {
			z.wake(b.island)
		}
	}
	for _, m := range f.findPairs(&z.set) {
		z.wake(z.bodies[m.id].island)
	}
	z.dropWoken()
}

// pair lists the pairs that the members form with some indexed sets, and the members near the bounds.
func (f *fringe) pair(list *broad.List, bounds *model.Bounds, sets []*broad.Set, pieces *broad.Set) {
	f.slots.Clear()
	if f.crowd.Members == 0 {
		return
	}
	for _, set := range sets {
		f.pairWith(list, set)
	}
	f.pairWith(list, pieces)
	for face := 0; bounds.Limited && face < 6; face++ {
		f.crowd.Near(beyond(&bounds.Box, face), boundsMargin, func(slot int) {
			list.AddAlone(f.crowd.Entities[slot])
			f.slots.Add(uint32(slot))
		})
	}
}

func (f *fringe) pairWith(list *broad.List, set *broad.Set) {
	for _, m := range f.findPairs(set) {
		list.Pairs = append(list.Pairs, broad.Pair{A: f.crowd.Entities[m.slot], B: set.Entities[m.id]})
		f.slots.Add(m.slot)
	}
}

// beyond returns all the space past one of a box's six faces.
func beyond(box *geom.Box, face int) geom.Box {
	space := geom.Box{Min: shape.Splat(-shape.Huge), Max: shape.Splat(shape.Huge)}
	axis := face / 2
	if face%2 == 0 {
		*shape.On(&space.Max, axis) = *shape.On(&box.Min, axis)
	} else {
		*shape.On(&space.Min, axis) = *shape.On(&box.Max, axis)
	}
	return space
}

// nodes returns the members that are in a graph, in the order of their slots.
func (f *fringe) nodes(graph *broad.Sorter) []solve.Twin {
	f.twins = f.twins[:0]
	for slot := range f.slots.All {
		node, _ := graph.Node(f.crowd.Entities[slot])
		f.twins = append(f.twins, solve.Twin{Node: node, Slot: slot})
	}
	return f.twins
}

// findPairs returns the pairs that members form with an indexed set, in any order. It loops over
// whichever side is cheaper, and searches the other.
func (f *fringe) findPairs(set *broad.Set) []memberPair {
	const searchCost = 4 // of one search in a grid, relative to one in the crowd's cells
	f.set, f.pairs = set, f.pairs[:cap(f.pairs)]
	for {
		if set.Len() > searchCost*f.crowd.Members {
			f.loop.Run(len(f.crowd.Entities), fringeBlock, (*fringe).lookFromMembers)
		} else {
			f.loop.Run(set.Len(), fringeBlock, (*fringe).lookFromSet)
		}
		found := int(f.found.Swap(0))
		if found <= len(f.pairs) {
			return f.pairs[:found]
		}
		f.pairs = buffer.Scratch(f.pairs, 2*found)
	}
}

func (f *fringe) lookFromMembers(slots task.Block) {
	for slot := slots.From; slot < slots.To; slot++ {
		if f.crowd.Entities[slot].IsZero() {
			continue
		}
		f.set.Grid.Overlapping(f.crowd.Box(slot, wallMargin), grid.AllLayers, func(id uint32) bool {
			if f.mayPair(int(id)) {
				f.add(slot, int(id))
			}
			return true
		})
	}
}

func (f *fringe) lookFromSet(ids task.Block) {
	for id := ids.From; id < ids.To; id++ {
		if f.mayPair(id) {
			f.crowd.Near(f.set.Boxes[id], wallMargin, func(slot int) { f.add(slot, id) })
		}
	}
}

func (f *fringe) mayPair(id int) bool {
	filter, crowd, box := f.set.Filters[id], f.crowd.filter, &f.set.Boxes[id]
	return filter.Role != grid.Absent && (crowd.watches.Has(filter.Layer) || crowd.layers&Mask(filter.Mask) != 0) && box.Min.Finite() && box.Max.Finite()
}

// add records a pair. If there is no room it only counts it, and findPairs tries again with more.
func (f *fringe) add(slot, id int) {
	if at := f.found.Add(1) - 1; at < int64(len(f.pairs)) {
		f.pairs[at] = memberPair{uint32(slot), uint32(id)}
	}
}
