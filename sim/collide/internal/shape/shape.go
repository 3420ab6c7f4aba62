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
	if size.X > 0 && size.X <= size.Y && (size.X <= size.Z || size.Z == 0) { // as for squares and cubes
		return float32(size.X * 0.5)
	}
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

// Stretch makes b hold all of a motion that has just brought it here.
func Stretch(b *geom.Box, motion geom.Vec3) {
	forward := geom.Vec3{X: Positive(motion.X), Y: Positive(motion.Y), Z: Positive(motion.Z)}
	b.Min, b.Max = b.Min.Sub(forward), b.Max.Add(forward.Sub(motion))
}

// Gap returns the shortest vector from b to a, which is zero if they overlap.
func Gap(a, b *geom.Box) geom.Vec3 { return gap(a.Min.Sub(b.Max), a.Max.Sub(b.Min)) }

func gap(above, below geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: gapOn(above.X, below.X), Y: gapOn(above.Y, below.Y), Z: gapOn(above.Z, below.Z)}
}

func gapOn(above, below float32) float32 { return Positive(above) - Positive(-below) }

// Positive is max(v, 0). It masks by the sign, since a branch would be mispredicted half of the time.
func Positive(v float32) float32 {
	bits := math.Float32bits(v)
	return math.Float32frombits(bits &^ uint32(int32(bits)>>31))
}
