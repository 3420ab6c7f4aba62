package particle

import (
	"math"
	"sort"
	"sync"

	"example.com/throng/gpu"
	"example.com/throng/sim/geom"
)

// headings is how many angles a particle can be turned to. A corner 100 pixels out then moves in
// steps of a sixth of a pixel, and the table still fits the first-level cache.
const (
	headings          = 4096
	headingsPerRadian = headings / (2 * math.Pi)
)

var headingTable = sync.OnceValue(func() *[headings]geom.Vec2 {
	table := new([headings]geom.Vec2)
	for i := range table {
		table[i] = geom.Heading(float32(i) / headingsPerRadian)
	}
	return table
})

// swarms is the [gpu.QuadSource] of all of a world's particles. A run's key is a swarm's place in it.
type swarms []*swarm

func (all *swarms) Runs(runs []gpu.QuadRun, view gpu.Rect) []gpu.QuadRun {
	for i, s := range *all {
		if s.living > 0 && s.look.radius > 0 && !s.place.hidden && (s.place.run.Screen || s.bounds.meets(view)) {
			run := s.place.run
			run.Key, run.Count = i, s.living
			runs = append(runs, run)
		}
	}
	return runs
}

func (all *swarms) Fill(out []gpu.Quad, run gpu.QuadRun, first int) {
	s := (*all)[run.Key]
	for i := sort.Search(len(s.cohorts), func(i int) bool { return s.cohorts[i].before > first }) - 1; len(out) > 0; i++ {
		c := &s.cohorts[i]
		particles := s.particles[c.from+first-c.before : c.to]
		n := min(len(particles), len(out))
		s.write(out[:n], particles[:n], c)
		out, first = out[n:], first+n
	}
}

// write works out the quads of some of a cohort's particles.
func (s *swarm) write(out []gpu.Quad, particles []particle, c *cohort) {
	done := s.writeWide(out, particles, c)
	s.writePlain(out[done:], particles[done:], c)
}

// writePlain's conversions forbid fused multiplication, so that the result equals the kernel's.
func (s *swarm) writePlain(out []gpu.Quad, particles []particle, c *cohort) {
	out = out[:len(particles)]
	steps, turns, shape := &s.curves.steps, headingTable(), &s.look.quad
	cohortAge, fall, tint := float32(c.age), s.settings.Gravity.Scale(0.5), c.tint
	for i := range particles {
		p, q := &particles[i], &out[i]
		age := cohortAge + p.ageOffset
		used := float32(age * p.stepsPerSecond)
		whole := min(uint32(int32(used)), lifeSteps-1) // rounding may let one outlive its turn by a hair
		step, part := &steps[whole], used-float32(whole)
		distance, size := step.distance+float32(step.distanceGain*part), p.size*(step.size+float32(step.sizeGain*part))
		turn := &turns[int32(p.angle+float32(p.spin*age))&(headings-1)]
		x, y := turn.X*size, turn.Y*size
		shift := geom.Vec2{X: x, Y: y}.Scale(shape.Center.X).Add(geom.Vec2{X: -y, Y: x}.Scale(shape.Center.Y))
		q.Center = p.start.Add(p.travel.Scale(distance)).Add(fall.Scale(age * age)).Add(shift)
		q.Right.X, q.Right.Y, q.Aspect = x*shape.Right.X, y*shape.Right.X, shape.Aspect
		color := step.color
		if tint != (gpu.Color{}) {
			color = multiply(color, tint)
		}
		q.Tint, q.Fill = color, shape.Fill
	}
}
