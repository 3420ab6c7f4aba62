package collide

import (
	"example.com/throng/arche"
	"example.com/throng/internal/buffer"
	"example.com/throng/sim/collide/internal/broad"
	"example.com/throng/sim/collide/internal/model"
	"example.com/throng/sim/collide/internal/shape"
	"example.com/throng/sim/collide/internal/solve"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/grid"
)

const (
	// minSleepers is how many bodies must have come to rest to be worth a search.
	minSleepers = 64
	// The ticks between two checks for bodies at rest. The interval doubles while the checks find too
	// few, because a search costs about two ticks with everything awake.
	minSearchInterval, maxSearchInterval = 4, 256
)

// An islandSearch finds the islands that are at rest, on a tick when everything is awake. When it runs
// affects only speed.
type islandSearch struct {
	interval, waited int
	expectedAsleep   int  // how many should be asleep by the next look
	due              bool // wake everything on the next tick, and search then

	roots       []uint32 // by node: a forest of islands
	cannotSleep []bool   // by node, and then by root
	copied      map[*Responses]int32
}

// A solvedTick is what a search reads. Its outcomes have not been applied yet.
type solvedTick struct {
	solve.Problem
	outcomes []solve.Outcome
	nodes    *broad.Sorter
	views    []Contact
	pairs    int  // of moving boxes
	thinned  bool // some pairs were left out
}

// putToSleep searches for islands if enough bodies have come to rest since the last.
func (z *sleeper) putToSleep(placer *placer, t *solvedTick) {
	z.waited++
	if !z.due {
		if z.waited < z.interval || !z.worthSearching(placer, t) {
			return
		}
		if z.asleep > 0 {
			z.due = true
			return
		}
	}
	z.due = false
	if !t.thinned {
		z.findIslands(t)
		z.record(placer, t)
	}
}

func (z *sleeper) worthSearching(placer *placer, t *solvedTick) bool {
	resting := 0
	for c := range placer.rootChunks {
		for i, e := range c.entities {
			if z.find(e) == nil && z.isAtRest(t, &c, i) {
				resting++
			}
		}
	}
	z.waited, z.interval = 0, min(2*z.interval, maxSearchInterval)
	if z.expectedAsleep > 0 && z.asleep >= z.expectedAsleep {
		z.interval = minSearchInterval
	}
	z.expectedAsleep = 0
	if resting < max(minSleepers, placer.moving.Len()/8) {
		return false
	}
	z.expectedAsleep = z.asleep + resting/2
	return true
}

// isAtRest reports whether a root ends the tick where it began.
func (z *sleeper) isAtRest(t *solvedTick, c *rootChunk, i int) bool {
	if node, ok := t.nodes.Node(c.entities[i]); ok {
		return t.isAtRest(node)
	}
	return c.velocities[i].Linear == geom.Vec3{} && c.filters[i].Role != grid.Absent && c.boxes[i].Size().Finite()
}

func (t *solvedTick) isAtRest(node uint32) bool {
	b := &t.Bodies[node]
	if !t.Solves(node) {
		return b.Velocity == geom.Vec3{}
	}
	out := &t.outcomes[node]
	moved := b.Motion().Add(t.Sweeps.Rewind(node)).Add(out.Push)
	return shape.Largest(moved) <= shape.Tolerance(&t.Colliders[node].Box) && !out.Strayed && out.CrushDepth == 0
}

// findIslands joins the moving nodes that are neighbours, by union-find.
func (z *sleeper) findIslands(t *solvedTick) {
	n := len(t.Entities)
	z.roots, z.cannotSleep = buffer.Scratch(z.roots, n), buffer.Scratch(z.cannotSleep, n)
	for node := range uint32(n) {
		z.roots[node], z.cannotSleep[node] = node, !z.maySleep(t, node)
	}
	for node := range uint32(n) {
		for edge, end := t.Edges(node); edge < end; edge++ {
			other := t.Neighbours[edge]
			if other > node || z.isStill(t, node) || z.isStill(t, other) {
				continue
			}
			a, b := z.rootOf(node), z.rootOf(other)
			z.roots[max(a, b)], z.cannotSleep[min(a, b)] = min(a, b), z.cannotSleep[a] || z.cannotSleep[b]
		}
	}
}

func (z *sleeper) rootOf(node uint32) uint32 {
	for z.roots[node] != node {
		z.roots[node] = z.roots[z.roots[node]]
		node = z.roots[node]
	}
	return node
}

