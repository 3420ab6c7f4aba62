package sim

import "example.com/throng/arche"

// level orders the hierarchy: it is always greater in a child than in its parent. It is a shared
// component, so each level has its own chunks, which run as one wave.
//
// Usually it is the depth below the root, so that trees of one shape share tables. But a tall tree
// keeps its levels when it changes parent, and its new ancestors take lower ones to make room.
// Otherwise a chain built from the bottom up would be renumbered at each link, in quadratic time.
type level struct{ depth int32 }

func (level) Traits() arche.Traits { return arche.Shared }

const (
	// tallTree is the height from which a tree keeps its levels. If lower, ordinary trees would be
	// spread over more tables. If higher, a long chain would be renumbered more often.
	tallTree = 32
	// maxDrift keeps a chain that is forever extended at one end and cut at the other from overflowing.
	maxDrift = 1 << 30
)

func depthOf(w *arche.World, e arche.Entity) int32 {
	l, _ := arche.Get[level](w, e)
	return l.depth
}

// makeLevel returns the level that child is to have below parent, and whether it has lifted the
// ancestors so that child's descendants can keep theirs.
func makeLevel(w *arche.World, child, parent arche.Entity) (l level, lifted bool) {
	l.depth = depthOf(w, parent) + 1
	if !keepsLevels(w, child) || !climb(w, parent, child).IsZero() {
		return l, false
	}
	for below := firstChild(w, child); !below.IsZero(); below = nextSibling(w, below) {
		l.depth = min(l.depth, depthOf(w, below)-1)
	}
	for e, depth := parent, l.depth-1; !parentOf(w, e).IsZero() && depthOf(w, e) > depth; e, depth = parentOf(w, e), depth-1 {
		w.Add(e, arche.With(level{depth}))
	}
	return l, true
}

func keepsLevels(w *arche.World, e arche.Entity) bool {
	depth := depthOf(w, firstChild(w, e))
	return -maxDrift < depth && depth < maxDrift && isAsTallAs(w, e, tallTree)
}

// isAsTallAs reports whether e has a descendant that many steps below it.
func isAsTallAs(w *arche.World, e arche.Entity, steps int) bool {
	for child := firstChild(w, e); !child.IsZero(); child = nextSibling(w, child) {
		if steps == 1 || isAsTallAs(w, child, steps-1) {
			return true
		}
	}
	return false
}

// relevel numbers parent's descendants from its own level on.
func relevel(w *arche.World, parent arche.Entity) {
	want := level{depthOf(w, parent) + 1}
	for child := firstChild(w, parent); !child.IsZero(); child = nextSibling(w, child) {
		if depthOf(w, child) != want.depth {
			w.Add(child, arche.With(want))
			relevel(w, child)
		}
	}
}
