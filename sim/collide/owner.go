package collide

import (
	"sync/atomic"

	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
)

// shortClimb is how many ancestors a collider looks at by itself, in parallel with the others. Deeper
// ones share their answers, or a chain would cost the square of its length.
const shortClimb = 4

// owners remembers the bodies of the colliders that have parents, for one tick.
type owners struct {
	known   []ownership // by entity index
	round   uint64
	any     bool
	pending atomic.Bool // some climb was not short
}

type ownership struct {
	body  arche.Entity // the nearest at or above the entity, or zero
	round uint64       // in which it was found
}

// findOwners finds the body that owns each of a query's colliders. climb is [store.climb] as a job,
// made once so that this does not allocate.
func (s *store) findOwners(children *arche.Query, climb arche.Job, indexLimit int) {
	o := &s.owners
	o.round++
	o.any = children.Len() > 0
	if !o.any {
		return
	}
	o.known = buffer.Resized(o.known, indexLimit)
	children.Run(climb)
	if !o.pending.Swap(false) {
		return
	}
	for c := range children.Chunks {
		for _, e := range c.Entities() {
			s.climbFar(e)
		}
	}
}

func (s *store) climb(c *arche.Chunk) {
	o := &s.owners
	for _, e := range c.Entities() {
		at, climbed := e, 0
		for ; climbed <= shortClimb && !at.IsZero() && !s.isBody(at); climbed++ {
			at = s.family.Parent(at)
		}
		if climbed <= shortClimb {
			o.known[e.Index()] = ownership{at, o.round}
		} else {
			o.pending.Store(true)
		}
	}
}

// climbFar leaves its answer with every entity that it passes.
func (s *store) climbFar(e arche.Entity) {
	o, top := &s.owners, e
	for !top.IsZero() && o.known[top.Index()].round != o.round && !s.isBody(top) {
		top = s.family.Parent(top)
	}
	found := ownership{top, o.round}
	if !top.IsZero() {
		if known := &o.known[top.Index()]; known.round == o.round {
			found = *known
		} else {
			*known = found
		}
	}
	for at := e; at != top; at = s.family.Parent(at) {
		o.known[at.Index()] = found
	}
}

// ownerOf returns the nearest body at or above a collider, or the collider itself if there is none.
func (s *store) ownerOf(e arche.Entity) arche.Entity {
	if o := &s.owners; o.any {
		if known := &o.known[e.Index()]; known.round == o.round && !known.body.IsZero() {
			return known.body
		}
	}
	return e
}
