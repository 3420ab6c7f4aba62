package sim

import (
	"example.com/throng/arche"
	"example.com/throng/internal/raw"
	"example.com/throng/sim/geom"
)

// physicsSet is the name that switches gravity, motion, paths and collision together.
const physicsSet = "physics"

// Velocity moves an entity, in units a second. A child's is in its parent's space.
type Velocity struct{ Linear geom.Vec3 }

// Spin turns an entity about the axis Angular, by its length in radians a second. In 2D set only
// Z, which is clockwise on screen. A child's is in its parent's space.
type Spin struct{ Angular geom.Vec3 }

// MotionSystem returns the system "motion", which applies [Velocity] and [Spin] to the entities
// that are due, other than followers of paths.
func MotionSystem() arche.System {
	return arche.System{Name: "motion", Set: physicsSet, Phase: arche.Physics, Priority: 200, Setup: setUpMotion}
}

func setUpMotion(s *arche.Scope) arche.Job {
	poses, velocities, spins := writePoses(s), arche.MaybeRead[Velocity](s), arche.MaybeRead[Spin](s)
	arche.Exclude[Follower](s)
	arche.Due(s)
	return func(c *arche.Chunk) {
		if velocity := velocities.In(c); velocity != nil {
			move(poses.in(c), velocity, c.Dt())
		}
		if spin := spins.In(c); spin != nil {
			turn(poses.in(c), spin, c.Dt())
		}
	}
}

// poses is a handle to whichever pose an entity is moved by: Local for a child, else Transform.
type poses struct {
	transforms arche.Writer[Transform]
	locals     arche.Writer[Local]
}

func writePoses(terms arche.Terms) poses {
	return poses{arche.Write[Transform](terms), arche.MaybeWrite[Local](terms)}
}

func (p poses) in(c *arche.Chunk) []Transform {
	if locals := p.locals.In(c); locals != nil {
		return raw.Cast[Transform](locals)
	}
	return p.transforms.In(c)
}

func movePlain(poses []Transform, velocities []Velocity, dt float32) {
	velocities = velocities[:len(poses)]
	for i := range poses {
		poses[i].Position = poses[i].Position.Add(velocities[i].Linear.Scale(dt))
	}
}

func turn(poses []Transform, spins []Spin, dt float32) {
	spins = spins[:len(poses)]
	for i := range poses {
		if spins[i] != (Spin{}) {
			poses[i].Rotation = turnBy(spins[i].Angular.Scale(dt)).Mul(poses[i].Rotation).Unit()
		}
	}
}

// turnBy returns the rotation about v by its length. The usual small step needs neither a root nor a
// sine: it uses the Taylor series of the half angle's cosine and sine, which are good to float32
// precision while its square is below 0.1.
func turnBy(v geom.Vec3) geom.Quat {
	halfAngleSq := float32(v.Dot(v) * 0.25)
	if !(halfAngleSq < 0.1) {
		return geom.TurnAbout(v, v.Len())
	}
	cos := 1 - float32(halfAngleSq*(1.0/2-float32(halfAngleSq*(1.0/24-float32(halfAngleSq*(1.0/720))))))
	v = v.Scale(0.5 - float32(halfAngleSq*(1.0/12-float32(halfAngleSq*(1.0/240-float32(halfAngleSq*(1.0/10080)))))))
	return geom.Quat{X: v.X, Y: v.Y, Z: v.Z, W: cos}
}
