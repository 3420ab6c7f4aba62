package collide

import (
	"slices"
	"sync/atomic"

	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
	"example.com/throng/sim"
	"example.com/throng/sim/collide/internal/broad"
	"example.com/throng/sim/collide/internal/model"
	"example.com/throng/sim/collide/internal/shape"
	"example.com/throng/sim/geom"
)

// A placement is a box for every collider, which holds all that it may touch on this tick.
type placement struct {
	moving       *broad.Set // those with a velocity or a parent
	still        *broad.Set // the rest, with its grid built
	stillWritten bool       // some still collider may have changed
	stillChanged bool       // the grid has been built again
	firstChild   int        // in moving, where the children come last
	reached      []rowSet   // by chunk of moving: those at the world bounds
	anyFast      bool
	indexLimit   int // above every entity's index, or 0 if there is no collider
	paths
}

func (p *placement) len() int { return p.moving.Len() + p.still.Len() + p.pieces.Len() }

// A rowSet has a bit for each row of a chunk, which starts at first in the moving set.
type rowSet struct {
	first int
	words [arche.ChunkRows / 64]uint64
}

// atBounds lists the moving colliders that reach the world bounds.
func (p *placement) atBounds(yield func(arche.Entity) bool) {
	for chunk := range p.reached {
		set := &p.reached[chunk]
		for row := range buffer.Marks(set.words[:]).All {
			if !yield(p.moving.Entities[set.first+int(row)]) {
				return
			}
		}
	}
}

// A placer is the first stage, and makes the placement.
type placer struct {
	placement
	scope                   *arche.Scope
	store                   *store
	movingBoxes, stillBoxes boxCache
	roots, children         *source
	rigids                  arche.Reader[sim.RigidBody]
	velocities              arche.Reader[sim.Velocity]
	climb, visitJob         arche.Job
	visit                   func(rootChunk)

	bounds  model.Bounds
	sawFast atomic.Bool
}

func newPlacer(s *arche.Scope, store *store) *placer {
	p := &placer{scope: s, store: store, climb: store.climb}
	p.visitJob, p.movingBoxes.placed, p.stillBoxes.skipAbsent = p.visitRoots, p.stretchChunk, true
	p.roots, p.children = p.movingBoxes.addSource(s), p.movingBoxes.addSource(s)
	p.rigids, p.velocities = arche.MaybeRead[sim.RigidBody](p.roots.Query), arche.Read[sim.Velocity](p.roots.Query)
	arche.Exclude[sim.Parent](p.roots.Query)
	arche.Require[sim.Parent](p.children.Query)
	rest := p.stillBoxes.addSource(s)
	arche.Exclude[sim.Velocity](rest.Query)
	arche.Exclude[sim.Parent](rest.Query)
	s.OnRestore(p.movingBoxes.invalidate) // the walls are worth keeping, and their versions tell which changed
	p.release()
	return p
}

// release drops the placer's memory.
func (p *placer) release() {
	p.movingBoxes.release()
	p.stillBoxes.release()
	p.store.owners.known = nil
	p.placement = placement{moving: p.movingBoxes.Set, still: p.stillBoxes.Set, paths: paths{pieces: new(broad.Set)}}
}

func (p *placer) place(bounds *model.Bounds) *placement {
	p.bounds = *bounds
	p.stillWritten = p.stillBoxes.findChanges()
	p.stillChanged = p.stillWritten && p.stillBoxes.update()
	if p.stillChanged {
		p.still.Index(p.scope)
		p.typical = p.still.TypicalSize()
	}
	p.placeMoving()
	p.cutPaths()
	p.indexLimit = 0
	if p.len() > 0 {
		p.indexLimit = p.scope.IndexLimit()
	}
	return &p.placement
}

