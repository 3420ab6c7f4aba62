package collide

import (
	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
	"example.com/throng/sim/collide/internal/model"
	"example.com/throng/sim/collide/internal/narrow"
	"example.com/throng/sim/collide/internal/solve"
	"example.com/throng/sim/collide/internal/task"
)

// A reporter is the stage that enters a tick's contacts in the ledger. That is hashed and saved, so
// near misses stay out of it.
type reporter struct {
	solve.Problem
	loop    *task.Loop[reporter]
	into    *ledger
	before  ledger
	tallies []tally // by block of nodes

	fresh, sleeping []Contact // views to merge
	spare           []Contact // where fresh ones wait for that
}

type tally struct {
	views  int // how many, and later where the first goes
	doomed bool
}

func newReporter(s *arche.Scope) *reporter {
	r := new(reporter)
	r.loop = task.NewLoop(s, r)
	return r
}

// report replaces the contacts in cs with those solved and those of sleeping bodies. If asked to keep last tick's, it returns them.
func (r *reporter) report(cs *Contacts, solved solve.Problem, sleeping []Contact, indexLimit int, keep bool) (before *ledger) {
	if keep {
		cs.ledger, r.before = r.before, cs.ledger
	}
	cs.empty(indexLimit)
	r.Problem, r.into = solved, &cs.ledger
	nodes := len(r.Entities)
	r.tallies = buffer.Scratch(r.tallies, buffer.Pieces(nodes, nodeBlock))
	r.loop.Run(nodes, nodeBlock, (*reporter).count)
	views := 0
	cs.doomed = emptied(cs.doomed)
	for i := range r.tallies {
		t := &r.tallies[i]
		t.views, views = views, views+t.views
		if t.doomed {
			from, to := buffer.Piece(i, nodes, nodeBlock)
			cs.doomed = r.appendDoomed(cs.doomed, uint32(from), uint32(to))
		}
	}
	cs.count = (views + len(sleeping)) / 2
	if len(sleeping) == 0 {
		cs.views = buffer.Scratch(cs.views, views)
		r.fresh = cs.views
		r.loop.Run(nodes, nodeBlock, (*reporter).file)
	} else {
		r.spare = buffer.Scratch(r.spare, views)
		r.fresh, r.sleeping = r.spare, sleeping
		r.loop.Run(nodes, nodeBlock, (*reporter).file)
		r.merge(indexLimit)
	}
	return &r.before
}

func (r *reporter) count(nodes task.Block) {
	var t tally
	contacts := r.Contacts[r.First[nodes.From]:r.First[nodes.To]]
	for i := range contacts {
		c := &contacts[i]
		if c.Touching {
			t.views++
		}
		t.doomed = t.doomed || c.Mine == model.Despawn
	}
	for node := nodes.From; node < nodes.To && r.Bounds.Limited; node++ {
		t.doomed = t.doomed || r.hasLeft(uint32(node))
	}
	r.tallies[nodes.Index] = t
}

func (r *reporter) appendDoomed(doomed []arche.Entity, from, to uint32) []arche.Entity {
	for node := from; node < to; node++ {
		goes := r.Bounds.Limited && r.hasLeft(node)
		for edge, end := r.Edges(node); edge < end; edge++ {
			goes = goes || r.Contacts[edge].Touching && r.Contacts[edge].Mine == model.Despawn
		}
		if goes {
			doomed = append(doomed, r.Entities[node])
		}
	}
	return doomed
}

// hasLeft reports whether a moving collider that despawns at the world bounds is outside them.
func (r *reporter) hasLeft(node uint32) bool {
	return !r.Colliders[node].Overlaps(r.Bounds.Box) && r.Bodies[node].Moves &&
		r.ResponseToBounds(node, r.Bounds.Response).Action == model.Despawn
}

func (r *reporter) file(nodes task.Block) {
	views, at := r.fresh, r.tallies[nodes.Index].views
	for node := uint32(nodes.From); node < uint32(nodes.To); node++ {
		a, first := &r.Colliders[node], at
		for edge, end := r.Edges(node); edge < end; edge++ {
			c, other := &r.Contacts[edge], r.Neighbours[edge]
			if !c.Touching {
				continue
			}
			b, v := &r.Colliders[other], &views[at]
			v.A, v.B, v.Normal, v.Depth = a.Entity, b.Entity, c.Normal, c.Depth
			v.Point = narrow.Point(a, b, c.Normal, r.Sweeps)
			v.ResponseA, v.ResponseB = responseOf(r.Response(node, c.Kind, b.Layer)), responseOf(r.Response(other, c.Kind, a.Layer))
			v.Kind, v.ReporterA, v.ReporterB = Kind(c.Kind), !a.Silent, !b.Silent
			at++
		}
		if at > first {
			r.into.first[a.Entity.Index()] = uint32(first + 1)
		}
	}
}
