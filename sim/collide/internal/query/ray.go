package query

import "example.com/throng/sim/geom"

// Ray is a half-line, whose direction has length 1.
type Ray struct{ Origin, Direction geom.Vec3 }

// Meets returns how far the ray goes before it meets a shape, and the normal there, if that is
// within reach. Both are zero for a ray that starts inside.
func (r *Ray) Meets(m Match, reach float32) (distance float32, normal geom.Vec3, ok bool) {
	n, i := m.leaf, m.lane%width
	lo := geom.XYZ(n.min[0][i], n.min[1][i], n.min[2][i])
	if n.radius[i] > 0 {
		return r.meetsSphere(lo, n.radius[i], reach)
	}
	return r.meetsBox(&geom.Box{Min: lo, Max: geom.XYZ(n.max[0][i], n.max[1][i], n.max[2][i])}, reach)
}

// meetsBox is the slab test: the ray is in the box while it is between its faces on every axis.
func (r *Ray) meetsBox(box *geom.Box, reach float32) (distance float32, normal geom.Vec3, ok bool) {
	lo, hi := axes(box.Min.Sub(r.Origin)), axes(box.Max.Sub(r.Origin))
	var face [3]float32
	for axis, speed := range axes(r.Direction) {
		near, far, back := lo[axis], hi[axis], float32(-1)
		if speed == 0 {
			if near > 0 || far < 0 {
				return 0, geom.Vec3{}, false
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
	return distance, geom.XYZ(face[0], face[1], face[2]), distance <= reach
}

// meetsSphere works from the point of the ray that is nearest to the centre, which stays accurate
// for a small sphere far away (Haines and others, "Precision Improvements for Ray/Sphere
// Intersection", 2019).
func (r *Ray) meetsSphere(center geom.Vec3, radius, reach float32) (distance float32, normal geom.Vec3, ok bool) {
	const skin = 1e-6                             // the share of the radius within which a ray starts on the surface
	from := r.Origin.Sub(center).Add(geom.Vec3{}) // a tree is kept when 0 becomes −0, so that must not show
	if from.Len()-radius <= float32(radius*skin) {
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