func (z *sleeper) isStill(t *solvedTick, node uint32) bool {
	return !t.Bodies[node].Moves && z.store.family.Parent(t.Entities[node]).IsZero()
}

// maySleep reports whether a node is at rest, and all that it depends on and causes can be recorded.
func (z *sleeper) maySleep(t *solvedTick, node uint32) bool {
	e, c := t.Entities[node], &t.Colliders[node]
	if group := z.store.groups.Get(e); group != nil && group.Period > 1 {
		return false
	}
	for edge, end := t.Edges(node); edge < end; edge++ {
		if contact := &t.Contacts[edge]; contact.Mine == model.Despawn || contact.Theirs == model.Despawn {
			return false
		}
	}
	inside := !t.Bounds.Limited || c.Overlaps(t.Bounds.Box)
	return inside && z.store.family.Parent(e).IsZero() && c.Next == model.None && t.isAtRest(node)
}

// fallsAsleep reports whether a root's whole island may sleep.
func (z *sleeper) fallsAsleep(t *solvedTick, c *rootChunk, i int) bool {
	if node, ok := t.nodes.Node(c.entities[i]); ok {
		return !z.cannotSleep[z.rootOf(node)]
	}
	return z.isAtRest(t, c, i)
}

func (z *sleeper) countSleepers(placer *placer, t *solvedTick) (n int) {
	for c := range placer.rootChunks {
		for i := range c.entities {
			if z.fallsAsleep(t, &c, i) {
				n++
			}
		}
	}
	return n
}

func (z *sleeper) record(placer *placer, t *solvedTick) {
	bodies := z.countSleepers(placer, t)
	if bodies < minSleepers {
		return
	}
	z.forget(placer.indexLimit, bodies, len(t.views))
	z.bounds, z.gravity, z.pairs, z.edges = t.Bounds, t.Gravity, t.pairs, len(t.Neighbours)
	z.islands = buffer.Scratch(z.islands, len(t.Entities)) // one for each node, used or not
	clear(z.islands)
	for c := range placer.rootChunks {
		for i := range c.entities {
			if z.fallsAsleep(t, &c, i) {
				z.recordBody(t, placer.moving, c.first+i)
			}
		}
	}
	z.asleep = len(z.bodies)
	z.set.Index(z.scope)
	for _, pair := range z.set.Grid.PairsWith(&placer.still.Grid) {
		z.islands[z.bodies[pair.A].island].walls++
		if wall := placer.still.Entities[pair.B]; z.places[wall.Index()] == 0 {
			z.walls = append(z.walls, z.readInputs(wall))
			z.places[wall.Index()] = -int32(len(z.walls))
		}
	}
	for i := range t.views {
		v := &t.views[i]
		if b := z.findEither(v.A, v.B); b != nil {
			z.views = append(z.views, *v)
			z.viewOwners = append(z.viewOwners, b.island)
		}
	}
}

// forget drops the last search, and makes room for about so many bodies and views.
func (z *sleeper) forget(indexLimit, bodies, views int) {
	z.set.Resize(bodies)
	z.set.Resize(0)
	z.bodies, z.walls, z.responses = buffer.Scratch(z.bodies, bodies)[:0], z.walls[:0], z.responses[:0]
	z.views, z.viewOwners = buffer.Scratch(z.views, views)[:0], buffer.Scratch(z.viewOwners, views)[:0]
	z.places = buffer.Scratch(z.places, indexLimit)
	clear(z.places)
	if z.copied == nil {
		z.copied = map[*Responses]int32{}
	}
	clear(z.copied)
}

func (z *sleeper) recordBody(t *solvedTick, moving *broad.Set, id int) {
	e, b := moving.Entities[id], sleepingBody{island: uint32(len(z.islands)), seen: z.round}
	if node, ok := t.nodes.Node(e); ok {
		b.island, b.effect = z.rootOf(node), effectOf(t.Scene, t.Sweeps, t.outcomes, node)
	} else {
		z.islands = append(z.islands, island{})
	}
	b.inputs, b.box, b.carries = z.readInputs(e), moving.Boxes[id], !z.store.firstChild(e).IsZero()
	z.bodies = append(z.bodies, b)
	z.places[e.Index()] = int32(len(z.bodies))
	z.set.Append(moving, id)
}

func (z *sleeper) findEither(a, b arche.Entity) *sleepingBody {
	if found := z.find(a); found != nil {
		return found
	}
	return z.find(b)
}
