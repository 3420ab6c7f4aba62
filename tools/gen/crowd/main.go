// Command crowd generates the kernel that takes eight walkers through a substep at once. Its plain
// Go twin, the stepper in sim/collide/internal/solve, says what it computes.
package main

import (
	"github.com/mmcloughlin/avo/attr"
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"example.com/throng/tools/gen/internal/rows"
)

// The layouts of an agent and a member, which are of one size, and the room for limits.
const (
	recordShift, recordSize = 5, 32
	agentHeading            = 16
	mostLinks, limitSize    = 16, 4 * vectorSize
)

// A stepper holds, on the stack, what its twin holds in its fields.
type stepper struct {
	give, passing, firmness, glancing, trust, hint, relaxation, farthestPush, tiny, half, one, two value
	zero, magnitude                                                                                value

	center, direction, move, push                        vec3
	length, moving, signedRadius, radius, mass, overlaps value
	own, left, next                                      value // its node, how many links it has left, and the next one's place
}

func main() {
	asm.ConstraintExpr("!purego")
	asm.TEXT("stepAVX2", attr.Attribute(0), "func(to, from, members, firstLinks, links *byte, first, rows int, tuning *byte) bool")
	var s stepper
	s.loadConstants()
	s.begin()
	limits := asm.AllocLocal(mostLinks * limitSize)
	forRows("meet", limits, func(limit operand.Mem) { s.meet(limit) })
	forRows("again", limits, func(limit operand.Mem) { s.keepTo(towardOf(limit), limit.Offset(3*vectorSize)) })
	s.finish()
	exit(1)
	asm.Label("refuse")
	exit(0)
	asm.Generate()
}

func exit(result int) {
	r := asm.GP8()
	asm.MOVB(operand.U8(result), r)
	asm.Store(r, asm.ReturnIndex(0))
	asm.VZEROUPPER()
	asm.RET()
}

// forRows loops over the links of the walker that has most.
func forRows(name string, limits operand.Mem, body func(limit operand.Mem)) {
	count, limit := rows.Param("rows").Base, asm.GP64()
	asm.LEAQ(limits, limit)
	asm.Label(name)
	asm.DECQ(count)
	asm.JL(operand.LabelRef(name + "Done"))
	body(operand.Mem{Base: limit})
	asm.ADDQ(operand.U32(limitSize), limit)
	asm.JMP(operand.LabelRef(name))
	asm.Label(name + "Done")
}

func towardOf(limit operand.Mem) vec3 {
	return vec3{limit, limit.Offset(vectorSize), limit.Offset(2 * vectorSize)}
}

func inARow(first operand.Mem) func(lane int) operand.Mem {
	return func(lane int) operand.Mem { return first.Offset(lane * recordSize) }
}

func (s *stepper) loadConstants() {
	tuning := rows.Param("tuning")
	for i, constant := range []*value{
		&s.give, &s.passing, &s.firmness, &s.glancing, &s.trust, &s.hint, &s.relaxation, &s.farthestPush, &s.tiny, &s.half, &s.one, &s.two,
	} {
		*constant = keep(rows.Broadcast(tuning.Offset(4 * i)))
	}
	s.magnitude = keep(rows.Broadcast(asm.ConstData("stepMagnitude", operand.U32(1<<31-1))))
	s.zero = keep(sub(s.one, s.one))
}

func (s *stepper) begin() {
	first, agents := rows.Param("first").Base, rows.Param("from")
	node := asm.XMM()
	asm.VMOVQ(first, node)
	nodes := asm.YMM()
	asm.VPBROADCASTD(node, nodes)
	s.own = keep(nodes)
	asm.SHLQ(operand.U8(recordShift), first)
	asm.ADDQ(first, agents.Base)

	center, radius := loadFields(inARow(agents), 0)
	s.center, s.signedRadius, s.radius = center.keep(), keep(radius), keep(and(radius, s.magnitude))
	_, mass := loadFields(inARow(agents), agentHeading)
	s.mass = keep(mass)
	stride, links := loadFields(inARow(rows.Param("members")), 0)
	s.left, s.next = keep(links), keep(rows.Param("firstLinks"))
	s.move, s.length = stride.keep(), keep(stride.length())
	s.direction = stride.scale(div(s.one, larger(s.length, s.tiny))).keep()
	s.moving = keep(and(above(s.length, s.zero), s.one))
	s.push, s.overlaps = vec3{s.zero, s.zero, s.zero}.keep(), keep(s.zero)
}

