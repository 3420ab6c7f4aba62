package particle

import (
	"math"

	"example.com/throng/arche"
	"example.com/throng/gpu"
	"example.com/throng/internal/buffer"
	"example.com/throng/sim/geom"
)

// A particle is what it was born with. Nothing in it changes afterwards.
type particle struct {
	start          geom.Vec2
	travel         geom.Vec2 // its first velocity times its lifetime
	ageOffset      float32   // its age when its cohort was born
	stepsPerSecond float32   // lifeSteps a second
	size           float32
	angle          float32 // in headings
	spin           float32 // in headings a second
}

// steps returns how many lifeSteps p has used up when its cohort has a given age.
func (p *particle) steps(cohortAge float32) float32 {
	return (cohortAge + p.ageOffset) * p.stepsPerSecond
}

// A cohort is the particles that were born together, in the order in which they die. So death only
// moves the start of a range: it looks at no living particle, and never changes which is on top.
type cohort struct {
	from, to int // the living, in swarm.particles
	before   int // how many live in the cohorts before it
	age      float64
	tint     gpu.Color

	// Limits on its particles, for culling.
	starts                 box
	travel, size, lifetime float32
}

type box struct{ min, max geom.Vec2 }

func emptyBox() box {
	far := geom.Vec2{X: math.MaxFloat32, Y: math.MaxFloat32}
	return box{far, far.Scale(-1)}
}

func (b box) union(c box) box { return box{b.min.Min(c.min), b.max.Max(c.max)} }

func (b box) meets(r gpu.Rect) bool {
	return b.max.X >= r.X && b.min.X <= r.X+r.Width && b.max.Y >= r.Y && b.min.Y <= r.Y+r.Height
}

// A swarm is the particles of one emitter.
type swarm struct {
	entity    arche.Entity // zero for a preset
	settings  Emitter      // as last seen, without its curves
	curves    curves
	look      look
	place     place
	seen      bool    // its emitter is there in this frame
	wasSeen   bool    // it was there in the last frame
	remainder float64 // the part of a particle that Rate has yet to make whole
	births    []birth // due in this frame
	random    arche.Rand

	particles []particle // with gaps where the dead were
	cohorts   []cohort
	living    int
	bounds    box
	slack     buffer.Slack
}

// update takes note of what the swarm's emitter is like in this frame, and where.
func (s *swarm) update(e *Emitter, at place) {
	s.curves.update(e)
	s.settings, s.place, s.seen = *e, at, true
	s.settings.SpeedCurve, s.settings.SizeCurve, s.settings.Colors = nil, nil, nil
}

// advance lets dt pass, in which the swarm's births happen.
func (s *swarm) advance(dt float32) {
	for i := range s.cohorts {
		s.cohorts[i].age += float64(dt)
	}
	if s.slack.Excessive(s.living, cap(s.particles)) {
		s.moveTo(make([]particle, 0, roomFor(s.living)))
		s.cohorts = buffer.Fitted(s.cohorts)
	}
	for i := range s.births {
		s.spawn(&s.births[i])
	}
	s.births = s.births[:0]
	s.removeDead()
}

// roomFor leaves room for the dead, so that the living are moved about twice in their lives.
func roomFor(living int) int { return living + living/2 + 16 }

// makeRoom lets n more particles be appended.
func (s *swarm) makeRoom(n int) {
	switch needed := s.living + n; {
	case len(s.particles)+n <= cap(s.particles):
	case needed+needed/4 <= cap(s.particles):
		s.moveTo(s.particles[:0])
	default:
		s.moveTo(make([]particle, 0, roomFor(needed)))
	}
}

// moveTo puts the living side by side in memory, which may be where they are.
func (s *swarm) moveTo(memory []particle) {
	for i := range s.cohorts {
		c := &s.cohorts[i]
		from := len(memory)
		memory = append(memory, s.particles[c.from:c.to]...)
		c.from, c.to = from, len(memory)
	}
	s.particles = memory
}

// removeDead drops the dead, and counts and bounds the rest.
func (s *swarm) removeDead() {
	kept := s.cohorts[:0]
	s.living, s.bounds = 0, emptyBox()
	for i := range s.cohorts {
		c := &s.cohorts[i]
		for c.from < c.to && s.particles[c.from].steps(float32(c.age)) >= lifeSteps {
			c.from++
		}
		if c.from < c.to {
			c.before, s.living = s.living, s.living+c.to-c.from
			s.bounds, kept = s.bounds.union(s.reach(c)), append(kept, *c)
		}
	}
	s.cohorts = kept
}

// reach returns a box that a cohort never leaves.
func (s *swarm) reach(c *cohort) box {
	radius := c.travel*s.curves.farthest + c.size*s.curves.largest*s.look.radius
	margin, fall := geom.Vec2{X: radius, Y: radius}, s.settings.Gravity.Scale(c.lifetime*c.lifetime/2)
	b := box{c.starts.min.Sub(margin), c.starts.max.Add(margin)}
	return b.union(box{b.min.Add(fall), b.max.Add(fall)})
}
