package grid

import (
	"example.com/throng/sim/geom"
)

// Overlapping calls visit with each body on one of the given layers that overlaps or touches box,
// until it returns false.
func (g *Grid) Overlapping(box geom.Box, layers uint32, visit func(id uint32) bool) {
	for i := range g.levels {
		l := &g.levels[i]
		if l.filters.layers&layers == 0 {
			continue
		}
		if !l.search(&box, func(body uint32) bool { return !g.onLayers(l, body, layers) || visit(l.tags[body].id) }) {
			return
		}
	}
}

func (g *Grid) onLayers(l *level, body, layers uint32) bool {
	return l.filters.layers&^layers == 0 || g.filter(l.tags[body].id).bit()&layers != 0
}

// Near calls visit once for each body on one of the given layers that comes within reach of point,
// roughly the nearest first, and for some that are farther. visit returns the reach from then on,
// so a search for the nearest few ends early. The reach may be infinite.
func (g *Grid) Near(point geom.Vec3, reach float32, layers uint32, visit func(id uint32) (reach float32)) {
	if !point.Finite() {
		return
	}
	for i := range g.levels {
		l := &g.levels[i]
		if l.filters.layers&layers == 0 {
			continue
		}
		done := emptyBox()
		for radius := l.side(); reach >= 0; radius *= 2 {
			radius = min(radius, reach)
			box := around(geom.Box{Min: point, Max: point}, radius)
			l.search(&box, func(body uint32) bool {
				if !l.box(body).Overlaps(done) && g.onLayers(l, body, layers) {
					reach = visit(l.tags[body].id)
				}
				return true
			})
			done = box
			if radius >= reach || box.Contains(l.bounds.Min) && box.Contains(l.bounds.Max) {
				break
			}
		}
	}
}

// Along calls visit for each body on one of the given layers that the ray origin + t·direction
// touches for t from 0 to reach, roughly the nearest first. It may also visit bodies beside the
// ray, and some twice. visit returns the reach from then on. The reach may be infinite.
func (g *Grid) Along(origin, direction geom.Vec3, reach float32, layers uint32, visit func(id uint32) (reach float32)) {
	if !origin.Finite() || !direction.Finite() {
		return
	}
	r := ray{array(origin), array(direction)}
	speed := max(geom.Abs(direction.X), geom.Abs(direction.Y), geom.Abs(direction.Z))
	for i := range g.levels {
		l := &g.levels[i]
		if l.filters.layers&layers == 0 {
			continue
		}
		t, end := r.clip(around(l.bounds, 0))
		end = min(end, float64(reach), huge)
		// Steps grow, so that the empty space between far-flung bodies is soon crossed.
		for step := 2 * float64(l.side()) / float64(speed); t <= min(end, float64(reach)); step *= 1.0625 {
			next := min(t+step, end)
			box := r.stretch(t, min(next, float64(reach)))
			l.search(&box, func(body uint32) bool {
				if g.onLayers(l, body, layers) {
					reach = visit(l.tags[body].id)
				}
				return true
			})
			t = next
			if t == end {
				break
			}
		}
	}
}

type ray struct{ origin, direction [3]float32 }

// clip returns the stretch of the ray that is inside b, which is empty if enter > leave.
func (r *ray) clip(b geom.Box) (enter, leave float64) {
	lo, hi := array(b.Min), array(b.Max)
	leave = huge
	for axis, origin := range r.origin {
		from, to := float64(lo[axis])-float64(origin), float64(hi[axis])-float64(origin)
		if d := float64(r.direction[axis]); d != 0 {
			enter, leave = max(enter, min(from/d, to/d)), min(leave, max(from/d, to/d))
		} else if from > 0 || to < 0 {
			return 1, 0
		}
	}
	return enter, leave
}

func (r *ray) stretch(from, to float64) geom.Box {
	at := func(t float64) geom.Vec3 {
		axis := func(i int) float32 {
			return float32(min(max(float64(r.origin[i])+float64(float64(r.direction[i])*t), -huge), huge))
		}
		return geom.XYZ(axis(0), axis(1), axis(2))
	}
	a, b := at(from), at(to)
	return around(geom.Box{Min: a.Min(b), Max: a.Max(b)}, 0)
}

// around returns b grown by margin, and by enough more that rounding loses nothing at its faces.
func around(b geom.Box, margin float32) geom.Box {
	const slack = 1.0 / (1 << 20) // of a coordinate: eight units in a float32's last place
	by := geom.XYZ(margin, margin, margin)
	by = by.Add(b.Min.Abs().Max(b.Max.Abs()).Add(by).Scale(slack))
	return geom.Box{Min: b.Min.Sub(by), Max: b.Max.Add(by)}
}
