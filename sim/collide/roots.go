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
	note := &p.movers.chunks[c.Index()]
	if note.skipped || c.Group().Period > 1 {
		return rootChunk{}, false
	}
	return rootChunk{
		note.first, note.edited, c.Entities(), p.roots.transforms.In(c), p.roots.colliders.In(c), p.velocities.In(c), p.rigids.In(c),
		p.moving.Boxes[note.first:][:note.count], p.moving.Filters[note.first:][:note.count],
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
