// Package shape is the geometry of axis-aligned boxes and spheres: how two of them part, and when a
// moving one meets another.
package shape

import (
	"math"

	"example.com/throng/sim/geom"
)

// Rounding is the share of a coordinate that a few float32 operations may get wrong: eight units in
// the last place. With less, resting contacts flicker. With more, bodies far from the origin sink.
const Rounding = 1.0 / (1 << 20)

// A Shape is a box or, if it is round, the sphere that fills the box.
type Shape struct {
	geom.Box
	Round bool
}

// Radius returns the radius of a round shape, and 0 for a box.
func (s *Shape) Radius() float32 {
	if s.Round {
		return float32((s.Max.X - s.Min.X) * 0.5)
	}
	return 0
}

// Core returns the box that, grown all round by the radius, makes the shape.
func (s *Shape) Core() geom.Box {
	if s.Round {
		center := s.Center()
		return geom.Box{Min: center, Max: center}
	}
	return s.Box
}

// Moved returns the shape at an offset.
func (s *Shape) Moved(by geom.Vec3) Shape {
	return Shape{geom.Box{Min: s.Min.Add(by), Max: s.Max.Add(by)}, s.Round}
}

// InnerRadius returns half of the shape's shortest side that is not flat, or 0 for a point.
func (s *Shape) InnerRadius() float32 {
	if s.Round {
		return s.Radius()
	}
	size := s.Size()
	shortest := Largest(size)
	for _, side := range [...]float32{size.X, size.Y, size.Z} {
		if side > 0 && side < shortest {
			shortest = side
		}
	}
	return float32(shortest * 0.5)
}

// Tolerance returns a distance that covers the rounding of a few operations on a box.
func Tolerance(b *geom.Box) float32 {
	return float32(max(Largest(b.Min), Largest(b.Max)) * Rounding)
}

// Swept returns the box that holds b over a motion that has just brought it here.
func Swept(b geom.Box, motion geom.Vec3) geom.Box {
	return geom.Box{Min: b.Min.Sub(positive(motion)), Max: b.Max.Sub(negative(motion))}
}

// Gap returns the shortest vector from b to a, which is zero if they overlap.
func Gap(a, b *geom.Box) geom.Vec3 { return gap(a.Min.Sub(b.Max), a.Max.Sub(b.Min)) }

func gap(above, below geom.Vec3) geom.Vec3 { return positive(above).Add(negative(below)) }

func positive(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: ifSign(v.X, 0), Y: ifSign(v.Y, 0), Z: ifSign(v.Z, 0)}
}

func negative(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: ifSign(v.X, 1), Y: ifSign(v.Y, 1), Z: ifSign(v.Z, 1)}
}

// ifSign returns v if it has the given sign bit, and otherwise 0. It masks, since a branch would be
// guessed wrong half of the time.
func ifSign(v float32, sign uint32) float32 {
	bits := math.Float32bits(v)
	return math.Float32frombits(bits & (bits>>31 ^ sign - 1))
}
