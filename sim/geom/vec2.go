package geom

// Heading returns the vector of length 1 at an angle in radians, clockwise on screen from the X axis.
func Heading(angle float32) Vec2 {
	sin, cos := sinCos(float64(angle))
	return Vec2{float32(cos), float32(sin)}
}

// Add returns v + u.
func (v Vec2) Add(u Vec2) Vec2 { return Vec2{v.X + u.X, v.Y + u.Y} }

// Sub returns v − u.
func (v Vec2) Sub(u Vec2) Vec2 { return Vec2{v.X - u.X, v.Y - u.Y} }

// Scale returns v times s.
func (v Vec2) Scale(s float32) Vec2 { return Vec2{float32(v.X * s), float32(v.Y * s)} }

// Mul multiplies v and u axis by axis.
func (v Vec2) Mul(u Vec2) Vec2 { return Vec2{float32(v.X * u.X), float32(v.Y * u.Y)} }

// Dot returns the dot product.
func (v Vec2) Dot(u Vec2) float32 { return float32(v.X*u.X) + float32(v.Y*u.Y) }

// Cross returns the Z of v × u, which is positive if u lies clockwise of v on screen.
func (v Vec2) Cross(u Vec2) float32 { return float32(v.X*u.Y) - float32(v.Y*u.X) }

// Len returns the length of v.
func (v Vec2) Len() float32 { return Sqrt(v.Dot(v)) }

// Unit returns v at length 1, or the zero vector if v has no length.
func (v Vec2) Unit() Vec2 {
	length := v.Len()
	if length == 0 {
		return Vec2{}
	}
	return Vec2{v.X / length, v.Y / length}
}

// Angle undoes [Heading]. It is from −π to π, and 0 for the zero vector.
func (v Vec2) Angle() float32 { return Atan2(v.Y, v.X) }

// Turned returns v turned by angle radians, clockwise on screen.
func (v Vec2) Turned(angle float32) Vec2 {
	h := Heading(angle)
	return Vec2{float32(v.X*h.X) - float32(v.Y*h.Y), float32(v.X*h.Y) + float32(v.Y*h.X)}
}

// Abs returns v with both axes made positive.
func (v Vec2) Abs() Vec2 { return Vec2{Abs(v.X), Abs(v.Y)} }

// Min returns the smaller of v and u on each axis.
func (v Vec2) Min(u Vec2) Vec2 { return Vec2{min(v.X, u.X), min(v.Y, u.Y)} }

// Max returns the larger of v and u on each axis.
func (v Vec2) Max(u Vec2) Vec2 { return Vec2{max(v.X, u.X), max(v.Y, u.Y)} }

// Lerp returns the point a fraction t of the way from v to u.
func (v Vec2) Lerp(u Vec2, t float32) Vec2 { return v.Add(u.Sub(v).Scale(t)) }

// Finite reports whether neither axis is NaN or infinite.
func (v Vec2) Finite() bool { return v.X*0 == 0 && v.Y*0 == 0 }
