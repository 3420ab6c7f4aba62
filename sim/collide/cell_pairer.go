package collide

import (
	"cmp"
	"slices"
	"sync/atomic"

	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
	"example.com/throng/sim/collide/internal/broad"
	"example.com/throng/sim/collide/internal/cells"
	"example.com/throng/sim/collide/internal/dense"
	"example.com/throng/sim/collide/internal/task"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/grid"
)

// A cellPairer lists the boxes of cells that each collider may touch. Such a box is fixed and silent,
// so two colliders need not share its node, and there is nothing to sort or to merge.
type cellPairer struct {
	maps   *cells.Maps
	store  *store
	fringe *fringe
	loop   *task.Loop[cellPairer]

	found      []cellPair // each collider's are in the order of their names, but need not lie together
	still      []cellPair // the still colliders' share
	stillValid bool       // still is up to date

	set    *broad.Set
	filled atomic.Int64
	long   buffer.Marks // by entity index: those whose paths are cut into pieces
}

type cellPair struct {
	collider arche.Entity
	piece    cells.Piece
	slot     uint32 // of a member of the dense crowd
}

func newCellPairer(s *arche.Scope, store *store, fringe *fringe, maps *cells.Maps) *cellPairer {
	p := &cellPairer{maps: maps, store: store, fringe: fringe}
	p.loop = task.NewLoop(s, p)
	return p
}

// pair adds a pair to the list for each box that it finds near the dense crowd or the colliders of some
// sets. The boxes take the entity indexes from the placement's limit on.
func (p *cellPairer) pair(list *broad.List, placed *placement, sets []*broad.Set) {
	p.found = p.found[:0]
	p.stillValid = p.stillValid && !placed.stillWritten
	if len(p.maps.Solid) == 0 {
		return
	}
	if !p.stillValid {
		p.long.Clear()
		p.scan(placed.still)
		p.still = append(p.still[:0], p.found...)
		p.stillValid = true
	}
	p.found = append(p.found[:0], p.still...)
	p.scanPaths(placed)
	for _, set := range sets {
		if set != placed.still {
			p.scan(set)
		}
	}
	p.scanCrowd()
	for i := range p.found {
		list.Pairs = append(list.Pairs, broad.Pair{A: p.found[i].collider, B: arche.EntityFromBits(uint64(placed.indexLimit+i) << 32)})
	}
}

// scanPaths scans the pieces of long paths. Those overlap and find many boxes twice, so it removes
// duplicates. A path covers its collider's own box, so later scans skip that collider.
func (p *cellPairer) scanPaths(placed *placement) {
	p.long.Clear()
	first := len(p.found)
	p.scan(placed.pieces)
	slices.SortFunc(p.found[first:], func(a, b cellPair) int {
		return cmp.Or(cmp.Compare(a.collider.Index(), b.collider.Index()), cmp.Compare(a.piece.Name.Bits(), b.piece.Name.Bits()))
	})
	p.found = p.found[:first+len(slices.Compact(p.found[first:]))]
	for _, path := range placed.long {
		p.long.Add(placed.moving.Entities[path.id].Index())
	}
}

func (p *cellPairer) scan(set *broad.Set) {
	p.set = set
	p.collect(set.Len(), (*cellPairer).scanBlock)
}

// scanCrowd brings the members that are near cells into the fringe.
func (p *cellPairer) scanCrowd() {
	f, first := p.fringe, len(p.found)
	if f.crowd.Members == 0 {
		return
	}
	p.collect(len(f.crowd.Entities), (*cellPairer).scanMembers)
	for i := range p.found[first:] {
		f.slots.Add(p.found[first+i].slot)
	}
}

// collect appends the pairs that a loop finds. If they don't fit it has counted them, and goes again.
func (p *cellPairer) collect(n int, find func(*cellPairer, task.Block)) {
	for first := len(p.found); ; {
		p.filled.Store(int64(first))
		p.loop.Run(n, nodeBlock, find)
		end := int(p.filled.Load())
		if end <= cap(p.found) {
			p.found = p.found[:end]
			return
		}
		p.found = slices.Grow(p.found, end-first+end/4)
	}
}

// A cellBatch is some of one task's pairs, which saves it from contending for each.
type cellBatch struct {
	pairs [64]cellPair
	n     int
}

func (p *cellPairer) add(batch *cellBatch, pair cellPair) {
	if batch.n == len(batch.pairs) {
		p.flush(batch)
	}
	batch.pairs[batch.n] = pair
	batch.n++
}

func (p *cellPairer) flush(batch *cellBatch) {
	if end := int(p.filled.Add(int64(batch.n))); end <= cap(p.found) {
		copy(p.found[end-batch.n:end], batch.pairs[:batch.n])
	}
	batch.n = 0
}

func (p *cellPairer) scanBlock(ids task.Block) {
	var batch cellBatch
	set := p.set
	for _, m := range p.maps.Solid {
		for id := ids.From; id < ids.To; id++ {
			if set.Filters[id].Role != grid.Active {
				continue
			}
			m.Each(&set.Boxes[id], func(piece cells.Piece) bool {
				e := set.Entities[id]
				if !set.Boxes[id].Size().Finite() || p.long.Has(e.Index()) || p.store.ownerOf(e) == m.Entity {
					return false
				}
				if meetsPiece(Mask(set.Filters[id].Mask), &set.Boxes[id], set.Radii[id], &piece) {
					p.add(&batch, cellPair{collider: e, piece: piece})
				}
				return true
			})
		}
	}
	p.flush(&batch)
}

func (p *cellPairer) scanMembers(slots task.Block) {
	var batch cellBatch
	for first := slots.From; first < slots.To; first += dense.Lanes {
		group := p.fringe.crowd.GroupBox(first, wallMargin)
		for _, m := range p.maps.Solid {
			if !m.SurelyClear(&group) {
				p.scanGroup(&batch, m, first)
			}
		}
	}
	p.flush(&batch)
}

func (p *cellPairer) scanGroup(batch *cellBatch, m *cells.Map, first int) {
	crowd := p.fringe.crowd
	for slot := first; slot < first+dense.Lanes; slot++ {
		if crowd.Entities[slot].IsZero() {
			continue
		}
		box := crowd.Box(slot, wallMargin)
		m.Each(&box, func(piece cells.Piece) bool {
			if meetsPiece(crowd.filter.watches, &box, 0, &piece) {
				p.add(batch, cellPair{crowd.Entities[slot], piece, uint32(slot)})
			}
			return true
		})
	}
}

// meetsPiece reports whether a collider may touch a piece. watches is the layers that the collider is
// solid or a trigger to, and radius is how far the corners of its box are rounded off.
func meetsPiece(watches Mask, box *geom.Box, radius float32, piece *cells.Piece) bool {
	return (piece.Trigger || watches.Has(piece.Layer)) && (radius == 0 || broad.MayTouch(box, &piece.Box, radius, box.Max.Z+piece.Max.Z))
}
