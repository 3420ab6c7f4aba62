package collide

import (
	"sync/atomic"

	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
	"example.com/throng/sim/grid"
)

// An edge is one side of a pair of colliders that may touch.
type edge struct {
	body, self arche.Entity // body is self for a collider that has none
	other      uint32       // the other collider's entity index
	link       uint32       // twice the pair's number, plus one for its second side
}

// alone is the link of an edge with no other side. It brings in a collider that is at the world
// bounds, though it may touch nothing else.
const alone = ^uint32(0)

const edgeBlock = 256

// linker turns the grid's pairs into edges, in whatever order the workers get there.
type linker struct {
	edges  []edge
	linked atomic.Int64 // how many of them are filled

	// What the tasks of the current fork work on.
	pairs []grid.Pair
	a, b  *feed
}

func (p *pass) growEdges(by int) {
	n, had := len(p.edges), p.edges
	if p.edges = buffer.Scratch(had, n+by); n+by > cap(had) {
		copy(p.edges, had)
	}
	p.linked.Store(int64(n))
}

// claimEdges returns the place of the first of n edges for a task to fill.
func (p *pass) claimEdges(n int) uint32 { return uint32(p.linked.Add(int64(n)) - int64(n)) }

func (p *pass) link(pairs []grid.Pair, a, b *feed) {
	p.pairs, p.a, p.b = pairs, a, b
	p.growEdges(2 * len(pairs))
	p.fork(buffer.Pieces(len(pairs), edgeBlock), (*pass).linkBlock)
	p.edges = p.edges[:p.linked.Load()]
}

func (p *pass) linkBlock(worker, block int) {
	from, to := buffer.Piece(block, len(p.pairs), edgeBlock)
	pairs := p.dropNearMisses(p.pairs[from:to], &p.workers[worker])
	link := p.claimEdges(2 * len(pairs))
	for _, pair := range pairs {
		a, b := p.a.entities[pair.A], p.b.entities[pair.B]
		edges := (*[2]edge)(p.edges[link:])
		edges[0] = edge{p.owner(p.a, pair.A), a, b.Index(), link}
		edges[1] = edge{p.owner(p.b, pair.B), b, a.Index(), link + 1}
		if edges[0].body == edges[1].body {
			edges[0].link, edges[1].link = alone, alone
		}
		link += 2
	}
}

// dropNearMisses leaves out the pairs that meet only in the corner of a sphere's box. In a settled
// crowd of spheres that is nearly all of them.
func (p *pass) dropNearMisses(pairs []grid.Pair, s *scratch) []grid.Pair {
	kept, doubtful := s.pairs[:0], s.doubtful[:0]
	for _, pair := range pairs {
		if p.a.round[pair.A] || p.b.round[pair.B] {
			doubtful = append(doubtful, pair)
		} else {
			kept = append(kept, pair)
		}
	}
	for _, pair := range doubtful { // as in warm
		s.sink += p.a.boxes[pair.A].Max.Z + p.b.boxes[pair.B].Max.Z
	}
	for _, pair := range doubtful {
		a, b := p.a.reach(pair.A), p.b.reach(pair.B)
		if core := a.core(); !(b.distance(&core) > a.Radius()+a.tolerance()+b.tolerance()) {
			kept = append(kept, pair)
		}
	}
	return kept
}

// reach returns a shape that holds all that a collider may touch on this tick.
func (f *feed) reach(id uint32) Shape {
	return Shape{f.boxes[id], f.round[id] && (f.stretched == nil || !f.stretched[id])}
}

func (p *pass) owner(r *feed, id uint32) arche.Entity {
	if child := int(id) - p.firstChild(); child >= 0 && r == p.moving {
		return p.owners[child]
	}
	return r.entities[id]
}

func (p *pass) linkLoners() {
	p.growEdges(len(p.loners))
	p.fork(buffer.Pieces(len(p.loners), edgeBlock), (*pass).lonerBlock)
}

func (p *pass) lonerBlock(_, block int) {
	from, to := buffer.Piece(block, len(p.loners), edgeBlock)
	edges := p.edges[p.claimEdges(to-from):]
	for i, id := range p.loners[from:to] {
		edges[i] = edge{p.owner(p.moving, id), p.moving.entities[id], alone, alone}
	}
}
