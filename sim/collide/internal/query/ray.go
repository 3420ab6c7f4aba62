package query

import (
	"example.com/throng/sim/collide/internal/shape"
	"example.com/throng/sim/geom"
)

// Ray is a half-line, whose direction has length 1.
type Ray struct{ Origin, Direction geom.Vec3 }

// Meets returns how far the ray goes before it meets a shape, and the normal there, if that is
// within reach. Both are zero for a ray that starts inside. One that starts on the surface and leaves
// does not meet it.
func (r *Ray) Meets(m Match, reach float32) (distance float32, normal geom.Vec3, ok bool) {
	core, radius := m.shape()
	if radius > 0 {
		return r.meetsSphere(core.Min, radius, reach)
	}
	return r.MeetsBox(&core, reach)
}

func (m Match) shape() (core geom.Box, radius float32) {
	n, i := m.leaf, m.lane%width
	return geom.Box{Min: geom.XYZ(n.min[0][i], n.min[1][i], n.min[2][i]), Max: geom.XYZ(n.max[0][i], n.max[1][i], n.max[2][i])}, n.radius[i]
}

// At returns the point that is some way along the ray.
func (r *Ray) At(distance float32) geom.Vec3 { return r.Origin.Add(r.Direction.Scale(distance)) }

// Span returns from where to where the ray is in a box. If it misses, from is the greater.
func (r *Ray) Span(box *geom.Box) (from, to float32) {
	from, to, _ = r.slabs(box, shape.Huge)
	return from, to
}

// MeetsBox is [Ray.Meets] for a box.
func (r *Ray) MeetsBox(box *geom.Box, reach float32) (distance float32, normal geom.Vec3, ok bool) {
	distance, end, normal := r.slabs(box, reach)
	return distance, normal, distance <= end && !r.leaves(box)
}

// leaves reports whether the ray starts on a face of a box that it meets, and goes out through it. It
// may start a hair inside, and so clip the corner of the next box of a flush row on its way.
func (r *Ray) leaves(box *geom.Box) bool {
	lo, hi, size, skin := axes(r.Origin.Sub(box.Min)), axes(box.Max.Sub(r.Origin)), axes(box.Size()), shape.Tolerance(box)
	for axis, speed := range axes(r.Direction) {
		depth := hi[axis]
		if speed < 0 {
			depth = lo[axis]
		}
		if speed != 0 && depth <= min(skin, size[axis]/4) {
			return true
		}
	}
	return false
}

// OnSurface returns a point at which a search has met a shape. Rounding grows with the distance that
// it came, and if that has put the point so deep that a ray could not leave from there, it is moved out.
func (m Match) OnSurface(point, normal geom.Vec3) geom.Vec3 {
	n, i := m.leaf, m.lane%width
	corner := geom.XYZ(n.facing(0, i, normal.X), n.facing(1, i, normal.Y), n.facing(2, i, normal.Z))
	depth := corner.Add(normal.Scale(n.radius[i])).Sub(point).Dot(normal)
	if depth <= 0 {
		return point
	}
	core, radius := m.shape()
	if depth > min(skinOf(&core, radius), float32(core.Size().Dot(normal.Abs())/4)+radius)/2 {
		return OnFace(&core, point, normal).Add(normal.Scale(radius))
	}
	return point
}

// facing returns where a child's face that looks in a direction lies. It takes no branch, which would
// be mispredicted half of the time.
func (n *node) facing(axis int, lane uint32, direction float32) float32 {
	return [2]float32{n.min[axis][lane], n.max[axis][lane]}[bit(direction > 0)]
}

// OnFace returns the point of a box that is nearest to p, among those that have the given normal.
func OnFace(box *geom.Box, p, normal geom.Vec3) geom.Vec3 {
	p = p.Max(box.Min).Min(box.Max)
	for axis, n := range axes(normal) {
		if n < 0 {
			*shape.On(&p, axis) = *shape.On(&box.Min, axis)
		} else if n > 0 {
			*shape.On(&p, axis) = *shape.On(&box.Max, axis)
		}
	}
	return p
}

// skinOf returns how deep in a shape a point may be, and still count as on its surface.
func skinOf(core *geom.Box, radius float32) float32 {
	return shape.Tolerance(core) + float32(radius*shape.Rounding)
}

// slabs is the slab test: the ray is in the box while it is between its faces on every axis.
func (r *Ray) slabs(box *geom.Box, reach float32) (distance, end float32, normal geom.Vec3) {
	lo, hi := axes(box.Min.Sub(r.Origin)), axes(box.Max.Sub(r.Origin))
	var face [3]float32
	for axis, speed := range axes(r.Direction) {
		near, far, back := lo[axis], hi[axis], float32(-1)
		if speed == 0 {
			if near > 0 || far < 0 {
				return 0, -1, geom.Vec3{}
			}
			continue
		}
		if speed < 0 {
			near, far, back = far, near, 1
		}
		if enter := near / speed; enter > distance {
			distance, face = enter, [3]float32{}
			face[axis] = back
		}
		reach = min(reach, far/speed)
	}
	return distance, reach, geom.XYZ(face[0], face[1], face[2])
}

// meetsSphere works from the point of the ray that is nearest to the centre, which stays accurate
// for a small sphere far away (Haines and others, "Precision Improvements for Ray/Sphere
// Intersection", 2019).
func (r *Ray) meetsSphere(center geom.Vec3, radius, reach float32) (distance float32, normal geom.Vec3, ok bool) {
	const skin = 1e-6                             // the share of the radius within which a ray starts on the surface
	from := r.Origin.Sub(center).Add(geom.Vec3{}) // a tree is kept when 0 becomes −0, so that must not show
	if from.Len()-radius <= float32(radius*skin) {
		if from.Dot(r.Direction) > 0 && radius-from.Len() <= min(skinOf(&geom.Box{Min: center, Max: center}, radius), radius/2) {
			return 0, geom.Vec3{}, false
		}
		if from.Len() > radius {
			normal = from.Unit()
		}
		return 0, normal, true
	}
	middle := -from.Dot(r.Direction)
	beside := from.Add(r.Direction.Scale(middle))
	miss := beside.Len()
	if !(middle > 0 && miss-radius <= float32(radius*skin)) {
		return 0, geom.Vec3{}, false
	}
	half := geom.Sqrt(positive((radius - miss) * (radius + miss)))
	distance = positive(middle - half)
	return distance, beside.Sub(r.Direction.Scale(half)).Unit(), distance <= reach
}

func axes(v geom.Vec3) [3]float32 { return [3]float32{v.X, v.Y, v.Z} }
