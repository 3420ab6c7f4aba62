package solve

import (
	"example.com/throng/sim/collide/internal/model"
	"example.com/throng/sim/collide/internal/shape"
	"example.com/throng/sim/geom"
)

// Lengths here are shares of the bodies' own size, so a crowd behaves alike in any unit.
const (
	// maxOverlap is the overlap at which a walker stops pressing on, in widths of the smaller of the two.
	// It is how much a standing crowd shrinks. With less, there is too little pressure to keep a crowd
	// flowing through a door.
	maxOverlap = 0.065
	// maxBoxOverlap is the same against a box. It is less, since boxes leave no gaps that make up for it.
	maxBoxOverlap = 0.045
	// headOnOverlap is the further overlap that is allowed when two meet head on, in the same widths. With
	// less, opposing crowds lock. With more, they seem to walk through each other.
	headOnOverlap = 0.45
	// headOnStiffness is the share of the push that is kept when two meet head on, for each width in a
	// stride, up to a half. With more, slow walkers never get as close as headOnOverlap allows. With less, a
	// crowd that follows a point shakes.
	headOnStiffness = 7
	// minSideWeight is the least that a neighbour to one side counts for, against one straight ahead. At 1,
	// walkers stick in the hollows between others, and doors choke. At 0, they slide deep into each other.
	minSideWeight = 0.4
	// maxAnticipation is the most of a neighbour's next move that a walker counts on, in that one's radii. With
	// none, a marching block comes apart. With more, a quick crowd piles up when its front stops.
	maxAnticipation = 0.125
	// minHeading is the shortest that a heading gets, in radii, so that it still tells a direction.
	minHeading = 1.0 / 1024
	// relaxation scales the sum of n pushes by relaxation / (n + 2), if that is less than 1. Jacobi's
	// method overshoots above about 5. From about 3.5, quick crowds shake; with much less, doors choke.
	relaxation = 3.3
	// maxPush is the most that a walker is pushed in a substep, in its radii.
	maxPush = 0.5
	// maxLimits is how many neighbours a move is checked against twice. Only a heap has more.
	maxLimits = 48
	// tiny keeps a divisor from being 0.
	tiny = 1e-30
)

// An agent is what a walker's neighbours need to know of it, in half a cache line.
type agent struct {
	center  geom.Vec3
	radius  float32   // the inner one, negated for a box
	heading geom.Vec3 // its direction of travel, as long as the move that neighbours may count on
	mass    float32
}

// newAgent returns a walker as it was before a motion.
func newAgent(s *shape.Shape, motion geom.Vec3, mass float32) agent {
	a := agentAt(s.Center(), s.InnerRadius(), motion, mass)
	if !s.Round {
		a.radius = -a.radius
	}
	return a
}

// agentAt is newAgent for a sphere.
func agentAt(center geom.Vec3, radius float32, motion geom.Vec3, mass float32) agent {
	length := motion.Len()
	return agent{center.Sub(motion), radius, heading(motion.Scale(1/max(length, tiny)), length/substeps, radius), mass}
}

func heading(direction geom.Vec3, length, radius float32) geom.Vec3 {
	return direction.Scale(max(min(length, maxAnticipation*radius), minHeading*radius))
}

// A stepper takes one walker through one substep. Each neighbour limits how far it may move toward
// that neighbour, and the move is projected onto each limit in turn, much as in ORCA (van den Berg
// and others, 2011), so that it slides past. Overlaps then push it, as in position-based dynamics
// (Müller and others, 2007).
type stepper struct {
	direction    geom.Vec3
	length       float32
	moving       float32 // 1 or 0
	radius, mass float32
	move, push   geom.Vec3
	overlaps     float32
	limits       [maxLimits]limit
	count        int
}

type limit struct {
	toward   geom.Vec3
	distance float32
}

func (s *stepper) begin(self *agent, stride geom.Vec3) {
	s.length, s.radius, s.mass, s.move = stride.Len(), geom.Abs(self.radius), self.mass, stride
	s.direction = stride.Scale(1 / max(s.length, tiny))
	if s.length > 0 {
		s.moving = 1
	}
}

func (c *crowd) step(node uint32) {
	var s stepper
	s.begin(&c.from[node], c.members[node].stride)
	c.meetNeighbours(&s, node)
	c.to[node] = s.finish(&c.from[node])
}

