package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"example.com/throng/tools/gen/internal/rows"
)

const maxLinks = 16

// tuning holds the constants of the rule.
type tuning struct {
	maxOverlap, headOnOverlap, headOnStiffness, minSideWeight, maxAnticipation, minHeading, relaxation, maxPush value
	tiny, half, one, two, zero                                                                                  value
}

func loadTuning() (t tuning) {
	from := rows.Param("tuning")
	for i, constant := range []*value{
		&t.maxOverlap, &t.headOnOverlap, &t.headOnStiffness, &t.minSideWeight, &t.maxAnticipation, &t.minHeading,
		&t.relaxation, &t.maxPush, &t.tiny, &t.half, &t.one, &t.two,
	} {
		*constant = keep(rows.Broadcast(from.Offset(4 * i)))
	}
	t.zero = constant(0)
	return t
}

func (t *tuning) heading(direction vec, length, radius value) vec {
	return direction.scale(larger(smaller(length, mul(radius, t.maxAnticipation)), mul(radius, t.minHeading)))
}

// A stepper holds, on the stack, what its twin holds in its fields.
type stepper struct {
	tuning
	center, direction, move, push          vec
	length, moving, radius, mass, overlaps value
	meetings                               operand.Mem
}

// A meeting is what is known of one neighbour. Each is found, and then met, in a loop of its own: one
// loop would be too long for the processor to overlap its turns.
type meeting struct {
	toward, heading                    vec
	depth, width, pace, mass, distance value
}

const meetingSize = 11 * vectorSize

func (s *stepper) meetingAt(at operand.Mem) meeting {
	field := func(i int) value { return at.Offset(i * vectorSize) }
	return meeting{
		s.center.each(func(axis int) value { return field(axis) }), s.center.each(func(axis int) value { return field(3 + axis) }),
		field(6), field(7), field(8), field(9), field(10),
	}
}

func (s *stepper) begin(center, stride vec, radius, mass value) {
	s.center, s.radius, s.mass = center.keep(), keep(radius), keep(mass)
	s.move, s.length = stride.keep(), keep(stride.length())
	s.direction = stride.scale(div(s.one, larger(s.length, s.tiny))).keep()
	s.moving = keep(and(above(s.length, s.zero), s.one))
	s.push, s.overlaps = stride.each(func(int) value { return keep(s.zero) }), keep(s.zero)
	s.meetings = local(maxLinks * meetingSize)
}

// forMeetings loops over the links of the walker that has most.
func (s *stepper) forMeetings(name string, count func() operand.Op, body func(m meeting)) {
	at := operand.Mem{Base: asm.GP64()}
	asm.LEAQ(s.meetings, at.Base)
	repeat(name, count(), func() {
		body(s.meetingAt(at))
		advance(at, meetingSize)
	})
}

// find fills in a meeting. In a lane that is not active it will have no effect.
func (s *stepper) find(m meeting, apart vec, distance, radius, active value) {
	m.toward.set(apart.scale(and(div(s.one, distance), active)))
	store(m.depth, and(sub(add(radius, s.radius), distance), active))
	store(m.width, mul(smaller(radius, s.radius), s.two))
}

func (m meeting) setHeading(heading vec, mass value) {
	m.heading.set(heading)
	store(m.pace, heading.length())
	store(m.mass, mass)
}

// meetAll goes twice through the meetings, and returns the walker's new center and heading.
func (s *stepper) meetAll(count func() operand.Op) (center, heading vec) {
	move := s.move.each(func(axis int) value { return inRegister(s.move[axis]) })
	s.forMeetings("meet", count, func(m meeting) {
		s.meet(m)
		s.keepTo(move, m)
	})
	s.forMeetings("again", count, func(m meeting) { s.keepTo(move, m) })
	scale := smaller(div(s.relaxation, add(s.overlaps, s.two)), s.one)
	scale = smaller(scale, div(mul(s.maxPush, s.radius), larger(s.push.length(), s.tiny)))
	return s.push.scale(scale).plus(move).plus(s.center), s.heading(s.direction, move.dot(s.direction), s.radius)
}

func (s *stepper) meet(m meeting) {
	pace, width, mass, depth := inRegister(m.pace), inRegister(m.width), inRegister(m.mass), inRegister(m.depth)
	headOn := div(sub(mul(pace, s.moving), m.heading.dot(s.direction)), larger(add(pace, pace), s.tiny))
	ahead := sub(sub(depth, m.heading.dot(m.toward)), mul(mul(width, s.headOnOverlap), headOn))
	weight := mul(smaller(div(mass, s.mass), s.one), larger(s.direction.dot(m.toward), s.minSideWeight))
	slack := mul(width, s.maxOverlap)
	allowed := div(mul(sub(slack, mul(ahead, weight)), s.length), larger(add(slack, mul(weight, s.length)), s.tiny))
	store(m.distance, larger(allowed, s.zero))

	soft := sub(s.one, smaller(div(mul(s.headOnStiffness, s.length), larger(width, s.tiny)), s.half))
	share, overlapping := mul(div(mass, add(mass, s.mass)), sub(s.one, mul(soft, headOn))), above(depth, s.zero)
	s.push.set(s.push.minus(m.toward.scale(and(mul(share, depth), overlapping))))
	store(s.overlaps, add(and(overlapping, s.one), s.overlaps))
}

// keepTo changes a move that is in registers.
func (s *stepper) keepTo(move vec, m meeting) {
	for axis, back := range m.toward.scale(larger(sub(move.dot(m.toward), m.distance), s.zero)) {
		asm.VSUBPS(back, move[axis], move[axis])
	}
}
