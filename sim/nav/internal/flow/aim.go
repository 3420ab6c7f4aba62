package flow

import (
	"image"

	"example.com/throng/sim/geom"
)

// lookAhead is how many nodes of its way a body looks along, to walk straight to the farthest that it can.
// With fewer its heading wavers by more than a few degrees; more take longer for little gain.
const lookAhead = 12

// An Aim is the next straight stretch of a body's way.
type Aim struct {
	Point  geom.Vec2 // in the world
	Last   bool      // the way ends there
	Node   Node      // where the body stands
	Cost   float32   // of the whole way, in the world's units
	Beyond float32   // its length from Point on, were it all like the ground here
}

// Aim returns where a body should head. goal is where the goal is now, which may be some way from where it
// was when the chart was begun. Its Node is 0 if the body is far from any open node.
func (c *Chart) Aim(b *Body, from, goal geom.Vec2) Aim {
	start, end := b.place(from), b.place(goal)
	n := c.nearestOpen(start)
	if n == 0 {
		return Aim{Point: from, Last: true}
	}
	aim, ground, at := Aim{Node: n}, c.cost[n], c.place(n)
	var line image.Point
	if c.dist[n] < cutOff {
		straight := uint64(c.octile(at, c.place(c.root))) * uint64(ground)
		if uint64(c.dist[n]) == straight {
			line = c.place(c.root).Sub(at)
		}
		near := max(geom.Abs(end.X-start.X), geom.Abs(end.Y-start.Y)) <= lookAhead
		if near && uint64(c.dist[n]) >= straight && c.lineIsClear(start, end, b, ground) {
			aim.Point, aim.Last, aim.Cost = goal, true, goal.Sub(from).Len()*float32(ground)
			return aim
		}
	}
	place, target, last := c.farthestVisible(b, n, start, end, line)
	beyond, _ := c.Distance(target)
	aim.Point, aim.Last = b.world(place), last
	aim.Cost = float32(aim.Point.Sub(from).Len()*float32(ground)) + b.Length(beyond)
	aim.Beyond = b.Length(beyond) / float32(ground)
	return aim
}

// farthestVisible smooths the path by string pulling. It returns the farthest place on the way from n
// that a body at start can walk straight to, the node there, and whether that is the end. It looks no
// further than the first change of ground cost.
func (c *Chart) farthestVisible(b *Body, n Node, start, end geom.Vec2, line image.Point) (place geom.Vec2, target Node, last bool) {
	nodes, places := [lookAhead + 1]Node{n}, [lookAhead + 1]geom.Vec2{}
	edges, ground, first, walked := c.edges(), c.cost[n], c.place(n), image.Point{}
	places[0] = vec(first)
	far, ends := 0, false
	for far < lookAhead && c.cost[nodes[far]] == ground {
		e := c.descend(nodes[far], &edges, walked, line)
		if e == nil {
			places[far], ends = b.toward(first.Add(walked), end), true
			break
		}
		far, walked = far+1, walked.Add(e.step)
		nodes[far], places[far] = nodes[far-1]+e.to, vec(first.Add(walked))
	}
	next := min(far, 1)
	if !c.lineIsClear(start, start, b, wall-1) {
		// A round body is at a corner, or one has been pushed into a wall, and no line is open to it.
		if c.under(start) == 0 {
			next = 0
		}
		return places[next], nodes[next], ends && next == far
	}
	for i := far; i > next; i = i * 2 / 3 {
		if c.lineIsClear(start, places[i], b, ground) {
			return places[i], nodes[i], ends && i == far
		}
	}
	if !c.lineIsClear(start, places[next], b, wall-1) {
		return vec(first), n, false
	}
	return places[next], nodes[next], ends && next == far
}
