package query

import (
	"math"

	"example.com/throng/sim/geom"
)

// Within calls visit with each shape on the given layers that is within radius of box, until it
// returns false. It reports whether it got to the end.
func (x *Index) Within(box geom.Box, radius float32, layers uint32, visit func(id int32) bool) bool {
	if box != box { //nolint:gocritic // true of a box with a NaN
		return true
	}
	search := region{box: box, radius: radius, work: x.Work}
	for layers &= x.present; layers != 0; layers &= layers - 1 {
		t := x.first(layers)
		if !search.descend(t.nodes, []int32{t.root()}, t.height, visit) {
			return false
		}
	}
	return true
}

type region struct {
	box    geom.Box
	radius float32
	work   *Work
}

// descend opens nodes of one height together, so that their cache misses overlap.
func (r *region) descend(nodes []node, list []int32, height int, visit func(id int32) bool) bool {
	var found batch
	for len(list) > 0 {
		opened, count := collect(nodes, list, &r.box, r.radius, &found)
		r.work.open(opened)
		list = list[opened:]
		if height > 0 {
			if !r.descend(nodes, found[:count], height-1, visit) {
				return false
			}
			continue
		}
		for _, id := range found[:count] {
			if !visit(id) {
				return false
			}
		}
	}
	return true
}

// A Match is a shape that a search has found. It reads the shape from its leaf, which the search has
// just drawn into the cache.
type Match struct {
	Distance float32
	lane     uint32
	leaf     *node
}

// ID returns the shape's ID.
func (m Match) ID() int32 { return m.leaf.child[m.lane%width] }

// Offset returns the shortest vector from the shape's core to a point.
func (m Match) Offset(point geom.Vec3) geom.Vec3 {
	n, i := m.leaf, m.lane%width
	return geom.Vec3{
		X: gapOn(point.X-n.max[0][i], point.X-n.min[0][i]),
		Y: gapOn(point.Y-n.max[1][i], point.Y-n.min[1][i]),
		Z: gapOn(point.Z-n.max[2][i], point.Z-n.min[2][i]),
	}
}

// A Visitor is given shapes roughly nearest first, and returns the reach from then on.
type Visitor func(m Match) (reach float32)

// Near visits each shape on the given layers that is within reach of point. The reach
// may be infinite.
func (x *Index) Near(point geom.Vec3, reach float32, layers uint32, visit Visitor) {
	if point.Finite() {
		x.walk(&walk{point: geom.Box{Min: point, Max: point}, reach: reach}, layers, visit)
	}
}

// Along visits each shape on the given layers that a ray meets within reach, and some that it only
// passes. The distance is no more than that at which it meets the shape. The reach must be finite.
func (x *Index) Along(ray Ray, reach float32, layers uint32, visit Visitor) {
	if d := ray.Direction; ray.Origin.Finite() && d.Finite() {
		x.walk(&walk{ray: slabRay{axes(ray.Origin), [3]float32{1 / d.X, 1 / d.Y, 1 / d.Z}}, isRay: true, reach: reach}, layers, visit)
	}
}

// A walk goes depth first, to the nearest child first, so that its reach shrinks early.
type walk struct {
	point geom.Box
	ray   slabRay
	isRay bool
	reach float32
	work  *Work
}

func (x *Index) walk(w *walk, layers uint32, visit Visitor) {
	if !(w.reach >= 0) { // descend compares its bits, and a NaN's could exceed those of unreached
		return
	}
	w.work = x.Work
	for layers &= x.present; layers != 0; layers &= layers - 1 {
		t := x.first(layers)
		w.descend(t.nodes, t.root(), t.height, visit)
	}
}

func (w *walk) descend(nodes []node, id int32, height int, visit Visitor) {
	var r ranking
	n, below := &nodes[id], &nodes[0]
	if height == 0 {
		below = nil
	}
	if w.isRay {
		r.byEntry(n, below, &w.ray, w.reach)
	} else {
		r.byDistance(n, below, &w.point, w.reach)
	}
	w.work.open(1)
	for _, rank := range &r.ranks {
		if rank&^(width-1) > math.Float32bits(w.reach) { // integers settle this hard branch sooner
			return
		}
		lane := rank % width
		if height > 0 {
			w.descend(nodes, n.child[lane], height-1, visit)
		} else if r.distances[lane] <= w.reach {
			w.reach = visit(Match{r.distances[lane], lane, n})
		}
	}
}
