package grid

import (
	"example.com/throng/sim/geom"
)

// lanes is how many bodies one vector tests.
const lanes = 4

// A level holds bodies of one group and of similar size, sorted by key and then by id.
type level struct {
	layout
	crowd  crowd
	bounds geom.Box
	count  int
	start  []uint32  // by key: its first body; three more entries hold the count
	coords []float32 // six columns, pitch apart: the lowest corners' x, y and z, then the highest's
	pitch  int
	ids    []uint32
	keys   []uint32
}

func (l *level) box(i uint32) geom.Box { return boxAt(l.coords[i:], l.pitch) }

func boxAt(c []float32, pitch int) geom.Box {
	return geom.Box{Min: geom.XYZ(c[0], c[pitch], c[2*pitch]), Max: geom.XYZ(c[3*pitch], c[4*pitch], c[5*pitch])}
}
