package collide

import (
	"sync/atomic"

	"example.com/throng/internal/buffer"
)

const (
	tallestStack = 256 // rounds; bodies above this are only shoved
	mostSolves   = 8   // for one body, which ends the to and fro of a squeeze
	bodyBlock    = 256
)

// stacks carries support upwards. Sharing each push by mass would let a stack sink into itself, so
// a body that a wall holds up becomes a wall to those resting on it, round by round.
type stacks struct {
	supporters, woken queue
	results           []revision // by place in woken
	round             uint32
}

type revision struct {
	outcome
	supports bool
}

// A queue collects bodies from parallel tasks. Its order is arbitrary, and nothing depends on it.
type queue struct {
	bodies []uint32
	count  atomic.Int64
}

func (q *queue) reset(room int) {
	q.bodies = buffer.Scratch(q.bodies, room)
	q.count.Store(0)
}

func (q *queue) add(b *body) { q.bodies[q.count.Add(1)-1] = b.first }

func (q *queue) blocks() int { return buffer.Pieces(int(q.count.Load()), bodyBlock) }

func (q *queue) block(i int) (from, to int) { return buffer.Piece(i, int(q.count.Load()), bodyBlock) }

func (p *pass) solve() {
	p.supporters.reset(len(p.bodies))
	p.fork(p.buckets, (*pass).choosePartners)
	p.fork(p.buckets, (*pass).solveBucket)
	p.results = buffer.Scratch(p.results, len(p.bodies))
	for p.round = 1; p.round <= tallestStack && p.supporters.blocks() > 0; p.round++ {
		p.woken.reset(len(p.bodies))
		p.fork(p.supporters.blocks(), (*pass).wakeBlock)
		p.supporters.reset(len(p.bodies))
		p.fork(p.woken.blocks(), (*pass).reviseBlock)
		p.fork(p.woken.blocks(), (*pass).commitBlock)
	}
}

func (p *pass) solveBucket(worker, bucket int) {
	for b := range p.bodiesIn(bucket) {
		if b.mass == 0 {
			continue
		}
		var supports bool
		if b.result, supports = p.solveBody(b, &p.workers[worker], false); supports {
			p.supporters.add(b)
		}
	}
}

// wakeBlock queues the bodies that rest on some supporters.
func (p *pass) wakeBlock(_, block int) {
	from, to := p.supporters.block(block)
	for _, at := range p.supporters.bodies[from:to] {
		b := &p.bodies[at]
		for i := b.first; i < b.end; i++ {
			c := &p.views[i]
			if !c.ResponseB.yields() || b.result.braced&toward(opposite(c.Normal)) == 0 {
				continue
			}
			other := &p.bodies[p.peers[i].body]
			if other.mass > 0 && other.solves < mostSolves && atomic.SwapUint32(&other.round, p.round) != p.round {
				p.woken.add(other)
			}
		}
	}
}

func (p *pass) reviseBlock(worker, block int) {
	from, to := p.woken.block(block)
	for i := from; i < to; i++ {
		r := &p.results[i]
		r.outcome, r.supports = p.solveBody(&p.bodies[p.woken.bodies[i]], &p.workers[worker], true)
	}
}

// commitBlock is a stage of its own, because a revision reads its neighbours' results.
func (p *pass) commitBlock(_, block int) {
	from, to := p.woken.block(block)
	for i := from; i < to; i++ {
		b, r := &p.bodies[p.woken.bodies[i]], &p.results[i]
		if r.supports && r.outcome != b.result {
			p.supporters.add(b)
		}
		b.result = r.outcome
		b.solves++
	}
}

// stackedOn returns the wall that a held-up body makes, where its own push has left it.
func (p *pass) stackedOn(edge uint32, other *body) wall {
	c := &p.views[edge]
	depth := c.Depth + other.result.push.Dot(c.Normal)
	return wall{way: way{c.Normal, depth}, edge: edge, velocity: other.result.velocity, stacked: true}
}
