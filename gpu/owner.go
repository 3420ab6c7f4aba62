package gpu

import (
	"math"

	"example.com/throng/arche"
)

// An ownerRank is the part of its place in the draw order that an entity takes from its owner.
type ownerRank struct {
	entity     arche.Entity
	rank       rank // without its space and its local order
	ownerLocal int8
}

func (k *Stack) rank(e arche.Entity) rank {
	var l ownerRank
	k.findOwner(e, &l, math.MaxUint32)
	return k.run(&l, k.OnScreen(e)).rank
}

// run returns an empty run at the rank of l's entity.
func (k *Stack) run(l *ownerRank, onScreen bool) run {
	r := run{rank: l.rank}
	r.entity, r.local = l.entity.Index(), k.order(l.entity).Local
	r.beforeOwner = r.local < l.ownerLocal
	if onScreen {
		r.class |= classScreen
	}
	return r
}

// findOwner replaces l with e's ownerRank, unless that takes more than limit steps. A climb that meets
// l's entity stops there.
func (k *Stack) findOwner(e arche.Entity, l *ownerRank, limit uint32) bool {
	owner, depth := e, uint32(0)
	for owner != l.entity || owner.IsZero() {
		order := k.order(owner)
		parent := k.inheritsFrom(owner, order)
		if parent.IsZero() {
			*l = k.ownRank(owner, order)
			break
		}
		if depth == limit {
			return false
		}
		owner, depth = parent, depth+1
	}
	l.entity = e
	l.rank.depth += depth
	return true
}

// inheritsFrom returns e's parent, or the zero Entity if e is its own owner.
func (k *Stack) inheritsFrom(e arche.Entity, order Order) arche.Entity {
	if !order.Inherit {
		return arche.Entity{}
	}
	return k.parent(e)
}

func (k *Stack) ownRank(owner arche.Entity, order Order) ownerRank {
	l := ownerRank{entity: owner, rank: rank{class: layerClass(order.Layer), owner: owner.Index()}, ownerLocal: order.Local}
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
	if f := k.placed(e); f.drawn {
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
