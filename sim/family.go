package sim

import (
	"iter"

	"example.com/throng/arche"
)

// Parent marks a child. [Attach] adds it and [Detach] removes it.
type Parent struct{ entity arche.Entity }

// Entity returns the parent.
func (p Parent) Entity() arche.Entity { return p.entity }

// Traits implements [arche.Traited].
func (Parent) Traits() arche.Traits { return arche.NoClone }

// Companions implements [arche.Accompanied].
func (Parent) Companions() []arche.Type {
	return []arche.Type{arche.TypeOf[Local](), arche.TypeOf[siblings](), arche.TypeOf[level]()}
}

// Install implements [arche.Installer].
func (Parent) Install(w *arche.World) {
	arche.OnRemove[Parent](w, unlink)
	arche.OnRemove[children](w, despawnDescendants)
	arche.OnAdd[arche.Group](w, spreadGroup)
	arche.OnRemove[arche.Group](w, dropGroups)
	w.Register(arche.TypeOf[switchedOff](), arche.TypeOf[offWithAncestor]())
}

// Children form a linked list, which keeps their order and needs no memory outside the tables.
type (
	children struct{ first, last arche.Entity }
	siblings struct{ previous, next arche.Entity }
)

func (children) Traits() arche.Traits { return arche.NoClone }

// ParentsFirst makes a query match only children, and run them level by level. Its job may then
// write a component of its entities while looking up that of their parents.
func ParentsFirst(terms arche.Terms) {
	arche.Waves(terms, func(l level) int { return int(l.depth) })
}

// Family is a handle for walking the hierarchy inside a system.
type Family struct {
	parents  arche.Finder[Parent]
	children arche.Finder[children]
	siblings arche.Finder[siblings]
}

// NewFamily lets a query's job walk the hierarchy.
func NewFamily(terms arche.Terms) Family {
	return Family{arche.Lookup[Parent](terms), arche.Lookup[children](terms), arche.Lookup[siblings](terms)}
}

// Parent returns e's parent, or the zero Entity if it has none.
func (f Family) Parent(e arche.Entity) arche.Entity {
	if p := f.parents.Get(e); p != nil {
		return p.entity
	}
	return arche.Entity{}
}

// Children lists e's children in the order in which they were attached.
func (f Family) Children(e arche.Entity) iter.Seq[arche.Entity] {
	return func(yield func(arche.Entity) bool) {
		for child := f.first(e); !child.IsZero() && yield(child); {
			child = f.next(child)
		}
	}
}

// Descendants lists everything below e, each entity before its own children.
func (f Family) Descendants(e arche.Entity) iter.Seq[arche.Entity] {
	return func(yield func(arche.Entity) bool) {
		for at := f.first(e); !at.IsZero() && yield(at); {
			at = f.after(at, e)
		}
	}
}

func (f Family) first(e arche.Entity) arche.Entity {
	if c := f.children.Get(e); c != nil {
		return c.first
	}
	return arche.Entity{}
}

func (f Family) next(e arche.Entity) arche.Entity {
	if s := f.siblings.Get(e); s != nil {
		return s.next
	}
	return arche.Entity{}
}

// after returns what follows e in a depth-first walk below root.
func (f Family) after(e, root arche.Entity) arche.Entity {
	next := f.first(e)
	for ; next.IsZero() && e != root && !e.IsZero(); e = f.Parent(e) {
		next = f.next(e)
	}
	return next
}

// Children returns a copy of the list of e's children, so the world may be changed while looping
// over it. Systems use [Family.Children].
func Children(w *arche.World, e arche.Entity) []arche.Entity {
	var list []arche.Entity
	for child := firstChild(w, e); !child.IsZero(); child = nextSibling(w, child) {
		list = append(list, child)
	}
	return list
}

func parentOf(w *arche.World, e arche.Entity) arche.Entity {
	p, _ := arche.Get[Parent](w, e)
	return p.entity
}

func firstChild(w *arche.World, e arche.Entity) arche.Entity {
	c, _ := arche.Get[children](w, e)
	return c.first
}

func nextSibling(w *arche.World, e arche.Entity) arche.Entity {
	s, _ := arche.Get[siblings](w, e)
	return s.next
}

// nextBelow returns what follows e in a depth-first walk below root.
func nextBelow(w *arche.World, e, root arche.Entity) arche.Entity {
	next := firstChild(w, e)
	for ; next.IsZero() && e != root && !e.IsZero(); e = parentOf(w, e) {
		next = nextSibling(w, e)
	}
	return next
}
