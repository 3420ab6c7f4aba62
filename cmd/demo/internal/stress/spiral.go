package stress

import (
	"math"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/sim"
	"example.com/throng/sim/geom"
)

const (
	secondsPerTurn = 70
	stiffness      = 2.5 // of the spring that draws a star to its home
	drag           = 0.9
	cruise         = 10 // how fast stars cross the box's depth, in their diameters a second
)

// home is a star's place in the spiral, within the unit circle. Collisions knock it away, and a
// spring brings it back.
type home struct{ X, Y float32 }

// pickHome chooses a place on one of two arms or in the core, and the colour that goes with it.
func pickHome(r *arche.Rand) (home, gpu.Color) {
	along, arm := r.Float32(), r.IntN(4)
	radius, spread := float32(along*0.9)+0.05, float32(along*0.05)+0.05
	angle := float32(geom.Sqrt(along)*9) + float32(float32(arm%2)*turn/2)
	switch roll := r.Float32(); {
	case roll < 0.07: // the core
		along, radius, spread = along*0.1, 0, along*0.3
	case roll < 0.5: // strewn ahead of the arm, ever more thinly
		angle += float32(r.Float32() * r.Float32() * 2.6)
	case roll < 0.6: // a thin, bright lane on its back
		angle, spread = angle-0.2, spread*0.3
	}
	p := geom.Turn(angle).Rotate(geom.XY(radius, 0)).Add(geom.XY(bell(r), bell(r)).Scale(spread))
	if p.Len() > 1 {
		return pickHome(r)
	}
	return home{p.X, p.Y}, armColor(arm%2, along+r.Range(-0.08, 0.08))
}

// bell is roughly normal, between −1.5 and 1.5.
func bell(r *arche.Rand) float32 { return r.Range(-0.5, 0.5) + r.Range(-0.5, 0.5) + r.Range(-0.5, 0.5) }

// spiralFrame is where the spiral's own axes point at one moment, as seen at a slant.
type spiralFrame struct{ x, y geom.Vec3 }

func spiralAt(tick int64, tickRate int) spiralFrame {
	period := int64(secondsPerTurn * tickRate)
	spin := geom.Turn(-turn * float32(tick%period) / float32(period))
	slant := func(v geom.Vec3) geom.Vec3 { return geom.Turn(-0.2).Rotate(spin.Rotate(v).Mul(geom.XY(610, 320))) }
	return spiralFrame{slant(geom.XY(1, 0)), slant(geom.XY(0, 1))}
}

// follow returns where a home is, and how fast it moves.
func (f *spiralFrame) follow(h home) (position, velocity geom.Vec3) {
	return f.x.Scale(h.X).Add(f.y.Scale(h.Y)), f.x.Scale(h.Y).Sub(f.y.Scale(h.X)).Scale(turn / secondsPerTurn)
}

// swirl keeps the spiral in shape.
func swirl(s *arche.Scope) arche.Job {
	homes, transforms, velocities := arche.Read[home](s), arche.Read[sim.Transform](s), arche.Write[sim.Velocity](s)
	crowd := arche.ReadResource[swarm](s)
	return func(c *arche.Chunk) {
		frame := spiralAt(c.Tick(), s.TickRate())
		frame.pull(homes.In(c), transforms.In(c), velocities.In(c), cruise*crowd.Size, c.Dt())
	}
}

func (f *spiralFrame) pull(homes []home, transforms []sim.Transform, velocities []sim.Velocity, speed, dt float32) {
	for i, h := range homes {
		at, v := transforms[i].Position, &velocities[i].Linear
		goal, flow := f.follow(h)
		// Depth has no spring, only a speed to keep up, so stars go on crossing each other's paths.
		goal.Z, flow.Z = at.Z, float32(math.Copysign(float64(speed), float64(v.Z)))
		*v = v.Add(goal.Sub(at).Scale(stiffness * dt)).Add(flow.Sub(*v).Scale(drag * dt))
	}
}
