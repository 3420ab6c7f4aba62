package sim

import (
	"fmt"

	"example.com/throng/arche"
	"example.com/throng/internal/handover"
)

// Keep says which of an entity's poses survives a change of parent.
type Keep int

const (
	// KeepLocal keeps the numbers, so the entity moves. A root's Transform counts as its local pose.
	KeepLocal Keep = iota
	// KeepWorld keeps the entity where it is, counting any move that its ancestors, old or new, have
	// made since the hierarchy last ran. That takes time in proportion to their number.
	KeepWorld
)

// Attach makes child the last child of parent, and gives it and its descendants the parent's update
// group. It refuses a cycle or a dead entity, and then changes nothing.
func Attach(w *arche.World, child, parent arche.Entity, keep Keep) error {
	if err := checkAttach(w, child, parent); err != nil {
		return err
	}
	local := localOf(w, child)
	if keep == KeepWorld {
		at, _ := worldPose(w, child)
		parentPose, _ := worldPose(w, parent)
		announceHandover(w, child, local)
		local = at.relativeTo(parentPose)
		if t := arche.Edit[Transform](w, child); t != nil {
			*t = at
		}
	} else if t := arche.Edit[Transform](w, child); t != nil {
		parentPose := transformOf(w, parent)
		t.Compose(&parentPose, &local)
	}
	unlink(w, child)
	family, had := arche.Get[children](w, parent)
	if !had {
		w.Add(parent, arche.With(children{}))
	}
	link(w, parent, family.last, child)
	below, lifted := makeLevel(w, child, parent)
	w.Add(child, arche.With(Parent{parent}), arche.With(local), arche.With(siblings{previous: family.last}), arche.With(below))
	if !lifted {
		relevel(w, child)
	}
	takeGroup(w, child, parent)
	return nil
}

// announceHandover tells history where child was, since it is drawn there for a little longer.
func announceHandover(w *arche.World, child arche.Entity, local Local) {
	arche.Send(w, handover.Event[arche.Entity, Local]{Child: child, From: parentOf(w, child), Local: local, Tick: w.Tick()})
}

func checkAttach(w *arche.World, child, parent arche.Entity) error {
	for _, e := range [...]arche.Entity{child, parent} {
		if !w.Alive(e) {
			return fmt.Errorf("sim: cannot attach %v to %v: entity %v is not alive", child, parent, e)
		}
	}
	if climb(w, parent, child) == child {
		return fmt.Errorf("sim: cannot attach %v to %v: it would be its own ancestor; detach %[2]v first", child, parent)
	}
	return nil
}

// climb finds whether e is a descendant of top. It walks up from e, but takes no more steps than top
// has descendants, so it costs the lesser of e's depth and the size of top's tree. It returns top if e
// is below it, the zero Entity if it passed e's root, and otherwise the ancestor at which it stopped.
func climb(w *arche.World, e, top arche.Entity) arche.Entity {
	for below := firstChild(w, top); !below.IsZero() && !e.IsZero() && e != top; below = nextBelow(w, below, top) {
		e = parentOf(w, e)
	}
	return e
}

// Detach makes child a root. It does nothing to an entity that has no parent.
func Detach(w *arche.World, child arche.Entity, keep Keep) {
	if parentOf(w, child).IsZero() {
		return
	}
	at := Transform(localOf(w, child))
	if keep == KeepWorld {
		at, _ = worldPose(w, child)
	}
	if t := arche.Edit[Transform](w, child); t != nil {
		*t = at
	}
	w.Remove(child, arche.TypeOf[Parent]())
	if !keepsLevels(w, child) {
		relevel(w, child)
	}
}

// worldPose returns the Transform that the hierarchy would give e now, which differs from the one
// that e has if an ancestor has moved since the hierarchy ran. It also reports whether e and all
// its ancestors have one, without which the hierarchy leaves e alone.
func worldPose(w *arche.World, e arche.Entity) (t Transform, placed bool) {
	t, placed = arche.Get[Transform](w, e)
	if !placed {
		return At(0, 0), false
	}
	parent := parentOf(w, e)
	if parent.IsZero() {
		return t, true
	}
	parentPose, placed := worldPose(w, parent)
	if placed {
		local := localOf(w, e)
		t.Compose(&parentPose, &local)
	}
	return t, placed
}

// CloneTree is [arche.World.Clone] for a prefab with descendants. The copy is a root, and values
// apply to it alone.
func CloneTree(w *arche.World, prefab arche.Entity, values ...arche.Value) arche.Entity {
	root := w.Clone(prefab, values...)
	cloneChildren(w, prefab, root)
	return root
}

// cloneChildren attaches each copy before it has descendants, so that none is moved twice.
func cloneChildren(w *arche.World, prefab, parent arche.Entity) {
	for child := firstChild(w, prefab); !child.IsZero(); child = nextSibling(w, child) {
		local := localOf(w, child)
		clone := w.Clone(child)
		if t := arche.Edit[Transform](w, clone); t != nil {
			*t = Transform(local)
		}
		// Only an observer that despawned one of the two could make this fail, and that is its choice.
		_ = Attach(w, clone, parent, KeepLocal)
		cloneChildren(w, child, clone)
	}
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

// dropGroups takes the group from all below e. It goes from the leaves up, so that no removal starts
// a cascade of its own.
func dropGroups(w *arche.World, e arche.Entity) {
	for child := firstChild(w, e); !child.IsZero(); child = nextSibling(w, child) {
		if w.Has(child, arche.TypeOf[arche.Group]()) {
			dropGroups(w, child)
			w.Remove(child, arche.TypeOf[arche.Group]())
		}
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
		at = parent
		if !w.Alive(at) {
			at = root
		}
	}
}
