package sim

import "example.com/throng/arche"

// These tags say why an entity is disabled, so that EnableTree undoes no more than DisableTree did.
type (
	switchedOff     struct{} // it was given to DisableTree
	offWithAncestor struct{} // it was enabled until an ancestor was
)

func (switchedOff) Traits() arche.Traits     { return arche.NoClone }
func (offWithAncestor) Traits() arche.Traits { return arche.NoClone }

// DisableTree gives e and all its descendants the [arche.Disabled] tag, as for a pool.
func DisableTree(w *arche.World, e arche.Entity) {
	w.Add(e, arche.With(arche.Disabled{}), arche.With(switchedOff{}))
	for below := firstChild(w, e); !below.IsZero(); below = nextBelow(w, below, e) {
		if !w.Has(below, arche.TypeOf[arche.Disabled]()) {
			w.Add(below, arche.With(arche.Disabled{}), arche.With(offWithAncestor{}))
		}
	}
}

// EnableTree undoes [DisableTree]. Descendants that were disabled in their own right stay so. It
// sends a [Teleport], so that the family is drawn where it is now and not where it was last seen.
func EnableTree(w *arche.World, e arche.Entity) {
	if !w.Has(e, arche.TypeOf[arche.Disabled]()) && !w.Has(e, arche.TypeOf[switchedOff]()) {
		return
	}
	enable(w, e)
	enableBelow(w, e)
	arche.Send(w, Teleport{e})
}

func enableBelow(w *arche.World, e arche.Entity) {
	for child := firstChild(w, e); !child.IsZero(); child = nextSibling(w, child) {
		if w.Has(child, arche.TypeOf[switchedOff]()) {
			continue
		}
		if w.Has(child, arche.TypeOf[offWithAncestor]()) {
			enable(w, child)
		}
		enableBelow(w, child)
	}
}

func enable(w *arche.World, e arche.Entity) {
	w.Remove(e, arche.TypeOf[arche.Disabled](), arche.TypeOf[switchedOff](), arche.TypeOf[offWithAncestor]())
}
