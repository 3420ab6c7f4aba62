package geom

import "github.com/go-gl/mathgl/mgl32"

// Components use structs rather than mathgl's arrays because Go keeps a struct's fields in
// registers and an array in memory, which is several times slower in a hot loop.

// Mgl converts v for use with mathgl.
func (v Vec3) Mgl() mgl32.Vec3 { return mgl32.Vec3{v.X, v.Y, v.Z} }

// Mgl converts q for use with mathgl.
func (q Quat) Mgl() mgl32.Quat {
	q = q.OrNone()
	return mgl32.Quat{W: q.W, V: mgl32.Vec3{q.X, q.Y, q.Z}}
}

// Vec3FromMgl converts a mathgl vector.
func Vec3FromMgl(v mgl32.Vec3) Vec3 { return Vec3{v[0], v[1], v[2]} }

// QuatFromMgl converts a mathgl quaternion.
func QuatFromMgl(q mgl32.Quat) Quat { return Quat{q.V[0], q.V[1], q.V[2], q.W} }
