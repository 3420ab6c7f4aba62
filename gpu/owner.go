package gpu

import "example.com/throng/arche"

// A lineage is what an entity takes from its owner.
type lineage struct {
	entity     arche.Entity
	rank       rank // without its space and its local order
	ownerLocal int8
}

func (k *Stack) rank(e arche.Entity) rank {
	var l lineage
	return k.run(e, k.OnScreen(e), &l).rank
}

// run returns an empty run at e's rank. last is the lineage from the previous call: a walk that
// meets that entity can stop, so that a long chain costs one step a link.
func (k *Stack) run(e arche.Entity, onScreen bool, last *lineage) run {
	k.trace(e, last)
	r := run{rank: last.rank}
	r.entity, r.local = e.Index(), k.order(e).Local
	r.beforeOwner = r.local < last.ownerLocal
	if onScreen {
		r.class |= classScreen
	}
	return r
}

// trace replaces l with e's lineage.
func (k *Stack) trace(e arche.Entity, l *lineage) {
	owner, depth := e, uint32(0)
	for owner != l.entity || owner.IsZero() {
		order := k.order(owner)
		if order.Inherit {
			if parent := k.parent(owner); !parent.IsZero() {
				owner, depth = parent, depth+1
				continue
			}
		}
		*l = k.ownLineage(owner, order)
		break
	}
	l.entity = e
	l.rank.depth += depth
}

func (k *Stack) ownLineage(owner arche.Entity, order Order) lineage {
	l := lineage{rank: rank{class: layerClass(order.Layer), owner: owner.Index()}, ownerLocal: order.Local}
	if order.YSort {
		if bottom, ok := k.bottom(owner); ok {
			l.rank.class |= classYSort
			l.rank.height = heightKey(bottom + order.Offset)
		}
	}
	return l
}

// bottom returns the lower edge of what e draws, and whether it draws anything.
func (k *Stack) bottom(e arche.Entity) (float32, bool) {
	if f := k.figure(e); f.drawn {
		return f.bottom(), true
	}
	bottom, painted := k.canvas.bottoms[e]
	return bottom, painted
}

func (k *Stack) order(e arche.Entity) Order {
	if order := k.orders.Get(e); order != nil {
		return *order
	}
	return Order{}
}
