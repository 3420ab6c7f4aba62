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
	parents          arche.Reader[Parent]
	locals           arche.Reader[Local]
	transforms       arche.Writer[Transform]
	parentTransforms arche.Finder[Transform]
	gathered         arche.Scratch[gatheredParents]

	family        Family
	unplaced      *arche.Query // parents with no transform
	unplacedBelow buffer.Marks // by entity index: their descendants, which cannot be placed either
}

func setUpHierarchy(s *arche.Scope) arche.Job {
	q := s.Query()
	ParentsFirst(q)
	h := &hierarchy{
		parents: arche.Read[Parent](q), locals: arche.Read[Local](q),
		transforms: arche.Write[Transform](q), parentTransforms: arche.Lookup[Transform](q),
		gathered: arche.PerWorker[gatheredParents](s),
		family:   NewFamily(q), unplaced: s.Query(),
	}
	arche.Require[children](h.unplaced)
	arche.Exclude[Transform](h.unplaced)
	arche.MaybeRead[arche.Disabled](h.unplaced)
	if arche.Debug {
		warnOfFarEntities(s) // of roots too, so the system runs even with no children
	} else {
		s.Needs(q)
	}
	locals, propagate := arche.Lookup[Local](q), h.propagate
	return func(*arche.Chunk) {
		if h.parentTransforms.AnyChanged() || locals.AnyChanged() {
			h.markUnplaced()
			q.Run(propagate)
		}
	}
}

func (h *hierarchy) markUnplaced() {
	h.unplacedBelow.Clear()
	for c := range h.unplaced.Chunks {
		for _, e := range c.Entities() {
			h.markBelow(e)
		}
	}
}

// markBelow stops at any child with no transform, which markUnplaced visits itself.
func (h *hierarchy) markBelow(e arche.Entity) {
	for child := range h.family.Children(e) {
		if h.parentTransforms.Get(child) != nil {
			h.unplacedBelow.Add(child.Index())
			h.markBelow(child)
		}
	}
}

func (h *hierarchy) propagate(c *arche.Chunk) {
	parents := h.parents.In(c)
	if !h.locals.Changed(c) && !h.transforms.Changed(c) && !h.anyMoved(parents) {
		return
	}
	// Finding all the parents first lets their cache misses overlap.
	gathered := h.gathered.In(c)
	complete := gather(gathered[:len(parents)], parents, h.parentTransforms)
	if !h.unplacedBelow.Empty() {
		complete = false
		for i, e := range c.Entities() {
			if h.unplacedBelow.Has(e.Index()) {
				gathered[i] = nil
			}
		}
	}
	composeAll(h.transforms.In(c), gathered, h.locals.In(c), complete)
	clear(gathered[:len(parents)]) // one pointer would keep a whole column from being freed
}

func gather(gathered []*Transform, parents []Parent, transforms arche.Finder[Transform]) (complete bool) {
	complete = true
	for i, p := range parents {
		gathered[i] = transforms.Get(p.entity)
		if gathered[i] == nil {
			complete = false
		}
	}
	return complete
}

func (h *hierarchy) anyMoved(parents []Parent) bool {
	for i, p := range parents {
		if (i == 0 || p != parents[i-1]) && h.parentTransforms.Changed(p.entity) {
			return true
		}
	}
	return false
}