func (p *placer) placeMoving() {
	if p.movingBoxes.skipAbsent == p.bounds.Limited { // the bounds apply to inert colliders too
		p.movingBoxes.skipAbsent = !p.bounds.Limited
		p.movingBoxes.invalidate()
	}
	p.store.findOwners(p.children.Query, p.climb, p.scope.IndexLimit())
	stale := p.movingBoxes.findChanges()
	p.firstChild = p.children.first
	p.reached = p.reached[:0]
	if p.bounds.Limited {
		p.reached = buffer.Resized(p.reached, len(p.movingBoxes.chunks))
		clear(p.reached)
	}
	if stale {
		p.movingBoxes.update()
	}
	p.anyFast = p.sawFast.Swap(false)
}

// stretchChunk stretches the boxes of a chunk of moving colliders, and notes those at the world bounds.
func (p *placer) stretchChunk(c *arche.Chunk, src *source, state *chunkState) {
	boxes := p.moving.Boxes[state.first:][:state.count]
	st := stretcher{dt: p.store.dt, typical: p.typical, walkers: state.anySolid && p.store.responses.Get(state.head).stops()}
	if src == p.children {
		for i, e := range c.Entities() {
			var b model.Body
			p.store.readBody(&b, p.store.ownerOf(e))
			st.stretch(&boxes[i], sim.RigidBody{Gravity: b.Falls, Fast: b.Fast}, b.Velocity, b.Step)
		}
	} else if step := p.store.stepOf(c.Group()); step > 0 && (st.walkers || p.anyFastOrFalling(c, state)) {
		st.stretchAll(boxes, p.rigids.In(c), p.velocities.In(c), step)
	}
	state.long = st.sawLong
	if st.sawFast {
		p.sawFast.Store(true)
	}
	if p.bounds.Limited {
		p.reached[src.firstChunk+c.Index()] = p.atBoundsAmong(boxes, src.colliders.In(c), state)
	}
}

func (p *placer) anyFastOrFalling(c *arche.Chunk, state *chunkState) bool {
	version := p.rigids.Version(c)
	if version != 0 && version == state.rigids {
		return false
	}
	if slices.ContainsFunc(p.rigids.In(c), func(b sim.RigidBody) bool { return b.Fast || b.Gravity }) {
		return true
	}
	state.rigids = version
	return false
}

func (p *placer) atBoundsAmong(boxes []geom.Box, colliders []Collider, state *chunkState) rowSet {
	rows := rowSet{first: state.first}
	var list [arche.ChunkRows]uint32
	for _, i := range list[:reaching(list[:], boxes, &p.bounds.Box)] {
		if b := &boxes[i]; (!state.anyOff || !colliders[i].Off) && b.Min.Finite() && b.Max.Finite() {
			rows.words[i/64] |= 1 << (i % 64)
		}
	}
	return rows
}

// A stretcher stretches boxes back over the motion of the bodies that may end up anywhere along it.
// Those are the fast, the walkers, and the falling: a landing pushes a body back along its way, into
// whatever follows close behind.
type stretcher struct {
	dt, typical      float32
	walkers          bool // whether the chunk's colliders may be walkers
	sawFast, sawLong bool
}

func (s *stretcher) stretchAll(boxes []geom.Box, bodies []sim.RigidBody, velocities []sim.Velocity, step float32) {
	boxes, velocities = boxes[:len(bodies)], velocities[:len(bodies)]
	for i, b := range bodies {
		box, velocity := &boxes[i], velocities[i].Linear
		if !b.Fast && (b.Gravity || s.walkers && model.Strolls(box, velocity, s.dt)) {
			shape.Stretch(box, velocity.Scale(step))
		} else {
			s.stretch(box, b, velocity, step)
		}
	}
}

func (s *stretcher) stretch(box *geom.Box, b sim.RigidBody, velocity geom.Vec3, step float32) {
	motion := velocity.Scale(step)
	s.sawFast = s.sawFast || b.Fast
	switch {
	case step == 0:
	case b.Fast && broad.Pieces(box, motion, s.typical) > 1:
		s.sawLong = true
	case b.Fast || b.Gravity || s.walkers && model.Walks(box, velocity, s.dt):
		shape.Stretch(box, motion)
	}
}
