package geom

// Vec2 is a point or size on the screen plane.
type Vec2 struct{ X, Y float32 }

// Vec3 is a point or direction in space.
type Vec3 struct{ X, Y, Z float32 }

// XY returns the vector (x, y, 0).
func XY(x, y float32) Vec3 { return Vec3{x, y, 0} }

// XYZ returns the vector (x, y, z).
func XYZ(x, y, z float32) Vec3 { return Vec3{x, y, z} }

// Vec3 returns v at Z = 0.
func (v Vec2) Vec3() Vec3 { return Vec3{v.X, v.Y, 0} }

// Vec2 returns v without its Z.
func (v Vec3) Vec2() Vec2 { return Vec2{v.X, v.Y} }

// Add returns v + u.
func (v Vec3) Add(u Vec3) Vec3 { return Vec3{v.X + u.X, v.Y + u.Y, v.Z + u.Z} }

// Sub returns v − u.
func (v Vec3) Sub(u Vec3) Vec3 { return Vec3{v.X - u.X, v.Y - u.Y, v.Z - u.Z} }

// Scale returns v times s.
func (v Vec3) Scale(s float32) Vec3 {
	return Vec3{float32(v.X * s), float32(v.Y * s), float32(v.Z * s)}
}

// Mul multiplies v and u axis by axis.
func (v Vec3) Mul(u Vec3) Vec3 {
	return Vec3{float32(v.X * u.X), float32(v.Y * u.Y), float32(v.Z * u.Z)}
}

// Dot returns the dot product.
func (v Vec3) Dot(u Vec3) float32 {
	return float32(v.X*u.X) + float32(v.Y*u.Y) + float32(v.Z*u.Z)
}

// Cross returns the cross product v × u.
func (v Vec3) Cross(u Vec3) Vec3 {
	return Vec3{
		float32(v.Y*u.Z) - float32(v.Z*u.Y),
		float32(v.Z*u.X) - float32(v.X*u.Z),
		float32(v.X*u.Y) - float32(v.Y*u.X),
	}
}

// Len returns the length of v.
func (v Vec3) Len() float32 { return Sqrt(v.Dot(v)) }

// Unit returns v at length 1, or the zero vector if v has no length.
func (v Vec3) Unit() Vec3 {
	length := v.Len()
	if length == 0 {
		return Vec3{}
	}
	return Vec3{v.X / length, v.Y / length, v.Z / length}
}

// Abs returns v with every axis made positive.
func (v Vec3) Abs() Vec3 { return Vec3{Abs(v.X), Abs(v.Y), Abs(v.Z)} }

// Min returns the smaller of v and u on each axis.
func (v Vec3) Min(u Vec3) Vec3 { return Vec3{min(v.X, u.X), min(v.Y, u.Y), min(v.Z, u.Z)} }

// Max returns the larger of v and u on each axis.
func (v Vec3) Max(u Vec3) Vec3 { return Vec3{max(v.X, u.X), max(v.Y, u.Y), max(v.Z, u.Z)} }

// Lerp returns the point a fraction t of the way from v to u.
func (v Vec3) Lerp(u Vec3, t float32) Vec3 {
	return Vec3{v.X + float32((u.X-v.X)*t), v.Y + float32((u.Y-v.Y)*t), v.Z + float32((u.Z-v.Z)*t)}
}

// Finite reports whether no axis is NaN or infinite.
func (v Vec3) Finite() bool { return v.X*0 == 0 && v.Y*0 == 0 && v.Z*0 == 0 }
