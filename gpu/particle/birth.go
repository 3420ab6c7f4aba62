package particle

import (
	"math"

	"example.com/throng/gpu"
	"example.com/throng/sim/geom"
)

// A birth is a batch of particles that are due, evenly spaced in time and along the emitter's path.
type birth struct {
	count       int
	first, last float32 // their ages, in seconds
	from, to    geom.Vec2
	velocity    geom.Vec2
	tint        gpu.Color
}

// minLifetime keeps a lifetime of no seconds from being divided by.
const minLifetime = 1e-6

// continuousBirth returns the birth that Rate calls for after dt, in which the emitter has come from a
// point.
func (s *swarm) continuousBirth(dt float32, from geom.Vec2) birth {
	rate := float64(s.settings.Rate)
	due := s.remainder + rate*float64(dt)
	count := math.Floor(due)
	s.remainder = due - count
	if !(count > 0) {
		return birth{}
	}
	// After a long frame, the earliest would be dead already.
	count = min(count, math.Ceil(rate*float64(s.settings.Lifetime.or(1).Max)), maxParticles+1)
	b := birth{count: int(count), first: float32((s.remainder + count - 1) / rate), last: float32(s.remainder / rate)}
	b.from, b.to = s.place.at.Lerp(from, min(b.first/dt, 1)), s.place.at.Lerp(from, min(b.last/dt, 1))
	return b
}

// spawn adds a cohort. Each particle is younger than the one before, and draws its lifetime from the
// next slice of the range, which is what has them die in order.
func (s *swarm) spawn(b *birth) {
	s.makeRoom(b.count)
	e, place, random := &s.settings, &s.place, &s.random
	lifetimes, sizes, ages := e.Lifetime.or(1), e.Size.or(s.look.width), Range{b.first, b.last}
	c := cohort{from: len(s.particles), to: len(s.particles) + b.count, tint: b.tint, starts: emptyBox(), lifetime: lifetimes.Max}
	slice, gap, scale := 1/float32(b.count), 1/float32(max(b.count-1, 1)), place.scale()
	s.particles = s.particles[:c.to]
	for i := range b.count {
		lifetime := max(lifetimes.at((float32(i)+random.Float32())*slice), minLifetime)
		heading := place.vector(geom.Heading(e.Direction + e.Spread*(random.Float32()-0.5)))
		velocity := heading.Scale(s.pick(e.Speed)).Add(b.velocity)
		p := particle{
			start:          b.from.Lerp(b.to, float32(i)*gap),
			travel:         velocity.Scale(lifetime),
			ageOffset:      ages.at(float32(i) * gap),
			stepsPerSecond: lifeSteps / lifetime,
			size:           s.pick(sizes) * scale,
			angle:          s.pick(e.Angle) * headingsPerRadian,
			spin:           s.pick(e.Spin) * headingsPerRadian,
		}
		if e.Area != (geom.Vec2{}) {
			p.start = p.start.Add(place.vector(e.Area.Mul(geom.Vec2{X: random.Float32() - 0.5, Y: random.Float32() - 0.5})))
		}
		if e.Aligned {
			p.angle += velocity.Angle() * headingsPerRadian
		}
		s.particles[c.from+i] = p
		c.include(&p)
	}
	s.cohorts = append(s.cohorts, c)
	s.living += b.count
}

func (s *swarm) pick(r Range) float32 {
	if r.Min == r.Max {
		return r.Min
	}
	return r.at(s.random.Float32())
}

func (c *cohort) include(p *particle) {
	c.starts = c.starts.union(box{p.start, p.start})
	c.travel, c.size = max(c.travel, geom.Abs(p.travel.X), geom.Abs(p.travel.Y)), max(c.size, p.size)
}
