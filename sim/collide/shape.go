package collide

import (
	"math"

	"example.com/throng/sim/geom"
)

const huge = math.MaxFloat32

// Shape is a collider in the world: a box, or if it is round, the sphere that fills the box.
type Shape struct {
	geom.Box
	Round bool
}

// Radius returns the radius of a round shape, and 0 for a box.
func (s Shape) Radius() float32 {
	if s.Round {
		return float32((s.Max.X - s.Min.X) * 0.5)
	}
	return 0
}

// core returns the box that, grown all round by the radius, makes the shape.
func (s *Shape) core() geom.Box {
	if s.Round {
		center := s.Center()
		return geom.Box{Min: center, Max: center}
	}
	return s.Box
}

func (s *Shape) move(by geom.Vec3) { s.Min, s.Max = s.Min.Add(by), s.Max.Add(by) }

// tolerance returns a distance that covers the rounding of a few operations on the shape.
func (s *Shape) tolerance() float32 {
	far := s.Min.Abs().Max(s.Max.Abs())
	return float32(max(far.X, far.Y, far.Z) * (1.0 / (1 << 20)))
}

// gap returns the shortest vector from b to a, which is zero if they overlap.
func gap(a, b *geom.Box) geom.Vec3 {
	return geom.XYZ(gapOn(a.Min.X-b.Max.X, a.Max.X-b.Min.X), gapOn(a.Min.Y-b.Max.Y, a.Max.Y-b.Min.Y), gapOn(a.Min.Z-b.Max.Z, a.Max.Z-b.Min.Z))
}

// gapOn returns whichever of above is positive or below negative, or 0. It masks by the sign bits,
// since a branch would be guessed wrong half of the time.
func gapOn(above, below float32) float32 {
	a, b := math.Float32bits(above), math.Float32bits(below)
	return math.Float32frombits(a&^uint32(int32(a)>>31)) + math.Float32frombits(b&uint32(int32(b)>>31))
}

// distance returns how far a box is from the shape, or 0 if they overlap.
func (s *Shape) distance(b *geom.Box) float32 {
	if !s.Round {
		return gap(b, &s.Box).Len()
	}
	core := s.core()
	return max(0, gap(b, &core).Len()-s.Radius())
}

func splat(v float32) geom.Vec3 { return geom.Vec3{X: v, Y: v, Z: v} }

// on returns v's component on an axis.
func on(v *geom.Vec3, axis int) *float32 {
	switch axis {
	case 0:
		return &v.X
	case 1:
		return &v.Y
	}
	return &v.Z
}

func along(axis int, length float32) (v geom.Vec3) {
	*on(&v, axis) = length
	return v
}

// opposite is −v without negative zeros, so that normals print and compare as expected.
func opposite(v geom.Vec3) geom.Vec3 { return geom.Vec3{}.Sub(v) }

// longest returns the axis on which v is longest.
func longest(v geom.Vec3) int {
	switch v = v.Abs(); {
	case v.X >= v.Y && v.X >= v.Z:
		return 0
	case v.Y >= v.Z:
		return 1
	}
	return 2
}
