package sim

import (
	"fmt"

	"example.com/throng/arche"
)

// Keep says which of an entity's poses survives a change of parent.
type Keep int

const (
	// KeepLocal keeps the numbers, so the entity moves. A root's Transform counts as its local pose.
	KeepLocal Keep = iota
	// KeepWorld keeps the entity where it is.
	KeepWorld
)

// Attach makes child the last child of parent, and gives it and its descendants the parent's update
// group. It refuses a cycle or a dead entity, and then changes nothing. It takes time in proportion
// to the child's descendants, so build deep trees from the top.
func Attach(w *arche.World, child, parent arche.Entity, keep Keep) error {
	if err := checkAttach(w, child, parent); err != nil {
		return err
	}
	above := transformOf(w, parent)
	local := localOf(w, child)
	if keep == KeepWorld {
		local = transformOf(w, child).within(above)
	} else if t := arche.Edit[Transform](w, child); t != nil {
		t.Compose(&above, &local)
	}
	unlink(w, child)
	family, had := arche.Get[children](w, parent)
	if !had {
		w.Add(parent, arche.With(children{}))
	}
	link(w, parent, family.last, child)
	below := levelBelow(w, parent)
	w.Add(child, arche.With(Parent{parent}), arche.With(local), arche.With(siblings{previous: family.last}), arche.With(below))
	relevel(w, child)
	takeGroup(w, child, parent)
	return nil
}

func checkAttach(w *arche.World, child, parent arche.Entity) error {
	for _, e := range [...]arche.Entity{child, parent} {
		if !w.Alive(e) {
			return fmt.Errorf("sim: cannot attach %v to %v: entity %v is not alive", child, parent, e)
		}
	}
	cycle := child == parent
	if !firstChild(w, child).IsZero() {
		for e := parent; !e.IsZero() && !cycle; e = parentOf(w, e) {
			cycle = e == child
		}
	}
	if cycle {
		return fmt.Errorf("sim: cannot attach %v to %v: it would be its own ancestor; detach %[2]v first", child, parent)
	}
	return nil
}

// Detach makes child a root. It does nothing to an entity that has no parent.
func Detach(w *arche.World, child arche.Entity, keep Keep) {
	if parentOf(w, child).IsZero() {
		return
	}
	if t := arche.Edit[Transform](w, child); t != nil && keep == KeepLocal {
		*t = Transform(localOf(w, child))
	}
	w.Remove(child, arche.TypeOf[Parent]())
	relevel(w, child)
}

// CloneTree is [arche.World.Clone] for a prefab with descendants. The copy is a root, and values
// apply to it alone.
func CloneTree(w *arche.World, prefab arche.Entity, values ...arche.Value) arche.Entity {
	root := w.Clone(prefab, values...)
	for child := firstChild(w, prefab); !child.IsZero(); child = nextSibling(w, child) {
		local := localOf(w, child)
		twin := CloneTree(w, child)
		if t := arche.Edit[Transform](w, twin); t != nil {
			*t = Transform(local)
		}
		// Only an observer that despawned one of the two could make this fail, and that is its choice.
		_ = Attach(w, twin, root, KeepLocal)
	}
	return root
}

func transformOf(w *arche.World, e arche.Entity) Transform {
	if t, ok := arche.Get[Transform](w, e); ok {
		return t
	}
	return At(0, 0)
}

func localOf(w *arche.World, e arche.Entity) Local {
	if local, ok := arche.Get[Local](w, e); ok {
		return local
	}
	return Local(transformOf(w, e))
}

// link puts child after last, at the end of parent's list.
func link(w *arche.World, parent, last, child arche.Entity) {
	family := arche.Edit[children](w, parent)
	family.last = child
	if last.IsZero() {
		family.first = child
	} else {
		arche.Edit[siblings](w, last).next = child
	}
}

// unlink takes e out of its parent's list, if it is in one.
func unlink(w *arche.World, e arche.Entity) {
	family := arche.Edit[children](w, parentOf(w, e))
	if family == nil {
		return
	}
	s, _ := arche.Get[siblings](w, e)
	if previous := arche.Edit[siblings](w, s.previous); previous != nil {
		previous.next = s.next
	} else {
		family.first = s.next
	}
	if next := arche.Edit[siblings](w, s.next); next != nil {
		next.previous = s.previous
	} else {
		family.last = s.previous
	}
	*arche.Edit[Parent](w, e) = Parent{}
}

func levelBelow(w *arche.World, parent arche.Entity) level {
	l, _ := arche.Get[level](w, parent)
	return level{l.depth + 1}
}

func relevel(w *arche.World, parent arche.Entity) {
	want := levelBelow(w, parent)
	for child := firstChild(w, parent); !child.IsZero(); child = nextSibling(w, child) {
		if l, _ := arche.Get[level](w, child); l != want {
			w.Add(child, arche.With(want))
			relevel(w, child)
		}
	}
}

// takeGroup gives child its parent's group. The observers on Group carry it further down.
func takeGroup(w *arche.World, child, parent arche.Entity) {
	if group, ok := arche.Get[arche.Group](w, parent); ok {
		w.Add(child, arche.With(group))
	} else {
		w.Remove(child, arche.TypeOf[arche.Group]())
	}
}

func spreadGroup(w *arche.World, e arche.Entity) {
	if parent := parentOf(w, e); !parent.IsZero() {
		takeGroup(w, e, parent) // a child has no say in its group
	}
	for child := firstChild(w, e); !child.IsZero(); child = nextSibling(w, child) {
		takeGroup(w, child, e)
	}
}

// despawnDescendants goes from the leaves up, so that no despawn starts a cascade of its own.
func despawnDescendants(w *arche.World, root arche.Entity) {
	for at := root; w.Alive(root); {
		if child := firstChild(w, at); !child.IsZero() {
			at = child
			continue
		}
		if at == root {
			return
		}
		parent := parentOf(w, at)
		w.Despawn(at)
		unlink(w, at) // it is still here if its own despawn is what led to this one
		if at = parent; !w.Alive(at) {
			at = root
		}
	}
}
