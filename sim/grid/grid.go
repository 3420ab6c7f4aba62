package grid

import (
	"fmt"
	"slices"

	"example.com/throng/internal/buffer"
	"example.com/throng/sim/geom"
)

// Grid is an index of boxes. The zero value is empty and picks its own cells. It must not be copied.
type Grid struct {
	// Runner spreads Build, Pairs and PairsWith over its workers. If it is nil, the caller does it all.
	Runner Runner

	fixed    Cells // zero unless made by New
	boxes    []geom.Box
	filters  []Filter
	levels   []level
	bounds   geom.Box
	count    int
	rejected []uint32

	groups  grouping
	sorter  sorter
	pairing pairing
	forker

	slack buffer.Slack
	peak  int // the greatest load since memory was last given back, in bodies; see pairsPerBody
}

// Build replaces the grid's bodies. filters is nil, or holds one filter for each box. The grid reads
// both slices until the next Build, so leave them unchanged while you use it.
func (g *Grid) Build(boxes []geom.Box, filters []Filter) {
	if filters != nil && len(filters) != len(boxes) {
		panic(fmt.Sprintf("grid: %d filters for %d boxes; pass one for each, or nil", len(filters), len(boxes)))
	}
	g.releaseSpare(len(boxes))
	g.boxes, g.filters = boxes, filters
	for i := range g.levels {
		g.levels[i].boxes = nil // a level that goes unused would keep them
	}
	g.levels, g.rejected = g.levels[:0], g.rejected[:0]
	g.bounds, g.count = emptyBox(), 0
	g.prepareWorkers()
	for i, members := range g.split() {
		// The grid is hierarchical: each level keeps the bodies of about its commonest size, and
		// passes the larger ones on to the next.
		for members.count > 0 && g.groups.summaries[i].layers != 0 {
			members = g.addLevel(i, members)
		}
	}
	slices.Sort(g.rejected)
}

// releaseSpare drops the grid's memory once it has been far too large for many builds.
func (g *Grid) releaseSpare(bodies int) {
	load := bodies + int(g.pairing.peakPairs/pairsPerBody)
	g.peak, g.pairing.peakPairs = max(g.peak, load), 0
	if g.slack.Excessive(load, g.peak) {
		g.peak, g.levels, g.rejected, g.groups, g.sorter = 0, nil, nil, grouping{}, sorter{}
		g.pairing.tasks, g.pairing.arena, g.pairing.result = nil, nil, nil
		for i := range g.scratch {
			g.scratch[i].current = task{}
		}
	}
}

// pairsPerBody is how many pairs take as much memory as one body.
const pairsPerBody = 4

// Rejected returns the bodies that the last Build left out, in rising order: those whose box is
// NaN, infinite or inside out. The slice is valid until the next Build.
func (g *Grid) Rejected() []uint32 { return g.rejected }

// A subset is some of the grid's bodies, in rising order.
type subset struct {
	ids   []uint32 // nil when it is all of them
	count int
}

func (s subset) at(i int) uint32 {
	if s.ids == nil {
		return uint32(i)
	}
	return s.ids[i]
}

// isValid reports whether b is finite and not inside out.
func isValid(b *geom.Box) bool {
	return b.Min.Finite() && b.Max.Finite() && b.Min.X <= b.Max.X && b.Min.Y <= b.Max.Y && b.Min.Z <= b.Max.Z
}

// emptyBox returns the box that overlaps no body and leaves any union unchanged.
func emptyBox() geom.Box {
	return geom.Box{Min: geom.XYZ(huge, huge, huge), Max: geom.XYZ(-huge, -huge, -huge)}
}
