package geom

// Quat is a rotation, as a unit quaternion. The all-zero value is read as no rotation.
type Quat struct{ X, Y, Z, W float32 }

// Turn returns the 2D rotation by angle radians, clockwise on screen.
func Turn(angle float32) Quat {
	sin, cos := sinCos(float64(angle) / 2)
	return Quat{Z: float32(sin), W: float32(cos)}
}

// TurnAbout returns the rotation by angle radians about axis, or none if axis has no length.
func TurnAbout(axis Vec3, angle float32) Quat {
	axis = axis.Unit()
	if axis == (Vec3{}) {
		return Quat{W: 1}
	}
	turn := Turn(angle)
	v := axis.Scale(turn.Z)
	return Quat{v.X, v.Y, v.Z, turn.W}
}

// Facing returns the rotation that points the X axis along direction without rolling: a turn about
// Z, after a pitch out of the screen plane. It is no rotation if direction has no length.
func Facing(direction Vec3) Quat {
	flat := XY(direction.X, direction.Y).Len()
	sin, cos := halfAngle(direction.Y, direction.X, flat)
	turn := Quat{Z: sin, W: cos}
	if direction.Z == 0 {
		return turn
	}
	sin, cos = halfAngle(-direction.Z, flat, direction.Len())
	return turn.Mul(Quat{Y: sin, W: cos})
}

// halfAngle returns the sine and cosine of half the angle of (x, y), whose length is r.
func halfAngle(y, x, r float32) (sin, cos float32) {
	sin, cos = y, r+x
	if x < 0 { // r+x would cancel
		sin, cos = r-x, y
	}
	length := XY(sin, cos).Len()
	if length == 0 {
		return 0, 1
	}
	return sin / length, cos / length
}

// OrNone returns q, with the all-zero value replaced by the unit quaternion that does not rotate.
func (q Quat) OrNone() Quat {
	if q == (Quat{}) {
		q.W = 1
	}
	return q
}

// Angle returns the direction on screen in which q points the X axis, in radians from −π to π.
func (q Quat) Angle() float32 {
	x := q.Rotate(Vec3{X: 1})
	return Atan2(x.Y, x.X)
}

// Mul returns the rotation r followed by q.
func (q Quat) Mul(r Quat) Quat {
	q, r = q.OrNone(), r.OrNone()
	return Quat{
		float32(q.W*r.X) + float32(q.X*r.W) + float32(q.Y*r.Z) - float32(q.Z*r.Y),
		float32(q.W*r.Y) + float32(q.Y*r.W) + float32(q.Z*r.X) - float32(q.X*r.Z),
		float32(q.W*r.Z) + float32(q.Z*r.W) + float32(q.X*r.Y) - float32(q.Y*r.X),
		float32(q.W*r.W) - float32(q.X*r.X) - float32(q.Y*r.Y) - float32(q.Z*r.Z),
	}
}

// Inverse returns the rotation that undoes q.
func (q Quat) Inverse() Quat { return Quat{-q.X, -q.Y, -q.Z, q.W} }

// Rotate returns v turned by q.
func (q Quat) Rotate(v Vec3) Vec3 {
	axis := Vec3{q.X, q.Y, q.Z}
	t := axis.Cross(v)
	t = t.Add(t)
	return v.Add(t.Scale(q.W)).Add(axis.Cross(t))
}

// Unit returns q at length 1, which removes the drift of repeated products.
func (q Quat) Unit() Quat {
	length := Sqrt(q.dot(q))
	if length == 0 {
		return Quat{W: 1}
	}
	return q.scale(1 / length)
}

// Lerp returns the rotation a fraction t of the way from q to r, along the shorter arc. It is
// exact at 0, ½ and 1, and between them slightly slower at the ends than in the middle.
func (q Quat) Lerp(r Quat, t float32) Quat {
	q, r = q.OrNone(), r.OrNone()
	from := q.scale(1 - t)
	if q.dot(r) < 0 {
		t = -t
	}
	to := r.scale(t)
	return Quat{from.X + to.X, from.Y + to.Y, from.Z + to.Z, from.W + to.W}.Unit()
}

func (q Quat) dot(r Quat) float32 {
	return (float32(q.X*r.X) + float32(q.Y*r.Y)) + (float32(q.Z*r.Z) + float32(q.W*r.W))
}

func (q Quat) scale(s float32) Quat {
	return Quat{float32(q.X * s), float32(q.Y * s), float32(q.Z * s), float32(q.W * s)}
}
