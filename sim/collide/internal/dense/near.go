package dense

import (
	"example.com/throng/sim/geom"
)

// Box returns a box round all of a member's motion, grown by a share of its radius.
func (s *Sorter) Box(slot int, grown float32) geom.Box {
	reach := s.reaches[slot] + float32(grown*s.Bulks[slot].Radius)
	center, half := geom.XY(s.xs[slot], s.ys[slot]), geom.XYZ(reach, reach, reach)
	return geom.Box{Min: center.Sub(half), Max: center.Add(half)}
}

// GroupBox returns a box round the grown [Sorter.Box] of each member in the [Lanes] slots from first on.
// Those lie side by side as a rule, so one look at it can rule them all out.
func (s *Sorter) GroupBox(first int, grown float32) geom.Box {
	end := min(first+Lanes, s.count)
	xs, ys := s.xs[first:end], s.ys[first:end]
	left, right, top, bottom := xs[0], xs[0], ys[0], ys[0]
	for i, x := range xs {
		left, right, top, bottom = min(left, x), max(right, x), min(top, ys[i]), max(bottom, ys[i])
	}
	reach := s.plan.reach + float32(grown*s.plan.radius)
	return geom.Box{Min: geom.XYZ(left-reach, top-reach, -reach), Max: geom.XYZ(right+reach, bottom+reach, reach)}
}

// Near visits the members whose grown [Sorter.Box] overlaps box.
func (s *Sorter) Near(box geom.Box, grown float32, visit func(slot int)) {
	p := &s.plan
	reach := p.reach + float32(grown*p.radius)
	left, right := max(p.line(box.Min.X-reach), p.first[0]), min(p.line(box.Max.X+reach), p.last[0])
	top, bottom := max(p.line(box.Min.Y-reach), p.first[1]), min(p.line(box.Max.Y+reach), p.last[1])
	if left > right || top > bottom || box.Min.Z > reach || box.Max.Z < -reach {
		return
	}
	meets := func(slot int) bool { return s.Box(slot, grown).Overlaps(box) && !s.Entities[slot].IsZero() }
	if right-left >= min(p.width, s.count/(bottom-top+1)) || bottom-top >= p.cells/p.width-1 {
		for slot := range s.count { // quicker than the cells, and some of those might come twice
			if meets(slot) {
				visit(slot)
			}
		}
		return
	}
	for row := top; row <= bottom; row++ {
		for column := left; column <= right; column++ {
			cell := p.cell(column, row)
			from, to := int(s.Starts[cell]), int(s.Starts[cell+1])
			for slot := from; slot < to && to-from <= maxRun; slot++ { // a heap has no members
				if meets(slot) {
					visit(slot)
				}
			}
		}
	}
}
