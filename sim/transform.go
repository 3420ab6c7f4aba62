package sim

import (
	"fmt"
	"math"

	"example.com/throng/arche"
	"example.com/throng/sim/geom"
)

// Transform is an entity's pose in the world. Its fields are literal, so the zero value has no
// size; start from [At]. For a child it is computed from [Local], and writing it has no lasting effect.
// Positions are usable up to 131,072 from the origin on each axis; a debug build warns beyond that.
type Transform struct {
	Position geom.Vec3
	Rotation geom.Quat
	Scale    geom.Vec3
}

// Local is a child's pose in its parent's space. [Attach] adds it.
type Local Transform

// Teleport is an event that says an entity has jumped rather than moved. From the end of the tick,
// it and its descendants are drawn at the new place, with no interpolation from the old.
type Teleport struct{ Entity arche.Entity }

// At returns an unturned transform of scale 1 at (x, y, 0).
func At(x, y float32) Transform { return AtPoint(geom.XY(x, y)) }

// AtPoint returns an unturned transform of scale 1 at p.
func AtPoint(p geom.Vec3) Transform {
	return Transform{Position: p, Rotation: geom.Quat{W: 1}, Scale: geom.XYZ(1, 1, 1)}
}

// Turned returns t turned further by angle radians, clockwise on screen.
func (t Transform) Turned(angle float32) Transform {
	t.Rotation = geom.Turn(angle).Mul(t.Rotation)
	return t
}

// Scaled returns t with its width and height multiplied. A negative factor mirrors it.
func (t Transform) Scaled(x, y float32) Transform {
	t.Scale = t.Scale.Mul(geom.XYZ(x, y, 1))
	return t
}

// Point returns where a point of t's own space lies in the world.
func (t Transform) Point(local geom.Vec3) geom.Vec3 {
	return t.Position.Add(t.Rotation.Rotate(t.Scale.Mul(local)))
}

// Compose sets t to the world pose of a child at local under parent: scaled, rotated and moved. A
// mirrored parent reverses the child's rotation too. t may be one of the arguments.
func (t *Transform) Compose(parent *Transform, local *Local) {
	// This is Point and Quat.Mul written out, since the compiler would inline neither.
	q, s := parent.Rotation.OrNone(), parent.Scale
	axis, v := geom.XYZ(q.X, q.Y, q.Z), s.Mul(local.Position)
	twice := axis.Cross(v)
	twice = twice.Add(twice)
	t.Position = parent.Position.Add(v.Add(twice.Scale(q.W)).Add(axis.Cross(twice)))
	r := local.Rotation.OrNone()
	if (math.Float32bits(s.X)|math.Float32bits(s.Y)|math.Float32bits(s.Z))>>31 != 0 {
		r = mirrored(r, s)
	}
	t.Rotation = geom.Quat{
		X: float32(q.W*r.X) + float32(q.X*r.W) + float32(q.Y*r.Z) - float32(q.Z*r.Y),
		Y: float32(q.W*r.Y) + float32(q.Y*r.W) + float32(q.Z*r.X) - float32(q.X*r.Z),
		Z: float32(q.W*r.Z) + float32(q.Z*r.W) + float32(q.X*r.Y) - float32(q.Y*r.X),
		W: float32(q.W*r.W) - float32(q.X*r.X) - float32(q.Y*r.Y) - float32(q.Z*r.Z),
	}
	t.Scale = s.Mul(local.Scale)
}

// mirrored returns r as seen in the mirrors that the negative axes of scale stand for.
func mirrored(r geom.Quat, scale geom.Vec3) geom.Quat {
	x, y, z := math.Signbit(float64(scale.X)), math.Signbit(float64(scale.Y)), math.Signbit(float64(scale.Z))
	if y != z {
		r.X = -r.X
	}
	if x != z {
		r.Y = -r.Y
	}
	if x != y {
		r.Z = -r.Z
	}
	return r
}

// relativeTo undoes Compose. An axis on which the parent has no size cannot be undone, and is kept.
func (t Transform) relativeTo(parent Transform) Local {
	unscale := func(v geom.Vec3) geom.Vec3 {
		s := parent.Scale
		return geom.XYZ(divide(v.X, s.X), divide(v.Y, s.Y), divide(v.Z, s.Z))
	}
	inverse := parent.Rotation.Inverse()
	return Local{
		Position: unscale(inverse.Rotate(t.Position.Sub(parent.Position))),
		Rotation: mirrored(inverse.Mul(t.Rotation), parent.Scale),
		Scale:    unscale(t.Scale),
	}
}

func divide(v, by float32) float32 {
	if by == 0 {
		return v
	}
	return v / by
}

// Defaults implements [arche.Defaulter].
func (t *Transform) Defaults() { *t = At(0, 0) }

// Defaults implements [arche.Defaulter].
func (l *Local) Defaults() { *l = Local(At(0, 0)) }

// Install implements [arche.Installer].
func (Transform) Install(w *arche.World) {
	w.Register(arche.TypeOf[Parent](), arche.TypeOf[Velocity](), arche.TypeOf[Spin](), arche.TypeOf[RigidBody](),
		arche.TypeOf[Path](), arche.TypeOf[Follower]())
	if arche.Debug {
		arche.OnAdd[Transform](w, warnOfZeroScale)
		arche.OnAdd[Transform](w, warnIfPlacedFar)
	}
}

func warnOfZeroScale(w *arche.World, e arche.Entity) {
	if t, _ := arche.Get[Transform](w, e); t.Scale == (geom.Vec3{}) {
		w.Warn(fmt.Errorf("sim: entity %v has a Transform with zero scale, so it has no size; start from sim.At", e))
	}
}
