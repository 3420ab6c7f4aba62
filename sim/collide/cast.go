package collide

import "example.com/throng/sim/geom"

// An impact is when a moving shape first touches another, and which way it is turned back.
type impact struct {
	time   float32 // in multiples of the motion; 0 if they overlap from the start
	normal geom.Vec3
}

// cast moves a box, grown by radius, by up to limit times motion, and reports whether it meets b.
func cast(a geom.Box, radius float32, motion geom.Vec3, limit float32, b *Shape) (impact, bool) {
	core := b.core()
	if radius += b.Radius(); radius > 0 {
		return castRound(a, radius, motion, limit, &core)
	}
	var first impact
	for axis := range 3 {
		near, far := *on(&core.Min, axis)-*on(&a.Max, axis), *on(&core.Max, axis)-*on(&a.Min, axis)
		speed, back := *on(&motion, axis), float32(-1)
		if speed == 0 {
			if near > 0 || far < 0 {
				return impact{}, false
			}
			continue
		}
		if speed < 0 {
			near, far, back = far, near, 1
		}
		if t := near / speed; t > first.time {
			first = impact{t, along(axis, back)}
		}
		limit = min(limit, far/speed)
	}
	return first, first.time <= limit
}

// castRound uses Newton's method on the distance between the cores. That is convex in time, so no
// step overshoots, and once the shapes stop closing they never will.
func castRound(a geom.Box, radius float32, motion geom.Vec3, limit float32, core *geom.Box) (impact, bool) {
	near, far := a.Min.Sub(core.Max), a.Max.Sub(core.Min)
	var first impact
	for range 32 {
		moved := motion.Scale(first.time)
		lo, hi := near.Add(moved), far.Add(moved)
		apart := geom.XYZ(gapOn(lo.X, hi.X), gapOn(lo.Y, hi.Y), gapOn(lo.Z, hi.Z))
		left := apart.Len() - radius
		if apart != (geom.Vec3{}) && (left > 0 || first.time > 0) {
			first.normal = apart.Unit()
		}
		if left <= radius*1e-6 {
			break
		}
		closing := -motion.Dot(first.normal)
		next := first.time + left/closing
		if !(closing > 0 && next <= limit) {
			return impact{}, false
		}
		if next == first.time {
			break
		}
		first.time = next
	}
	return first, true
}
