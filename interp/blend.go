package interp

import (
	"math"

	"example.com/throng/internal/raw"
	"example.com/throng/internal/simd"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

// weights mix two frames. The position is written as the first frame's plus corrections, so that a
// still entity is drawn exactly where it is. Rotations are mixed linearly and then normalized (nlerp).
type weights struct {
	gap, leaving, arriving float32 // of the distance between the frames, and of their velocities
	from, to               float32 // of their rotations
}

// weightsAt returns the weights a fraction u through a step: a straight line at period 1, and
// otherwise the cubic Hermite curve.
func weightsAt(u float32, r stepTiming) weights {
	rest := 1 - u
	if r.lag == 0 {
		return weights{gap: u, from: rest, to: u}
	}
	return weights{u * u * (3 - 2*u), u * rest * rest * r.step, -u * u * rest * r.step, rest, u}
}

// blend sets each pose from two frames, and clears its flags.
func blend(poses []Pose, from, to slotRows, w weights) {
	done := 0
	if simd.Vectors && len(poses) > 2 {
		done = (len(poses) - 1) &^ 1 // not the last row, past whose velocity the kernel would read
		var still [2]sim.Velocity
		leaving, arriving, stride := &still[0], &still[0], uintptr(0)
		if from.velocities != nil {
			leaving, arriving, stride = &from.velocities[0], &to.velocities[0], raw.SizeOf[sim.Velocity]()
		}
		blendWide(&poses[0], &from.frames[:done][0], &to.frames[:done][0], leaving, arriving, stride, done/2, &w)
	}
	blendPlain(poses, from, to, w, done)
}

// blendPlain does the rows from i on.
func blendPlain(poses []Pose, from, to slotRows, w weights, i int) {
	starts, ends := from.frames[:len(poses)], to.frames[:len(poses)]
	for ; i < len(poses); i++ {
		a, b, pose := &starts[i], &ends[i], &poses[i]
		var bend geom.Vec3
		if from.velocities != nil {
			bend = from.velocities[i].Linear.Scale(w.leaving).Add(to.velocities[i].Linear.Scale(w.arriving))
		}
		pose.Position = a.position.Add(b.position.Sub(a.position).Scale(w.gap)).Add(bend)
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
