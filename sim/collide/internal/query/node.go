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

// measure sets how far each child is from a box, which is 0 if they overlap. It returns how many
// children there are.
func (n *node) measure(box *geom.Box, distances *[width]float32) int {
	for i, child := range &n.child {
		if child == noChild {
			return i
		}
		x := apart(box.Min.X-n.max[0][i], n.min[0][i]-box.Max.X)
		y := apart(box.Min.Y-n.max[1][i], n.min[1][i]-box.Max.Y)
		z := apart(box.Min.Z-n.max[2][i], n.min[2][i]-box.Max.Z)
		distances[i] = positive(geom.XYZ(x, y, z).Len() - n.radius[i])
	}
	return width
}

// A batch is the children that were found in some nodes.
type batch [8 * width]int32

// collectPlain opens the listed nodes in turn, for as long as found has room, and puts in it their
// children that are within radius of box.
func collectPlain(nodes []node, list []int32, box *geom.Box, radius float32, found *batch) (opened, count int) {
	for ; opened < len(list) && count <= len(found)-width; opened++ {
		n := &nodes[list[opened]]
		var distances [width]float32
		for i := range n.measure(box, &distances) {
			found[count] = n.child[i]
			count += bit(distances[i] <= radius)
		}
	}
	return opened, count
}

// bit returns 1 or 0, and compiles to no branch.
func bit(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// A ranking is a node's children, nearest first.
type ranking struct {
	// A rank is the bits of a distance, whose order is that of the distances, with the child's lane
	// in place of the last three. The list ends early at the rank unreached.
	ranks     [width]uint32
	distances [width]float32 // by lane
}

const unreached = math.MaxUint32

// rankPlain sorts the children that are within reach.
func (r *ranking) rankPlain(n *node, reach float32) {
	count := 0
	for i, distance := range &r.distances {
		r.ranks[count%width] = math.Float32bits(distance)&^(width-1) | uint32(i)
		count += bit(distance <= reach) & bit(n.child[i] != noChild)
	}
	if count < width {
		r.ranks[count] = unreached
	}
	for i := 1; i < count; i++ {
		rank := r.ranks[i]
		for j, other := range r.ranks[:i] {
			r.ranks[j], rank = min(rank, other), max(rank, other)
		}
		r.ranks[i] = rank
	}
}

// byDistancePlain ranks a node's children by their distance from a box.
func (r *ranking) byDistancePlain(n *node, box *geom.Box, reach float32) {
	n.measure(box, &r.distances)
	r.rankPlain(n, reach)
}

// A slabRay is a ray, made ready for slab tests.
type slabRay struct{ origin, inverse [3]float32 }

// The slab test is widened by these factors, to cover its own rounding and that of [Ray.Meets]. With
// much less, a ray that grazes a shape could miss its bounds. More only opens more nodes.
const (
	wider    = 1 + 1.0/(1<<16)
	narrower = 1 - 1.0/(1<<16)
)

// byEntryPlain ranks a node's children by where a ray enters the boxes round them.
func (r *ranking) byEntryPlain(n *node, b *slabRay, reach float32) {
	const never = 0x7f800000 // infinity
	enter, leave := [width]int32{}, [width]int32{never, never, never, never, never, never, never, never}
	for axis, inverse := range &b.inverse {
		near, far, grow, origin := &n.min[axis], &n.max[axis], float32(wider), b.origin[axis]
		if inverse*0 != 0 { // the ray runs between the faces, or beside them
			for i, radius := range &n.radius {
				radius = float32(radius * grow)
				leave[i] |= -int32(bit(near[i]-origin > radius) | bit(origin-far[i] > radius))
			}
			continue
		}
		if inverse < 0 {
			near, far, grow = far, near, -grow
		}
		for i, radius := range &n.radius {
			radius = float32(radius * grow)
			enter[i] = max(enter[i], ordered((near[i]-origin-radius)*inverse))
			leave[i] = min(leave[i], ordered(float32((far[i]-origin+radius)*inverse)+0)) // −0 becomes 0
		}
	}
	for i := range width {
		at := ordered(float(enter[i]) * narrower)
		if at > leave[i] {
			at = never
		}
		r.distances[i] = float(at)
	}
	r.rankPlain(n, reach)
}
