package horde

import "example.com/throng/sim/geom"

// A field shows the way to a goal from anywhere in the arena. It follows from the goal alone, so it
// needs no saving. Its points and distances are in cells.
type field struct {
	goal     geom.Vec3
	goalCell int
	open     [columns * rows]bool
	distance [columns * rows]float32
	way      [columns * rows]geom.Vec3 // zero in an obstacle
}

const unreached = 1e6

func newField() *field {
	f := &field{goalCell: -1}
	for cell := range f.open {
		f.open[cell] = clearance(centerOf(cell)) > 0
	}
	return f
}

// inside moves a point, even one that is NaN, to within the outer wall.
func inside(p geom.Vec3) geom.Vec3 {
	const right, bottom = columns - 1.01, rows - 1.01
	switch {
	case p.X >= 1 && p.X <= right && p.Y >= 1 && p.Y <= bottom:
		return p
	case p.Finite():
		return geom.XY(min(max(p.X, 1), right), min(max(p.Y, 1), bottom))
	}
	return geom.XY(1, 1)
}

func cellAt(p geom.Vec3) int { return int(p.Y)*columns + int(p.X) }

// aim sets the goal. It finds the distances by fast sweeping (Zhao, "A Fast Sweeping Method for
// Eikonal Equations", 2005), since a search over neighbours would herd the crowd into eight lanes.
func (f *field) aim(goal geom.Vec3) {
	f.goal = inside(goal)
	cell := f.nearestOpen(f.goal)
	if cell == f.goalCell {
		return
	}
	f.goalCell = cell
	for i := range f.distance {
		f.distance[i] = unreached
	}
	f.distance[cell] = 0
	for turn, calm := 0, 0; calm < 4; turn++ {
		calm++
		if f.sweep(turn&1 != 0, turn&2 != 0) {
			calm = 0
		}
	}
	for i, open := range &f.open {
		if open {
			f.way[i] = geom.XY(f.slope(i, 1), f.slope(i, columns)).Unit()
		}
	}
}

func (f *field) nearestOpen(p geom.Vec3) int {
	nearest, least := cellAt(p), float32(unreached)
	if f.open[nearest] {
		return nearest
	}
	for cell, open := range &f.open {
		if distance := centerOf(cell).Sub(p).Len(); open && distance < least {
			nearest, least = cell, distance
		}
	}
	return nearest
}

// sweep passes over the cells from one corner, and reports whether it found any shorter way.
func (f *field) sweep(leftward, upward bool) (shorter bool) {
	const negligible = 0.01
	for i := range f.distance {
		x, y := i%columns, i/columns
		if leftward {
			x = columns - 1 - x
		}
		if upward {
			y = rows - 1 - y
		}
		cell := y*columns + x
		if !f.open[cell] {
			continue
		}
		across, down := min(f.distance[cell-1], f.distance[cell+1]), min(f.distance[cell-columns], f.distance[cell+columns])
		distance := min(across, down) + 1
		if lead := across - down; geom.Abs(lead) < 1 {
			distance = float32((across + down + geom.Sqrt(2-float32(lead*lead))) / 2)
		}
		if distance < f.distance[cell]-negligible {
			f.distance[cell], shorter = distance, true
		}
	}
	return shorter
}

// slope returns how steeply the distance falls toward the next cell on an axis, or if negative,
// toward the one before.
func (f *field) slope(cell, next int) float32 {
	here, before, after := f.distance[cell], f.distance[cell-next], f.distance[cell+next]
	if before < after {
		return min(0, before-here)
	}
	return max(0, here-after)
}

// from returns the direction to take at a point.
func (f *field) from(p geom.Vec3) geom.Vec3 {
	const inSight = 2 // nearer than this, the cells are too coarse a guide
	p = inside(p)
	if f.distance[cellAt(p)] < inSight {
		return f.goal.Sub(p).Unit()
	}
	corner := p.Sub(geom.XY(0.5, 0.5))
	cell, across, down := cellAt(corner), corner.X-float32(int(corner.X)), corner.Y-float32(int(corner.Y))
	above, below := f.way[cell].Lerp(f.way[cell+1], across), f.way[cell+columns].Lerp(f.way[cell+columns+1], across)
	return above.Lerp(below, down).Unit()
}
