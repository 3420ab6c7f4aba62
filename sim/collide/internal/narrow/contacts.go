// Package narrow is the narrow phase: it tests the exact shapes of each pair, and takes fast bodies
// back to their first hit.
package narrow

import (
	"example.com/throng/internal/buffer"
	"example.com/throng/sim/collide/internal/model"
	"example.com/throng/sim/collide/internal/shape"
	"example.com/throng/sim/collide/internal/task"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/grid"
)

// nodeBlock is how many nodes a task takes.
const nodeBlock = 128

// A Finder gives each edge of a scene its contact.
type Finder struct {
	loop     *task.Loop[Finder]
	scene    *model.Scene
	sweeps   Sweeps
	contacts []model.Contact
}

// NewFinder returns a finder that works on the given runner.
func NewFinder(runner grid.Runner) *Finder {
	f := new(Finder)
	f.loop = task.NewLoop(runner, f)
	return f
}

// Find returns the contacts by edge, which are valid until the next call.
func (f *Finder) Find(scene *model.Scene, sweeps Sweeps) []model.Contact {
	f.scene, f.sweeps = scene, sweeps
	f.contacts = buffer.Scratch(f.contacts, len(scene.Neighbours))
	f.loop.Run(len(scene.Entities), nodeBlock, (*Finder).findBlock)
	return f.contacts
}

func (f *Finder) findBlock(nodes task.Block) {
	s := f.scene
	for node := uint32(nodes.From); node < uint32(nodes.To); node++ {
		a := &s.Colliders[node]
		for edge, end := s.Edges(node); edge < end; edge++ {
			c, other := &f.contacts[edge], s.Neighbours[edge]
			kind, b := s.Kind(node, edge), &s.Colliders[other]
			if kind == 0 {
				*c = model.Contact{}
				continue
			}
			c.Manifold = shape.Collide(&a.Shape, &b.Shape, model.TieBreak(a.Entity, b.Entity))
			if f.sweeps.either(a, b) {
				c.Manifold, _ = f.sweeps.contact(a, b, c.Manifold)
			}
			c.Kind, c.Touching = kind, c.Depth >= 0
			c.Mine, c.Theirs = s.Response(node, kind, b.Layer).Action, s.Response(other, kind, a.Layer).Action
		}
	}
}

// Point returns where two colliders touch, given the normal of their contact.
func Point(a, b *model.Collider, normal geom.Vec3, sweeps Sweeps) geom.Vec3 {
	if sweeps.either(a, b) {
		_, point := sweeps.contact(a, b, shape.Collide(&a.Shape, &b.Shape, model.TieBreak(a.Entity, b.Entity)))
		return point
	}
	return shape.ContactPoint(&a.Shape, &b.Shape, normal)
}
