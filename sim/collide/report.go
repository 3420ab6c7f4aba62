package collide

import (
	"runtime"
	"sync/atomic"

	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
	"example.com/throng/sim/collide/internal/cells"
	"example.com/throng/sim/collide/internal/model"
	"example.com/throng/sim/collide/internal/narrow"
	"example.com/throng/sim/collide/internal/shape"
	"example.com/throng/sim/collide/internal/solve"
	"example.com/throng/sim/collide/internal/task"
)

// A reporter is the stage that enters a tick's contacts in the ledger. That is hashed and saved, so
// near misses stay out of it.
type reporter struct {
	solve.Problem
	loop      *task.Loop[reporter]
	into      *ledger
	before    ledger
	runs      []run // by node
	anyDoomed atomic.Bool
	maps      *cells.Maps
	mapViews  []uint32 // by map

	fresh, sleeping []Contact // views to merge
	spare           []Contact // where fresh ones wait for that
}

// A run is where one node's views go.
type run struct{ first, count uint32 }

func newReporter(s *arche.Scope, maps *cells.Maps) *reporter {
	r := &reporter{maps: maps}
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
	r.runs = buffer.Scratch(r.runs, nodes)
	r.loop.Run(nodes, nodeBlock, (*reporter).count)
	var views int
	if r.Cells == 0 {
		views = int(r.layOut(r.Order, 0))
	} else {
		views = int(r.layOutWithCells())
	}
	cs.doomed = emptied(cs.doomed)
	if r.anyDoomed.Swap(false) {
		cs.doomed = r.appendDoomed(cs.doomed)
	}
	cs.count = (views + len(sleeping)) / 2
	if len(sleeping) == 0 {
		cs.views = buffer.Scratch(cs.views, views)
		r.fresh = cs.views
		r.writeAllViews()
	} else {
		r.spare = buffer.Scratch(r.spare, views)
		r.fresh, r.sleeping = r.spare, sleeping
		r.writeAllViews()
		r.merge(indexLimit)
	}
	return &r.before
}

// layOut gives some nodes their runs, from one view on, and returns the view after the last.
func (r *reporter) layOut(nodes []uint32, view uint32) uint32 {
	for _, node := range nodes {
		r.runs[node].first = view
		view += r.runs[node].count
	}
	return view
}

func (r *reporter) writeAllViews() {
	r.loop.Run(len(r.Entities), nodeBlock, (*reporter).writeViews)
	if r.Cells > 0 {
		r.loop.Run(len(r.Real()), nodeBlock, (*reporter).nameMaps)
	}
}

func (r *reporter) count(nodes task.Block) {
	doomed := false
	for node := uint32(nodes.From); node < uint32(nodes.To); node++ {
		contacts, views := r.Contacts[r.First[node]:r.First[node+1]], uint32(0)
		for i := range contacts {
			if contacts[i].Touching {
				views++
			}
			doomed = doomed || contacts[i].Mine == model.Despawn
		}
		r.runs[node].count, doomed = views, doomed || r.Bounds.Limited && r.hasLeft(node)
	}
	if doomed {
		r.anyDoomed.Store(true)
	}
}

func (r *reporter) appendDoomed(doomed []arche.Entity) []arche.Entity {
	for _, node := range r.Real() {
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

func (r *reporter) writeViews(nodes task.Block) {
	views, first, colliders := r.fresh, r.into.first, r.Colliders
	if r.Local { // or else the views follow each other
		r.warm(r.runs[nodes.From:nodes.To])
	}
	r.WarmNeighbours(nodes.From, nodes.To, false)
	for node := uint32(nodes.From); node < uint32(nodes.To); node++ {
		a, at := &colliders[node], r.runs[node].first
		from, to := r.Edges(node)
		contacts, neighbours := r.Contacts[from:to], r.Neighbours[from:to]
		for i := range contacts {
			c, b := &contacts[i], &colliders[neighbours[i]]
			if !c.Touching {
				continue
			}
			v := &views[at]
			v.A, v.B, v.Normal, v.Depth = a.Entity, b.Entity, c.Normal, c.Depth
			if a.Round && b.Round && r.Sweeps == nil {
				v.Point = shape.Midway(a.Center(), a.Radius(), b.Center(), b.Radius(), c.Normal)
			} else {
				v.Point = narrow.Point(a, b, c.Normal, r.Sweeps)
			}
			v.ResponseA, v.ResponseB = Response{Action: Action(c.Mine)}, Response{Action: Action(c.Theirs)}
			if a.Custom || b.Custom {
				v.ResponseA, v.ResponseB = responseOf(r.Response(node, c.Kind, b.Layer)), responseOf(r.Response(neighbours[i], c.Kind, a.Layer))
			}
			v.Kind, v.ReporterA, v.ReporterB = Kind(c.Kind), !a.Silent, !b.Silent
			at++
		}
		if run := r.runs[node]; run.count > 0 && !a.IsCell() {
			first[a.Entity.Index()] = run.first + 1
		}
	}
}

// warm draws the places of some views into the cache. Its loop is so short that many misses overlap,
// where filing would wait for each in turn.
func (r *reporter) warm(runs []run) {
	var sum Kind
	for _, run := range runs {
		views := r.fresh[run.first:][:run.count]
		for i := range views {
			sum += views[i].Kind
		}
	}
	runtime.KeepAlive(sum)
}
