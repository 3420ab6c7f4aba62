package collide

import (
	"example.com/throng/arche"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/grid"
)

// A rootChunk is a placed chunk of moving colliders that have no parent and are due on every tick.
type rootChunk struct {
	first      int  // in the moving set
	edited     bool // its rows or its colliders may have changed since the last tick
	entities   []arche.Entity
	transforms []sim.Transform
	colliders  []Collider
	velocities []sim.Velocity
	rigids     []sim.RigidBody // or nil
	boxes      []geom.Box
	filters    []grid.Filter
}

func (p *placer) rootChunk(c *arche.Chunk) (chunk rootChunk, ok bool) {
	state := &p.movingBoxes.chunks[c.Index()]
	if state.skipped || c.Group().Period > 1 {
		return rootChunk{}, false
	}
	return rootChunk{
		state.first, state.edited, c.Entities(), p.roots.transforms.In(c), p.roots.colliders.In(c), p.velocities.In(c), p.rigids.In(c),
		p.moving.Boxes[state.first:][:state.count], p.moving.Filters[state.first:][:state.count],
	}, true
}

// rootChunks lists them on the calling goroutine.
func (p *placer) rootChunks(yield func(rootChunk) bool) {
	for c := range p.roots.Chunks {
		if chunk, ok := p.rootChunk(c); ok && !yield(chunk) {
			return
		}
	}
}

// forRoots visits them in parallel.
func (p *placer) forRoots(visit func(rootChunk)) {
	p.visit = visit
	p.roots.Run(p.visitJob)
}

func (p *placer) visitRoots(c *arche.Chunk) {
	if chunk, ok := p.rootChunk(c); ok {
		p.visit(chunk)
	}
}
