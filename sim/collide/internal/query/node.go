package query

import (
	"math"

	"example.com/throng/sim/geom"
)

// width is how many children a node can have: one for each lane of an AVX2 register.
const width = 8

// A node is the shapes of its children, laid out field by field. A leaf's children are the index's
// shapes, and any other's are the bounds of nodes.
type node struct {
	min, max [3][width]float32
	radius   [width]float32
	child    [width]int32 // their IDs, followed by noChild
}

const noChild = -1

// fillPlain makes the listed shapes the node's children, and sets bounds to enclose them.
func (n *node) fillPlain(shapes []Shape, list []entry, bounds *Shape) {
	all := shapes[list[0].id()]
	for i, e := range list {
		s := &shapes[e.id()]
		lo, hi := &s.Core.Min, &s.Core.Max
		n.min[0][i], n.min[1][i], n.min[2][i] = lo.X, lo.Y, lo.Z
		n.max[0][i], n.max[1][i], n.max[2][i] = hi.X, hi.Y, hi.Z
		n.radius[i], n.child[i] = s.Radius, s.ID
		all.Core.Min, all.Core.Max, all.Radius = all.Core.Min.Min(*lo), all.Core.Max.Max(*hi), max(all.Radius, s.Radius)
	}
	for i := len(list); i < width; i++ {
		n.child[i] = noChild
	}
	*bounds = all
}

// distance returns how far a child is from a box, or 0 if they overlap.
func (n *node) distance(i int, box *geom.Box) float32 {
	x := gapOn(box.Min.X-n.max[0][i], box.Max.X-n.min[0][i])
	y := gapOn(box.Min.Y-n.max[1][i], box.Max.Y-n.min[1][i])
	z := gapOn(box.Min.Z-n.max[2][i], box.Max.Z-n.min[2][i])
	return positive(geom.XYZ(x, y, z).Len() - n.radius[i])
}

// A batch is the children that were found in some nodes.
type batch [8 * width]int32

// collectPlain opens the listed nodes in turn, for as long as found has room, and puts in it their
// children that are within radius of box.
func collectPlain(nodes []node, list []int32, box *geom.Box, radius float32, found *batch) (opened, count int) {
	for ; opened < len(list) && count <= len(found)-width; opened++ {
		n := &nodes[list[opened]]
		for i := 0; i < width && n.child[i] != noChild; i++ {
			found[count] = n.child[i]
			if n.distance(i, box) <= radius {
				count++
			}
		}
	}
	return opened, count
}

// A ranking is a node's children, nearest first.
type ranking struct {
	// A rank is the bits of a distance, whose order is that of the distances, with the child's lane
	// in place of the last three. Children that are out of reach have the rank unreached.
	ranks     [width]uint32
	distances [width]float32 // by lane
}

const unreached = math.MaxUint32

// rankPlain sorts the children that are within reach.
func (r *ranking) rankPlain(n *node, reach float32) {
	r.ranks = [width]uint32{unreached, unreached, unreached, unreached, unreached, unreached, unreached, unreached}
	count := 0
	for i := 0; i < width && n.child[i] != noChild; i++ {
		if !(r.distances[i] <= reach) {
			continue
		}
		rank, at := math.Float32bits(r.distances[i])&^(width-1)|uint32(i), count
		for ; at > 0 && rank < r.ranks[at-1]; at-- {
			r.ranks[at] = r.ranks[at-1]
		}
		r.ranks[at] = rank
		count++
	}
}

// byDistancePlain ranks a node's children by their distance from a box.
func (r *ranking) byDistancePlain(n *node, box *geom.Box, reach float32) {
	for i := 0; i < width && n.child[i] != noChild; i++ {
		r.distances[i] = n.distance(i, box)
	}
	r.rankPlain(n, reach)
}

// A beam is a ray, made ready for slab tests.
type beam struct{ origin, inverse [3]float32 }

// The slab test is widened by these factors, to cover its own rounding and that of [Ray.Meets]. With
// much less, a ray that grazes a shape could miss its bounds. More only opens more nodes.
const (
	wider    = 1 + 1.0/(1<<16)
	narrower = 1 - 1.0/(1<<16)
)

// byEntryPlain ranks a node's children by where a beam enters the boxes round them.
func (r *ranking) byEntryPlain(n *node, b *beam, reach float32) {
	for i := 0; i < width && n.child[i] != noChild; i++ {
		enter, leave, radius := float32(0), float32(math.Inf(1)), float32(n.radius[i]*wider)
		for axis, inverse := range &b.inverse {
			near := (n.min[axis][i] - b.origin[axis] - radius) * inverse
			far := (n.max[axis][i] - b.origin[axis] + radius) * inverse
			if inverse < 0 {
				near, far = far, near
			}
			// A beam that runs along a face gives NaN, which these tests leave out.
			if near > enter {
				enter = near
			}
			if far < leave {
				leave = far
			}
		}
		r.distances[i] = enter * narrower
		if r.distances[i] > leave {
			r.distances[i] = float32(math.Inf(1))
		}
	}
	r.rankPlain(n, reach)
}
