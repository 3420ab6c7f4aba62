package shape

import (
	"math"

	"example.com/throng/sim/geom"
)

// Huge is the largest float32.
const Huge = math.MaxFloat32

// Splat returns the vector that is v on every axis.
func Splat(v float32) geom.Vec3 { return geom.Vec3{X: v, Y: v, Z: v} }

// On returns v's component on an axis.
func On(v *geom.Vec3, axis int) *float32 {
	switch axis {
	case 0:
		return &v.X
	case 1:
		return &v.Y
	}
	return &v.Z
}

// Along returns a vector of the given length on one axis.
func Along(axis int, length float32) (v geom.Vec3) {
	*On(&v, axis) = length
	return v
}

// Opposite is −v without negative zeros, so that normals print and compare as expected.
func Opposite(v geom.Vec3) geom.Vec3 { return geom.Vec3{}.Sub(v) }

// Longest returns the axis on which v is longest.
func Longest(v geom.Vec3) int {
	v = v.Abs()
	switch {
	case v.X >= v.Y && v.X >= v.Z:
		return 0
	case v.Y >= v.Z:
		return 1
	}
	return 2
}

// Largest returns the greatest magnitude on any axis, or NaN. Magnitudes are ordered as their bits,
// which are far quicker to compare.
func Largest(v geom.Vec3) float32 {
	return math.Float32frombits(max(math.Float32bits(v.X)<<1, math.Float32bits(v.Y)<<1, math.Float32bits(v.Z)<<1) >> 1)
}
