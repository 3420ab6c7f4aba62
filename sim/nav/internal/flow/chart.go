package flow

import (
	"image"
	"math"

	"example.com/throng/sim/tile"
)

const wall = tile.Impassable

// Distances that have a meaning of their own.
const (
	// cutOff is added throughout a region that the goal is not in, where distances count from the node
	// nearest to it. So when a door opens, any true distance is lower, and spreads in.
	cutOff = 1 << 31
	// maxDistance leaves room to add an edge.
	maxDistance = math.MaxUint32 - 1<<20
	flooded     = math.MaxUint32 - 1
	unreached   = math.MaxUint32
)

// A Chart holds each node's cost, and its distance from a goal.
type Chart struct {
	Lattice
	Goal image.Point // a cell
	root Node        // where a body covers that cell, if it can
	cost []uint8
	dist []uint32 // 0 in a wall, so that nothing improves on it
}

// Distance returns the distance from a node to the end of its way, and whether that is the goal.
func (c *Chart) Distance(n Node) (distance uint32, reaches bool) {
	return c.dist[n] &^ cutOff, c.dist[n] < cutOff
}

// weight returns the cost of an edge from an open node, and whether it can be walked. A diagonal needs
// both the nodes beside it, so no way cuts a corner.
func (c *Chart) weight(n Node, e *edge) (uint64, bool) {
	far := c.cost[n+e.to]
	return uint64(e.length) * (uint64(c.cost[n]) + uint64(far)), max(far, c.cost[n+e.x], c.cost[n+e.y]) != wall
}

// bestFromNeighbours returns the least distance that an open node's neighbours give it.
func (c *Chart) bestFromNeighbours(n Node, edges *[8]edge) uint32 {
	best := uint64(unreached)
	for i := range edges {
		if weight, ok := c.weight(n, &edges[i]); ok {
			best = min(best, uint64(c.dist[n+edges[i].to])+weight)
		}
	}
	return uint32(best)
}

// descend returns the first edge of a cheapest way from n toward distance 0, or nil at the end. Of equal
// ones it takes a straight edge, unless it is given a line: then the edge that keeps nearest to that, for
// a walk that has already come so far along it.
func (c *Chart) descend(n Node, edges *[8]edge, walked, line image.Point) (best *edge) {
	least, here := int64(math.MaxInt64), uint64(c.dist[n])
	for i := range edges {
		e := &edges[i]
		there := uint64(c.dist[n+e.to])
		if there >= here {
			continue
		}
		if weight, ok := c.weight(n, e); !ok || there+weight != here {
			continue
		}
		to := walked.Add(e.step)
		offLine := int64(to.X)*int64(line.Y) - int64(to.Y)*int64(line.X)
		if offLine == 0 {
			return e
		}
		offLine = max(offLine, -offLine)
		if offLine < least {
			best, least = e, offLine
		}
	}
	return best
}

// findRoot returns the open node that covers the goal most squarely, or 0 if a body does not fit there.
func (c *Chart) findRoot() (root Node) {
	if !c.Goal.In(c.Area) {
		return 0
	}
	around := c.covering(image.Rectangle{c.Goal, c.Goal.Add(image.Pt(1, 1))})
	for y := around.Min.Y; y < around.Max.Y; y++ {
		for x := around.Min.X; x < around.Max.X; x++ {
			if n := c.node(image.Pt(x, y)); c.cost[n] != wall && c.nearer(n, root, c.Goal) {
				root = n
			}
		}
	}
	return root
}

// resetDistances sets the distances of nodes that have these costs to what they are before any search.
func resetDistances(dist []uint32, cost []uint8) {
	dist = dist[:len(cost)]
	for i, c := range cost {
		dist[i] = (uint32(c)+1)>>8 - 1 // 0 for a wall, and otherwise unreached, with no branch
	}
}

func fill[T any](s []T, value T) {
	if len(s) > 0 {
		s[0] = value
	}
	for done := 1; done < len(s); done *= 2 {
		copy(s[done:], s[:done])
	}
}
