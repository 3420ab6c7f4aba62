package query

import (
	"math"

	"example.com/throng/sim/geom"
)

// Shape is a box grown all round by a radius: a sphere is a grown point, and a box has no radius.
// The bounds of several shapes are a shape too, so one formula measures them all, and rounding can
// never put a shape nearer than its bounds.
type Shape struct {
	Core   geom.Box
	Radius float32
	ID     int32
}

// Finite reports whether the shape can be put in an index.
func (s *Shape) Finite() bool {
	return s.Core.Min.Finite() && s.Core.Max.Finite() && s.Radius*0 == 0
}

// Offset returns the shortest vector from the shape's core to a point.
func (s *Shape) Offset(point geom.Vec3) geom.Vec3 {
	return gap(point.Sub(s.Core.Max), point.Sub(s.Core.Min))
}

// gap returns the vector nearest to zero in the box from lo to hi.
func gap(lo, hi geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: gapOn(lo.X, hi.X), Y: gapOn(lo.Y, hi.Y), Z: gapOn(lo.Z, hi.Z)}
}

func gapOn(lo, hi float32) float32 { return positive(lo) - positive(-hi) }

// positive is max(0, x). It masks by the sign bit, since a branch would be guessed wrong half of
// the time.
func positive(x float32) float32 {
	bits := math.Float32bits(x)
	return math.Float32frombits(bits &^ uint32(int32(bits)>>31))
}
