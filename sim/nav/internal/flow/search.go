package flow

import (
	"image"
	"slices"

	"example.com/throng/internal/buffer"
	"example.com/throng/sim/geom"
	"example.com/throng/sim/tile"
)

// patchSize is the side of the squares of nodes that a search surveys as it comes to them.
const patchSize = tile.BlockSize

// A Search finds single ways by A* (Hart, Nilsson and Raphael, 1968). Its chart counts distances from the
// start, and is filled in only where the search goes, so a short way is cheap on a map of any size. What
// it keeps from one search to the next is only memory.
type Search struct {
	chart    Chart
	source   tile.Map
	costs    costReader
	patches  image.Rectangle // those that meet the area
	surveyed []bool          // by patch
	queue    heap
	nodes    []Node
}

// Way appends the corners of the cheapest way to points, both ends included. It returns that way's
// distance, and whether it ends at the goal rather than as near to it as can be.
func (s *Search) Way(m tile.Map, l Lattice, b *Body, from, to geom.Vec2, goal image.Point, points []geom.Vec2) (_ []geom.Vec2, distance uint32, reaches bool) {
	c, start := &s.chart, b.place(from)
	s.begin(m, l, goal)
	s.loadCosts(c.escapeArea(start))
	points = append(points, from)
	first := c.nearestOpen(start)
	if first == 0 {
		return points, 0, false
	}
	around := c.covering(image.Rectangle{goal, goal.Add(image.Pt(1, 1))})
	s.loadCosts(around.Sub(c.corner()))
	c.root = c.findRoot()
	last := s.explore(first)
	s.trace(first, last)
	return s.straighten(b, start, to, points), c.dist[last], last == c.root
}

func (s *Search) begin(m tile.Map, l Lattice, goal image.Point) {
	c := &s.chart
	if l != c.Lattice {
		c.Lattice, c.cost, c.dist = l, buffer.Scratch(c.cost, l.nodes()), buffer.Scratch(c.dist, l.nodes())
		fill(c.cost, wall) // for the border
	}
	s.source, c.Goal, s.patches = m, goal, patchesOf(l.Area)
	s.surveyed = buffer.Scratch(s.surveyed, s.patches.Dx()*s.patches.Dy())
	clear(s.surveyed)
}

func patchesOf(cells image.Rectangle) image.Rectangle {
	const bias = tile.Reach // so that division rounds down
	patch := func(x, y int) image.Point {
		return image.Pt((x+bias)/patchSize-bias/patchSize, (y+bias)/patchSize-bias/patchSize)
	}
	return image.Rectangle{patch(cells.Min.X, cells.Min.Y), patch(cells.Max.X+patchSize-1, cells.Max.Y+patchSize-1)}
}

// loadCosts surveys the nodes at some places, unless that has been done.
func (s *Search) loadCosts(places image.Rectangle) {
	patches := patchesOf(places.Add(s.chart.corner())).Intersect(s.patches)
	for y := patches.Min.Y; y < patches.Max.Y; y++ {
		for x := patches.Min.X; x < patches.Max.X; x++ {
			if done := &s.surveyed[(y-s.patches.Min.Y)*s.patches.Dx()+x-s.patches.Min.X]; !*done {
				*done = true
				s.survey(image.Rect(x*patchSize, y*patchSize, (x+1)*patchSize, (y+1)*patchSize).Intersect(s.chart.Area))
			}
		}
	}
}

func (s *Search) survey(part image.Rectangle) {
	c := &s.chart
	costs, stride := s.costs.read(s.source, &c.Lattice, part)
	for y := range part.Dy() {
		first, row := c.node(part.Min.Add(image.Pt(0, y))), costs[y*stride:][:part.Dx()]
		copy(c.cost[first:], row)
		resetDistances(c.dist[first:], row)
	}
}

// explore returns the root if there is a way to it, and otherwise the node nearest to the goal.
func (s *Search) explore(first Node) (nearest Node) {
	c := &s.chart
	edges, target := c.edges(), c.place(c.root)
	c.dist[first] = 0
	s.queue = append(s.queue[:0], candidate{entry: entry{first, 0}})
	for len(s.queue) > 0 {
		e := s.queue.pop()
		if e.node == c.root {
			return c.root
		}
		if e.dist != c.dist[e.node] || e.dist >= maxDistance {
			continue
		}
		if c.nearer(e.node, nearest, c.Goal) {
			nearest = e.node
		}
		at := c.place(e.node)
		s.loadCosts(image.Rectangle{at, at.Add(image.Pt(1, 1))}.Inset(-1))
		for i := range edges {
			next := e.node + edges[i].to
			weight, ok := c.weight(e.node, &edges[i])
			if offer := e.dist + uint32(weight); ok && offer < c.dist[next] {
				c.dist[next] = offer
				s.queue.push(candidate{uint64(offer) + uint64(c.octile(at.Add(edges[i].step), target)), entry{next, offer}})
			}
		}
	}
	return nearest
}

// trace lists the nodes of the way that explore found.
func (s *Search) trace(first, last Node) {
	c := &s.chart
	edges, line, walked := c.edges(), c.place(first).Sub(c.place(last)), image.Point{}
	s.nodes = append(s.nodes[:0], last)
	for n := last; n != first; {
		at := c.place(n)
		s.loadCosts(image.Rectangle{at, at.Add(image.Pt(1, 1))}.Inset(-1))
		e := c.descend(n, &edges, walked, line)
		n, walked = n+e.to, walked.Add(e.step)
		s.nodes = append(s.nodes, n)
	}
	slices.Reverse(s.nodes)
}

// maxLeg is the most nodes that one straight leg replaces. Finding a leg takes time by its square.
const maxLeg = 64

// straighten appends the corners of the traced way, leaving out each node that a straight line over no
// dearer ground can pass by.
func (s *Search) straighten(b *Body, start, to geom.Vec2, points []geom.Vec2) []geom.Vec2 {
	c, last := &s.chart, s.nodes[len(s.nodes)-1]
	end, finish := b.place(to), to
	if last != c.root || !s.lineIsClear(vec(c.place(last)), end, b, wall-1) {
		end = b.toward(c.place(last), end)
		finish = b.world(end)
	}
	// Stop i of the way is node i, and the one after the last node is the end.
	stop := func(i int) geom.Vec2 {
		if i == len(s.nodes) {
			return end
		}
		return vec(c.place(s.nodes[i]))
	}
	for at, next := start, 0; ; next++ {
		ground := c.cost[s.nodes[min(next, len(s.nodes)-1)]]
		for limit := min(next+maxLeg, len(s.nodes)); next < limit; next++ {
			if c.cost[s.nodes[next]] != ground || !s.lineIsClear(at, stop(next+1), b, ground) {
				break
			}
		}
		if next == len(s.nodes) {
			return append(points, finish)
		}
		at = stop(next)
		points = append(points, b.world(at))
	}
}

func (s *Search) lineIsClear(from, to geom.Vec2, b *Body, limit uint8) bool {
	s.loadCosts(image.Rectangle{round(from), round(to)}.Canon().Inset(-2))
	return s.chart.lineIsClear(from, to, b, limit)
}
