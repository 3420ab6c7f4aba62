package grid

import "example.com/throng/sim/geom"

// lanes is how many bodies one vector tests.
const lanes = 4

// A level holds bodies of one group and of similar size, sorted by key and then by id.
type level struct {
	layout
	crowd   crowd
	bounds  geom.Box
	count   int
	start   []uint32 // by key: its first body; three more entries hold the count
	extents []extent // a column for each axis, pitch apart
	pitch   int
	tags    []tag
}

// An extent is a box on one axis. With its end negated, one comparison tests both sides.
type extent struct{ min, negMax float32 }

type tag struct{ id, key uint32 }

func extentsOf(b *geom.Box) (x, y, z extent) {
	return extent{b.Min.X, -b.Max.X}, extent{b.Min.Y, -b.Max.Y}, extent{b.Min.Z, -b.Max.Z}
}

func (l *level) box(i uint32) geom.Box {
	x, y, z := l.extents[i], l.extents[int(i)+l.pitch], l.extents[int(i)+2*l.pitch]
	return geom.Box{Min: geom.XYZ(x.min, y.min, z.min), Max: geom.XYZ(-x.negMax, -y.negMax, -z.negMax)}
}
