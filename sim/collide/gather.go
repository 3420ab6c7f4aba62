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
	cells     *cellPairer
	loop      *task.Loop[gatherer]
	sawWalker atomic.Bool
	leads     []uint32 // by entity index, for a body that has no node of its own: its lead's place in the order
}

func newGatherer(s *arche.Scope, store *store) *gatherer {
	g := &gatherer{store: store}
	g.loop = task.NewLoop(s, g)
	return g
}

func (g *gatherer) gather(graph model.Graph, nodes *broad.Sorter, cells *cellPairer) *model.Scene {
	s, n := &g.scene, len(graph.Entities)
	s.Graph, s.Cells, s.Passes, g.cells = graph, len(cells.found), nil, cells
	s.Colliders = buffer.Scratch(s.Colliders, n)
	s.Bodies = buffer.Scratch(s.Bodies, n)
	s.Responses = buffer.Scratch(s.Responses, n)
	g.loop.Run(n-s.Cells, nodeBlock, (*gatherer).gatherBlock)
	g.loop.Run(s.Cells, nodeBlock, (*gatherer).gatherCells)
	s.AnyWalks = g.sawWalker.Swap(false)
	if g.store.owners.any {
		g.joinParts(nodes)
	}
	return s
}

// responseCache holds summaries of the last few values of Responses. Each table has one value, and
// neighbouring entities usually come from a few tables.
type responseCache struct {
	list  [4]responseSummary
	added int
}

type responseSummary struct {
	of      *Responses
	onSolid model.Response
	stops   bool
}

func (k *responseCache) of(own *Responses) *responseSummary {
	for i := range k.list {
		if i < k.added && k.list[i].of == own {
			return &k.list[i]
		}
	}
	return k.add(own)
}

func (k *responseCache) add(own *Responses) *responseSummary {
	summary := &k.list[k.added%len(k.list)]
	*summary = responseSummary{own, own.toEverySolid(), own.stops()}
	k.added++
	return summary
}

// prefetchDistance is how many nodes ahead their components are prefetched, so that they arrive while
// earlier nodes are worked on. With more, the processor would have no room for the requests.
const prefetchDistance = 4

// gatherBlock goes in the order of the components in memory.
func (g *gatherer) gatherBlock(block task.Block) {
	s, store, nodes := &g.scene, g.store, g.scene.Order[block.From:block.To]
	var entities [nodeBlock]arche.Entity
	var responses [nodeBlock]*Responses
	for i, node := range nodes { // a loop so short that the cache misses of many lookups overlap
		entities[i] = s.Entities[node]
		responses[i] = store.responses.Get(entities[i])
	}
	var rows [prefetchDistance]row
	for i, e := range entities[:min(prefetchDistance, len(nodes))] {
		store.fetch(&rows[i], e)
	}
	var known responseCache
	anyWalks := false
	for i, node := range nodes {
		c, b, e, r, own := &s.Colliders[node], &s.Bodies[node], entities[i], &rows[i%prefetchDistance], responses[i]
		r.collider.copyTo(c, e, r.transform)
		if store.isRoot(e) {
			store.copyBody(b, e, r.velocity, r.rigid)
		} else {
			store.readBody(b, store.ownerOf(e))
		}
		if i+prefetchDistance < len(nodes) {
			store.fetch(r, entities[i+prefetchDistance])
		}
		summary := known.of(own)
		c.Lead, c.Next, c.OnSolid, c.Restitution, c.Custom = node, model.None, summary.onSolid.Action, summary.onSolid.Restitution, own != nil
		if c.Custom {
			s.Responses[node] = (*modelResponses)(own)
		}
		c.Walks = summary.stops && c.Solid != 0 && b.Mass > 0 && !b.Falls && model.Walks(&c.Box, b.Velocity, store.dt)
		anyWalks = anyWalks || c.Walks
	}
	if anyWalks {
		g.sawWalker.Store(true)
	}
}

// gatherCells fills the last nodes of the order, which are the boxes of cells as they were found.
func (g *gatherer) gatherCells(block task.Block) {
	s := &g.scene
	for i, node := range s.Order[len(s.Real()):][block.From:block.To] {
		piece, c := &g.cells.found[block.From+i].piece, &s.Colliders[node]
		*c, s.Bodies[node] = piece.Collider(), g.cells.maps.Body(piece.Name)
		c.Lead, c.Next = node, model.None
	}
}

// joinParts links the nodes of each body that has several.
func (g *gatherer) joinParts(nodes *broad.Sorter) {
	s := &g.scene
	g.leads = buffer.Resized(g.leads, len(g.store.owners.known))
	for rank, node := range s.Real() {
		body := s.Bodies[node].Entity
		if body == s.Entities[node] {
			continue
		}
		lead, ok := nodes.Node(body)
		if !ok {
			// What an earlier tick left in the table fails this test, unless it is right.
			first := &g.leads[body.Index()]
			if int(*first) >= rank || s.Bodies[s.Order[*first]].Entity != body {
				*first = uint32(rank)
				continue
			}
			lead = s.Order[*first]
		}
		part, head := &s.Colliders[node], &s.Colliders[lead]
		part.Lead, part.Next, head.Next = lead, head.Next, node
	}
}