// neighbours finds each walker's next, and returns where they are, with a mask of the walkers that
// have one. The others get any agent, to be masked out.
func (s *stepper) neighbours() (agent func(lane int) operand.Mem, active value) {
	mask := rows.Apply(asm.VPCMPGTD, s.zero, inRegister(s.left))
	active = keep(mask)
	nodes, places := inRegister(s.own), inRegister(s.next)
	store(s.left, rows.Apply(asm.VPADDD, s.left, mask))
	store(s.next, rows.Apply(asm.VPSUBD, mask, places))
	asm.VPGATHERDD(mask, rows.Param("links").Idx(places, 4), nodes)
	found, agents := keep(nodes).(operand.Mem), rows.Param("from")
	var at [lanes]operand.Mem
	for lane := range at {
		offset := asm.GP64()
		asm.MOVL(found.Offset(4*lane), offset.As32())
		asm.SHLQ(operand.U8(recordShift), offset)
		at[lane] = agents.Idx(offset, 1)
	}
	return func(lane int) operand.Mem { return at[lane] }, active
}

func (s *stepper) meet(limit operand.Mem) {
	agent, active := s.neighbours()
	center, radius := loadFields(agent, 0)
	apart := center.minus(s.center)
	distance := apart.length()
	spheres := inRegister(above(smaller(smaller(radius, s.signedRadius), distance), s.zero))
	asm.VTESTPS(active, spheres)
	asm.JCC(operand.LabelRef("refuse"))
	inverse, toward := div(s.one, distance), towardOf(limit)
	toward.set(vec3{and(mul(apart[0], inverse), active), and(mul(apart[1], inverse), active), and(mul(apart[2], inverse), active)})
	depth, width := keep(and(sub(add(radius, s.radius), distance), active)), keep(mul(smaller(radius, s.radius), s.two))

	heading, mass := loadFields(agent, agentHeading)
	pace := heading.length()
	headOn := div(sub(mul(pace, s.moving), heading.dot(s.direction)), larger(add(pace, pace), s.tiny))
	ahead := sub(sub(depth, heading.dot(toward)), mul(mul(width, s.passing), headOn))
	weight := mul(smaller(div(mass, s.mass), s.one), larger(s.direction.dot(toward), s.glancing))
	slack := mul(width, s.give)
	allowed := div(mul(sub(slack, mul(ahead, weight)), s.length), larger(add(slack, mul(weight, s.length)), s.tiny))
	store(limit.Offset(3*vectorSize), and(larger(allowed, s.zero), active))
	s.keepTo(toward, limit.Offset(3*vectorSize))

	soft := sub(s.one, smaller(div(mul(s.firmness, s.length), larger(width, s.tiny)), s.half))
	share, overlapping := mul(div(mass, add(mass, s.mass)), sub(s.one, mul(soft, headOn))), above(depth, s.zero)
	s.push.set(s.push.minus(toward.scale(and(mul(share, depth), overlapping))))
	store(s.overlaps, add(and(overlapping, s.one), s.overlaps))
}

func (s *stepper) keepTo(toward vec3, distance value) {
	s.move.set(s.move.minus(toward.scale(larger(sub(s.move.dot(toward), distance), s.zero))))
}

func (s *stepper) finish() {
	scale := smaller(div(s.relaxation, add(s.overlaps, s.two)), s.one)
	scale = smaller(scale, div(mul(s.farthestPush, s.radius), larger(s.push.length(), s.tiny)))
	to := inARow(rows.Param("to"))
	storeFields(to, 0, s.push.scale(scale).plus(s.move).plus(s.center), s.signedRadius)
	pace := larger(smaller(s.move.dot(s.direction), mul(s.trust, s.radius)), mul(s.hint, s.radius))
	storeFields(to, agentHeading, s.direction.scale(pace), s.mass)
}
