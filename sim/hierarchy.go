package sim

import (
	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
)

// HierarchySystem returns the system "hierarchy", which computes each child's [Transform] from its
// [Local] pose and its parent's Transform. It skips chunks in which neither has changed.
func HierarchySystem() arche.System {
	return arche.System{Name: "hierarchy", Phase: arche.Physics, Priority: 400, RealTime: true, Setup: setUpHierarchy}
}

type hierarchy struct {
	parents    arche.Reader[Parent]
	locals     arche.Reader[Local]
	transforms arche.Writer[Transform]
	above      arche.Finder[Transform]
	gathered   arche.Scratch[gatheredParents]

	family   Family
	unplaced *arche.Query // parents with no transform
	cutOff   buffer.Marks // everything below those
}

func setUpHierarchy(s *arche.Scope) arche.Job {
	q := s.Query()
	ParentsFirst(q)
	h := &hierarchy{
		parents: arche.Read[Parent](q), locals: arche.Read[Local](q),
		transforms: arche.Write[Transform](q), above: arche.Lookup[Transform](q),
		gathered: arche.PerWorker[gatheredParents](s),
		family:   NewFamily(q), unplaced: s.Query(),
	}
	arche.Require[children](h.unplaced)
	arche.Exclude[Transform](h.unplaced)
	arche.MaybeRead[arche.Disabled](h.unplaced)
	if arche.Debug {
		watchReach(s) // of roots too, so the system runs even with no children
	} else {
		s.Needs(q)
	}
	locals, propagate := arche.Lookup[Local](q), h.propagate
	return func(*arche.Chunk) {
		if h.above.AnyChanged() || locals.AnyChanged() {
			h.findCutOff()
			q.Run(propagate)
		}
	}
}

func (h *hierarchy) findCutOff() {
	h.cutOff.Clear()
	for c := range h.unplaced.Chunks {
		for _, e := range c.Entities() {
			h.cutOffBelow(e)
		}
	}
}

// cutOffBelow stops at any child with no transform, which has its own turn.
func (h *hierarchy) cutOffBelow(e arche.Entity) {
	for child := range h.family.Children(e) {
		if h.above.Get(child) != nil {
			h.cutOff.Add(child.Index())
			h.cutOffBelow(child)
		}
	}
}

func (h *hierarchy) propagate(c *arche.Chunk) {
	parents := h.parents.In(c)
	if !h.locals.Changed(c) && !h.transforms.Changed(c) && !h.anyMoved(parents) {
		return
	}
	// Finding all the parents first lets their cache misses overlap.
	above := h.gathered.In(c)
	complete := gather(above[:len(parents)], parents, h.above)
	if !h.cutOff.Empty() {
		complete = false
		for i, e := range c.Entities() {
			if h.cutOff.Has(e.Index()) {
				above[i] = nil
			}
		}
	}
	composeAll(h.transforms.In(c), above, h.locals.In(c), complete)
	clear(above[:len(parents)]) // one pointer would keep a whole column from being freed
}

func gather(above []*Transform, parents []Parent, transforms arche.Finder[Transform]) (complete bool) {
	complete = true
	for i, p := range parents {
		if above[i] = transforms.Get(p.entity); above[i] == nil {
			complete = false
		}
	}
	return complete
}

func (h *hierarchy) anyMoved(parents []Parent) bool {
	for i, p := range parents {
		if (i == 0 || p != parents[i-1]) && h.above.Changed(p.entity) {
			return true
		}
	}
	return false
}
