package cells

import (
	"math"

	"example.com/throng/sim/collide/internal/query"
	"example.com/throng/sim/collide/internal/shape"
	"example.com/throng/sim/geom"
)

// A Hit is the piece that a search has found.
type Hit struct {
	Piece
	Distance float32
	Normal   geom.Vec3
}

// offer keeps the nearer of two hits, or the one with the lower name, so that the result does not
// depend on the order of the search.
func (h *Hit) offer(other Hit) {
	if other.Distance < h.Distance || other.Distance == h.Distance && (h.Name.IsZero() || other.Name.Bits() < h.Name.Bits()) {
		*h = other
	}
}

// grown returns a box with some more all round, and a margin for the rounding of that.
func grown(box geom.Box, by geom.Vec3) geom.Box {
	by = by.Add(shape.Splat(shape.Tolerance(&box) + float32(shape.Largest(by)*shape.Rounding)))
	return geom.Box{Min: box.Min.Sub(by), Max: box.Max.Add(by)}
}

// Within reports whether a piece on the given layers is within radius of core.
func (m *Map) Within(core geom.Box, radius float32, layers uint32) bool {
	if m.Layers&layers == 0 {
		return false
	}
	box := core
	if radius > 0 {
		box = grown(core, shape.Splat(radius))
	}
	return !m.Each(&box, func(p Piece) bool {
		return layers>>p.Layer&1 == 0 || !(radius == 0 || shape.Gap(&core, &p.Box).Len() <= radius)
	})
}

// Nearest returns the piece on the given layers that is nearest to point, within reach. It looks in
// ever larger circles, from where the map begins.
func (m *Map) Nearest(point geom.Vec3, reach float32, layers uint32) (best Hit, found bool) {
	if m.Layers&layers == 0 || m.marks.area.Empty() || !point.Finite() {
		return Hit{}, false
	}
	at, bounds := geom.Box{Min: point, Max: point}, m.bounds()
	outside := shape.Gap(&at, &bounds)
	best.Distance = reach
	for more := max(m.grid.CellSize.X, m.grid.CellSize.Y); outside.Len() <= reach; more *= 2 {
		radius := min(outside.Len()+more, best.Distance)
		box := grown(at, chords(radius, outside))
		m.Each(&box, func(p Piece) bool {
			if layers>>p.Layer&1 != 0 {
				best.offer(Hit{Piece: p, Distance: shape.Gap(&at, &p.Box).Len()})
			}
			return true
		})
		if best.Distance <= radius || box.Union(bounds) == box {
			break
		}
	}
	if best.Distance > 0 {
		best.Normal = shape.Gap(&at, &best.Box).Unit()
	}
	return best, !best.Name.IsZero()
}

// chords returns how far a sphere reaches along each axis, within a box that its centre is outside by
// the given gap. From far away that is a small part of its radius.
func chords(radius float32, gap geom.Vec3) geom.Vec3 {
	r := float64(float64(radius) * (1 + shape.Rounding))
	half := func(across float32) float32 {
		return float32(math.Sqrt(max(0, float64(r*r)-float64(float64(across)*float64(across)))))
	}
	return geom.XYZ(half(gap.Y), half(gap.X), radius)
}

// raySegmentCells is the length, in cells, of the segments in which a ray is searched. Shorter ones
// cost more in open space, and longer ones test more pieces that the ray only passes.
const raySegmentCells = 3

// Cast returns the first piece on the given layers that a ray meets within reach, which must be finite.
func (m *Map) Cast(ray query.Ray, reach float32, layers uint32) (best Hit, found bool) {
	if m.Layers&layers == 0 || !ray.Origin.Finite() || !ray.Direction.Finite() {
		return Hit{}, false
	}
	bounds := m.bounds()
	margin := shape.Splat(float32(4 * (shape.Tolerance(&bounds) + float32(shape.Largest(ray.Origin)*shape.Rounding))))
	bounds = grown(bounds, margin)
	from, to := ray.Span(&bounds)
	best.Distance = reach
	segment := max(raySegmentCells*max(m.grid.CellSize.X, m.grid.CellSize.Y), margin.X)
	for ; from <= min(to, best.Distance+margin.X) && from+segment > from; from += segment {
		start, end := ray.At(from), ray.At(min(from+segment, to))
		box := grown(geom.Box{Min: start.Min(end), Max: start.Max(end)}, margin)
		m.Each(&box, func(p Piece) bool {
			if distance, normal, ok := ray.MeetsBox(&p.Box, best.Distance); ok && layers>>p.Layer&1 != 0 {
				best.offer(Hit{p, distance, normal})
			}
			return true
		})
	}
	return best, !best.Name.IsZero()
}
