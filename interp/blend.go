package interp

import (
	"math"

	"example.com/throng/internal/simd"
	"example.com/throng/sim/geom"
)

// weights mix two frames. The position is written as the first plus corrections, so that a still
// entity is drawn exactly where it is.
type weights struct {
	gap, leaving, arriving float32 // of the distance between the frames, and of their velocities
	from, to               float32 // of their rotations
}

// weigh returns the weights a fraction u through a step: a straight line at period 1, and
// otherwise the cubic Hermite curve.
func weigh(u float32, r rhythm) weights {
	rest := 1 - u
	if r.lag == 0 {
		return weights{gap: u, from: rest, to: u}
	}
	return weights{u * u * (3 - 2*u), u * rest * rest * r.step, -u * u * rest * r.step, rest, u}
}

// blend sets each pose from two frames, and clears its flags.
func blend(poses []Pose, from, to []frame, w weights) {
	done := 0
	if simd.AVX2 && len(poses) > 1 {
		done = len(poses) &^ 1
		blendAVX2(&poses[0], &from[:done][0], &to[:done][0], done/2, &w)
	}
	blendPlain(poses[done:], from[done:], to[done:], w)
}

func blendPlain(poses []Pose, from, to []frame, w weights) {
	from, to = from[:len(poses)], to[:len(poses)]
	for i := range poses {
		a, b, pose := &from[i], &to[i], &poses[i]
		pose.Position = a.position.Add(b.position.Sub(a.position).Scale(w.gap)).
			Add(a.velocity.Scale(w.leaving).Add(b.velocity.Scale(w.arriving)))
		p, q := a.rotation, b.rotation
		// The sign of the dot product picks the shorter arc.
		toward := math.Float32frombits(math.Float32bits(w.to) ^ math.Float32bits(dot(p, q))&(1<<31))
		r := geom.Quat{
			X: float32(p.X*w.from) + float32(q.X*toward), Y: float32(p.Y*w.from) + float32(q.Y*toward),
			Z: float32(p.Z*w.from) + float32(q.Z*toward), W: float32(p.W*w.from) + float32(q.W*toward),
		}
		scale := 1 / geom.Sqrt(dot(r, r))
		pose.Rotation, pose.Flags = geom.Quat{X: r.X * scale, Y: r.Y * scale, Z: r.Z * scale, W: r.W * scale}, 0
	}
}

// dot adds in the same order as the kernel does.
func dot(p, q geom.Quat) float32 {
	return (float32(p.X*q.X) + float32(p.Y*q.Y)) + (float32(p.Z*q.Z) + float32(p.W*q.W))
}
