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
	f.scene.WarmNeighbours(nodes.From, nodes.To, false)
	for node := uint32(nodes.From); node < uint32(nodes.To); node++ {
		if a := &f.scene.Colliders[node]; a.Round && !a.Custom && f.sweeps == nil {
			f.findForSphere(node)
			continue
		}
		for edge, end := f.scene.Edges(node); edge < end; edge++ {
			f.find(node, edge)
		}
	}
}

func (f *Finder) find(node, edge uint32) {
	s, c, other := f.scene, &f.contacts[edge], f.scene.Neighbours[edge]
	kind, a, b := s.Kind(node, edge), &s.Colliders[node], &s.Colliders[other]
	if kind == 0 {
		*c = model.Contact{}
		return
	}
	switch {
	case b.OneWay && kind&model.Solid != 0:
		c.Manifold = shape.Land(&a.Shape, &b.Box)
	case a.OneWay && kind&model.Solid != 0:
		c.Manifold = shape.Land(&b.Shape, &a.Box).Flipped()
	default:
		c.Manifold = shape.Collide(&a.Shape, &b.Shape, model.TieBreak(a.Entity, b.Entity))
	}
	if f.sweeps.either(a, b) {
		c.Manifold, _ = f.sweeps.contact(a, b, c.Manifold)
	}
	c.Kind, c.Touching = kind, c.Depth >= 0
	c.Mine, c.Theirs = s.Response(node, kind, b.Layer).Action, s.Response(other, kind, a.Layer).Action
}

// findForSphere is find for all of a plain sphere's edges. It is quick for those to its like, of
// which a crowd is made.
func (f *Finder) findForSphere(node uint32) {
	colliders, a := f.scene.Colliders, &f.scene.Colliders[node]
	from, to := f.scene.Edges(node)
	center, radius, contacts, last := a.Center(), a.Radius(), f.contacts[from:to], model.None
	for i, other := range f.scene.Neighbours[from:to] {
		b, c := &colliders[other], &contacts[i]
		apart, kind := center.Sub(b.Center()), model.KindOf(a, b)
		distance := apart.Len()
		if b.Round && !b.Custom && kind&model.Solid != 0 && a.Lead != b.Lead && other != last && distance > 0 {
			m := shape.Apart(apart, distance, radius+b.Radius())
			c.Normal, c.Depth, c.Kind, c.Mine, c.Theirs, c.Touching = m.Normal, m.Depth, kind, model.Stop, model.Stop, m.Depth >= 0
		} else {
			f.find(node, from+uint32(i))
		}
		last = other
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
