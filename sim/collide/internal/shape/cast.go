package shape

import "example.com/throng/sim/geom"

// An Impact is when a moving shape first touches another, and which way it is turned back.
type Impact struct {
	Time   float32 // in multiples of the motion; 0 if they overlap from the start
	Normal geom.Vec3
}

// Cast moves a, less a margin all round, by up to limit times motion, and reports whether it meets
// b. A margin keeps it from catching on what it merely slides along.
func Cast(a *Shape, margin float32, motion geom.Vec3, limit float32, b *Shape) (Impact, bool) {
	core, radius := a.Core(), max(0, a.Radius()-margin)
	if !a.Round {
		by := Splat(margin).Min(a.Size().Scale(0.25))
		core = geom.Box{Min: a.Min.Add(by), Max: a.Max.Sub(by)}
	}
	radius += b.Radius()
	if radius > 0 {
		return castRound(core, radius, motion, limit, b.Core())
	}
	return castBox(core, motion, limit, b.Core())
}

// castBox is the slab test: the boxes meet once they overlap on every axis.
func castBox(a geom.Box, motion geom.Vec3, limit float32, b geom.Box) (Impact, bool) {
	var first Impact
	for axis := range 3 {
		near, far := *On(&b.Min, axis)-*On(&a.Max, axis), *On(&b.Max, axis)-*On(&a.Min, axis)
		speed, back := *On(&motion, axis), float32(-1)
		if speed == 0 {
			if near > 0 || far < 0 {
				return Impact{}, false
			}
			continue
		}
		if speed < 0 {
			near, far, back = far, near, 1
		}
		if t := near / speed; t > first.Time {
			first = Impact{t, Along(axis, back)}
		}
		limit = min(limit, far/speed)
	}
	return first, first.Time <= limit
}

// castRound uses Newton's method on the distance between the cores. That is convex in time, so no
// step overshoots, and once the shapes stop closing they never will.
func castRound(a geom.Box, radius float32, motion geom.Vec3, limit float32, b geom.Box) (Impact, bool) {
	near, far := a.Min.Sub(b.Max), a.Max.Sub(b.Min)
	var first Impact
	for range 32 {
		moved := motion.Scale(first.Time)
		apart := gap(near.Add(moved), far.Add(moved))
		left := apart.Len() - radius
		if apart != (geom.Vec3{}) && (left > 0 || first.Time > 0) {
			first.Normal = apart.Unit()
		}
		if left <= radius*1e-6 {
			break
		}
		closing := -motion.Dot(first.Normal)
		next := first.Time + left/closing
		if !(closing > 0 && next <= limit) {
			return Impact{}, false
		}
		if next == first.Time {
			break
		}
		first.Time = next
	}
	return first, true
}
