package collide

import (
	"example.com/throng/arche"
	"example.com/throng/sim/collide/internal/broad"
	"example.com/throng/sim/collide/internal/cells"
	"example.com/throng/sim/collide/internal/model"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/grid"
)

// A pairer is the stage that lists the colliders whose boxes meet.
type pairer struct {
	scope      *arche.Scope
	store      *store
	sleeper    *sleeper
	fringe     *fringe
	list       *broad.List
	cells      *cellPairer
	thinner    broad.Thinner
	canHeap    func(arche.Entity) bool
	stillPairs []grid.Pair
	indexed    []*broad.Set // between them they hold every collider that is awake and in no dense crowd, once

	movingPairs int // how many the moving boxes form with each other
	thinned     bool
}

func newPairer(s *arche.Scope, store *store, sleeper *sleeper, fringe *fringe, maps *cells.Maps) *pairer {
	p := &pairer{scope: s, store: store, sleeper: sleeper, fringe: fringe, list: broad.NewList(s), cells: newCellPairer(s, store, fringe, maps)}
	p.canHeap = p.isSolidBody
	return p
}

func (p *pairer) pair(placed *placement, bounds *model.Bounds) []broad.Pair {
	p.list.Clear()
	p.indexed = p.indexed[:0]
	if placed.pieces.Len() > 0 {
		placed.pieces.Index(p.scope)
	}
	p.pairMoving(placed)
	if placed.stillChanged {
		p.stillPairs = append(p.stillPairs[:0], placed.still.Grid.Pairs()...)
	}
	p.list.Add(p.stillPairs, placed.still, placed.still)
	p.join(placed.still)
	if pieces := placed.pieces; pieces.Len() > 0 {
		p.list.Add(pieces.Grid.Pairs(), pieces, pieces)
		p.pairWithIndexed(pieces)
	}
	p.fringe.pair(p.list, bounds, p.indexed, placed.pieces)
	for _, path := range placed.long {
		p.list.AddAlone(placed.moving.Entities[path.id])
	}
	for e := range placed.atBounds {
		if p.sleeper.find(e) == nil {
			p.list.AddAlone(e)
		}
	}
	p.cells.pair(p.list, placed, p.indexed)
	return p.list.Pairs
}

// indexAwake indexes the moving colliders that are awake, once they have woken those that they come near.
func (p *pairer) indexAwake(placed *placement) *broad.Set {
	p.fringe.wake(p.sleeper)
	others := p.fringe.others(placed.moving)
	awake := p.sleeper.awakeOf(others)
	awake.Index(p.scope)
	p.sleeper.wakeTouched(awake)
	p.sleeper.wakeTouched(placed.pieces)
	if p.sleeper.dropWoken() {
		awake = p.sleeper.awakeOf(others)
		awake.Index(p.scope)
	}
	return awake
}

func (p *pairer) pairMoving(placed *placement) {
	awake, budget := p.indexAwake(placed), broad.PairBudget(placed.moving.Len())
	if p.sleeper.asleep > 0 {
		budget -= p.sleeper.pairs
	}
	pairs, ok := awake.Grid.PairsUpTo(budget)
	p.movingPairs, p.thinned = len(pairs), !ok
	switch {
	case ok:
		p.list.Add(pairs, awake, awake)
		p.join(awake)
	case p.sleeper.asleep > 0: // whether heaps are thinned must not depend on who sleeps
		p.sleeper.wakeAll()
		p.pairMoving(placed)
	default:
		p.pairThinned(awake)
	}
}

func (p *pairer) pairThinned(moving *broad.Set) {
	p.thinner.Thin(moving, p.store.tick, p.canHeap)
	kept, surplus := &p.thinner.Kept, &p.thinner.Surplus
	kept.Index(p.scope)
	surplus.Index(p.scope)
	p.list.Add(kept.Grid.Pairs(), kept, kept)
	p.join(kept)
	p.join(surplus)
}

// join pairs an indexed set with those before it, and adds it to them.
func (p *pairer) join(set *broad.Set) {
	p.pairWithIndexed(set)
	p.indexed = append(p.indexed, set)
}

func (p *pairer) pairWithIndexed(set *broad.Set) {
	for _, other := range p.indexed {
		p.list.AddBetween(other, set)
	}
}

// isSolidBody reports whether a collider belongs to a body that its like push away, and watches for none of them.
func (p *pairer) isSolidBody(e arche.Entity) bool {
	c, own := p.store.colliders.Get(e), p.store.responses.Get(e)
	pushed := own == nil || own.Solid[c.Layer&31].Action <= Stick
	return pushed && c.Solid.Has(c.Layer) && !c.Trigger.Has(c.Layer) && p.store.isBody(p.store.ownerOf(e))
}

// overlapping calls visit with each collider on the given layers whose box overlaps box.
func (p *pairer) overlapping(box geom.Box, layers uint32, visit func(arche.Entity)) {
	for _, set := range p.indexed {
		set.Grid.Overlapping(box, layers, func(id uint32) bool {
			visit(set.Entities[id])
			return true
		})
	}
	if z := p.sleeper; z.asleep > 0 {
		z.set.Grid.Overlapping(box, layers, func(id uint32) bool {
			if e := z.set.Entities[id]; z.find(e) != nil {
				visit(e)
			}
			return true
		})
	}
}

// AppendWalls implements solve.Terrain.
func (p *pairer) AppendWalls(walls []model.Collider, box geom.Box, c *model.Collider) []model.Collider {
	body := p.store.ownerOf(c.Entity)
	add := func(wall model.Collider) {
		if model.KindOf(c, &wall)&model.Solid != 0 && (!c.Silent || !wall.Silent) && (!wall.OneWay || p.store.droppers.Get(body) == nil) {
			walls = append(walls, wall)
		}
	}
	p.overlapping(box, c.Solid, func(e arche.Entity) {
		if !p.store.isBody(p.store.ownerOf(e)) {
			var wall model.Collider
			p.store.readCollider(&wall, e)
			wall.OneWay = p.store.isOneWay(e)
			add(wall)
		}
	})
	for _, m := range p.cells.maps.Solid {
		if m.Entity != body {
			m.Each(&box, func(piece cells.Piece) bool {
				add(piece.Collider())
				return true
			})
		}
	}
	return walls
}
