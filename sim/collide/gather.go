package collide

import (
	"sync/atomic"

	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
	"example.com/throng/sim/collide/internal/broad"
	"example.com/throng/sim/collide/internal/model"
	"example.com/throng/sim/collide/internal/task"
)

// nodeBlock is how many nodes a task takes.
const nodeBlock = 256

// A gatherer is the stage that copies the components of a graph's nodes into a scene.
type gatherer struct {
	scene     model.Scene
	store     *store
	loop      *task.Loop[gatherer]
	sawWalker atomic.Bool
	leads     []uint32 // by entity index, for the bodies that have no node of their own
}

func newGatherer(s *arche.Scope, store *store) *gatherer {
	g := &gatherer{store: store}
	g.loop = task.NewLoop(s, g)
	return g
}

func (g *gatherer) gather(graph model.Graph, nodes *broad.Sorter) *model.Scene {
	s, n := &g.scene, len(graph.Entities)
	s.Graph = graph
	s.Colliders, s.Bodies, s.Responses = buffer.Scratch(s.Colliders, n), buffer.Scratch(s.Bodies, n), buffer.Scratch(s.Responses, n)
	g.loop.Run(n, nodeBlock, (*gatherer).gatherBlock)
	s.AnyWalks = g.sawWalker.Swap(false)
	if g.store.owners.any {
		g.joinParts(nodes)
	}
	return s
}

// gatherBlock is made of short loops, so that the cache misses of many nodes overlap.
func (g *gatherer) gatherBlock(nodes task.Block) {
	s, store := &g.scene, g.store
	entities := s.Entities[nodes.From:nodes.To]
	colliders, bodies := s.Colliders[nodes.From:nodes.To], s.Bodies[nodes.From:nodes.To]
	for i, e := range entities {
		store.readCollider(&colliders[i], e)
	}
	for i, e := range entities {
		store.readBody(&bodies[i], store.ownerOf(e))
	}
	var last *Responses
	stops, anyWalks := true, false
	for i, e := range entities {
		c, b, own := &colliders[i], &bodies[i], store.responses.Get(e)
		if own != last {
			last, stops = own, own.stops()
		}
		c.Lead, c.Next, c.Custom = uint32(nodes.From+i), model.None, own != nil
		if c.Custom {
			s.Responses[c.Lead] = (*choices)(own)
		}
		c.Walks = stops && c.Solid != 0 && b.Mass > 0 && !b.Falls && model.Walks(&c.Box, b.Velocity, store.dt)
		anyWalks = anyWalks || c.Walks
	}
	if anyWalks {
		g.sawWalker.Store(true)
	}
}

// joinParts links the nodes of each body that has several.
func (g *gatherer) joinParts(nodes *broad.Sorter) {
	s := &g.scene
	g.leads = buffer.Resized(g.leads, len(g.store.owners.known))
	for node, e := range s.Entities {
		body := s.Bodies[node].Entity
		if body == e {
			continue
		}
		lead, ok := nodes.Node(body)
		if !ok {
			// What an earlier tick left in the table fails this test, unless it is right.
			first := &g.leads[body.Index()]
			if int(*first) >= node || s.Bodies[*first].Entity != body {
				*first = uint32(node)
				continue
			}
			lead = *first
		}
		part, head := &s.Colliders[node], &s.Colliders[lead]
		part.Lead, part.Next, head.Next = lead, head.Next, uint32(node)
	}
}
