package grid

import "example.com/throng/sim/geom"

// lanes is how many bodies one vector tests.
const lanes = 4

// A level holds bodies of one group and of similar size, sorted by key and then by id.
type level struct {
	layout
	filters filterSummary
	bounds  geom.Box
	count   int
	start   []uint32    // by key: its first body; three more entries hold the count
	coarse  []quantized // with room for a vector to read past the last
	tags    []tag
	boxes   []geom.Box // the grid's, by id
}

type tag struct{ id, key uint32 }

func (l *level) box(i uint32) *geom.Box { return &l.boxes[l.tags[i].id] }