func (c *crowd) meetNeighbours(s *stepper, node uint32) {
	self, m := &c.from[node], &c.members[node]
	for _, other := range c.links[c.First[node]:][:m.links] {
		neighbour := &c.from[other]
		apart := neighbour.center.Sub(self.center)
		if distance := apart.Len(); self.radius > 0 && neighbour.radius > 0 && distance > 0 {
			s.meet(neighbour, apart.Scale(1/distance), self.radius+neighbour.radius-distance)
		} else {
			contact := c.collide(other, node)
			s.meet(neighbour, contact.Normal, contact.Depth)
		}
	}
}

// collide returns one agent's way out of another, whatever their shapes.
func (c *crowd) collide(a, b uint32) shape.Manifold {
	ca, cb := &c.Colliders[a], &c.Colliders[b]
	sa, sb := ca.Moved(c.from[a].center.Sub(ca.Center())), cb.Moved(c.from[b].center.Sub(cb.Center()))
	return shape.Collide(&sa, &sb, model.TieBreak(ca.Entity, cb.Entity))
}

// meet takes account of a neighbour that lies in some direction, at a depth of overlap.
func (s *stepper) meet(neighbour *agent, toward geom.Vec3, depth float32) {
	width, speed := float32(2*min(s.radius, geom.Abs(neighbour.radius))), neighbour.heading.Len()
	headOn := (float32(speed*s.moving) - s.direction.Dot(neighbour.heading)) / max(speed+speed, tiny) // 0 to 1

	// The share of its stride that a walker takes falls from all to none as the overlap at the end of
	// that stride grows to maxOverlap. Solving for the end (backward Euler) is stable at any speed. A
	// lighter neighbour counts for less, so a heavy body can shove through.
	weight := float32(min(neighbour.mass/s.mass, 1) * max(s.direction.Dot(toward), minSideWeight))
	ahead := depth - neighbour.heading.Dot(toward) - float32(headOnOverlap*width*headOn)
	slack := float32(maxOverlap * width)
	if neighbour.radius < 0 {
		slack = float32(maxBoxOverlap * width)
	}
	l := limit{toward, max(s.length*(slack-float32(ahead*weight))/max(slack+float32(s.length*weight), tiny), 0)}
	s.clipTo(&l)
	if s.count < maxLimits && l.distance < 2*s.length { // a farther one can never matter
		s.limits[s.count] = l
		s.count++
	}

	if depth > 0 {
		soft := 1 - min(headOnStiffness*s.length/max(width, tiny), 0.5)
		share := neighbour.mass / (s.mass + neighbour.mass) * (1 - float32(soft*headOn))
		s.push = s.push.Sub(toward.Scale(depth * share))
		s.overlaps++
	}
}

func (s *stepper) clipTo(l *limit) {
	s.move = s.move.Sub(l.toward.Scale(max(s.move.Dot(l.toward)-l.distance, 0)))
}

// isLongStride reports whether a stride is so long that two rounds of sliding may leave it far past
// its limits, which would crush a crowd. Such a move is shortened as well.
func isLongStride(length, radius float32) bool { return length > radius }

// shorten cuts the move until it keeps to every limit, give or take what does no harm.
func (s *stepper) shorten() {
	for _, l := range s.limits[:s.count] {
		allowed := l.distance + float32(maxOverlap*s.radius)
		if toward := s.move.Dot(l.toward); toward > allowed {
			s.move = s.move.Scale(allowed / toward)
		}
	}
}

func (s *stepper) finish(self *agent) agent {
	for i := range s.limits[:s.count] { // sliding past one may have led into another
		s.clipTo(&s.limits[i])
	}
	if isLongStride(s.length, s.radius) {
		s.shorten()
	}
	scale := min(relaxation/(s.overlaps+2), 1, maxPush*s.radius/max(s.push.Len(), tiny))
	return agent{
		center: self.center.Add(s.move.Add(s.push.Scale(scale))), radius: self.radius,
		heading: heading(s.direction, s.move.Dot(s.direction), s.radius), mass: self.mass,
	}
}

const (
	lanes       = 8  // how many walkers the vector kernel steps at once
	kernelLinks = 16 // the most that it takes for each
)

// tuning hands the constants to the kernel, which names them in this order.
type tuning [12]float32

func newTuning() tuning {
	return tuning{maxOverlap, headOnOverlap, headOnStiffness, minSideWeight, maxAnticipation, minHeading, relaxation, maxPush, tiny, 0.5, 1, 2}
}
