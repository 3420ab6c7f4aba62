package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"example.com/throng/tools/gen/internal/rows"
)

// The layouts of an agent and a member, which are of one size.
const (
	recordShift, recordSize = 5, 32
	agentHeading            = 16
)

// A nodeStepper steps eight nodes of a graph.
type nodeStepper struct {
	stepper
	signedRadius    value
	own, left, next value // its node, how many links it has left, and the next one's place
}

func stepNodes() {
	s := nodeStepper{stepper: stepper{tuning: loadTuning()}}
	s.beginNodes()
	count := func() operand.Op { return rows.Param("rows").Base }
	s.forMeetings("find", count, s.findNode)
	center, heading := s.meetAll(count)
	to := inARow(rows.Param("to"), recordSize)
	to.setFour(0, append(center, s.signedRadius))
	to.setFour(agentHeading, append(heading, s.mass))
	exit(1)
	asm.Label("refuse")
	exit(0)
}

func exit(result int) {
	r := asm.GP8()
	asm.MOVB(operand.U8(result), r)
	asm.Store(r, asm.ReturnIndex(0))
	leave()
}

func (s *nodeStepper) beginNodes() {
	first, agents := rows.Param("first").Base, rows.Param("from")
	node, nodes := asm.XMM(), asm.YMM()
	asm.VMOVQ(first, node)
	asm.VPBROADCASTD(node, nodes)
	s.own = keep(nodes)
	asm.SHLQ(operand.U8(recordShift), first)
	asm.ADDQ(first, agents.Base)

	mass, member := inARow(agents, recordSize).four(agentHeading)[3], inARow(rows.Param("members"), recordSize).four(0)
	s.left, s.next = keep(member[3]), keep(rows.Param("firstLinks"))
	agent := inARow(agents, recordSize).four(0)
	s.signedRadius = keep(agent[3])
	s.begin(agent[:3], member[:3], and(agent[3], splat(1<<31-1)), mass)
}

// neighbours finds each walker's next, and returns where they are, with a mask of the walkers that
// have one. The others get any agent, to be masked out.
func (s *nodeStepper) neighbours() (agent records, active value) {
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

func (s *nodeStepper) findNode(m meeting) {
	agents, active := s.neighbours()
	it := agents.four(0)
	apart, radius := it[:3].minus(s.center), it[3]
	distance := apart.length()
	spheres := inRegister(above(smaller(smaller(radius, s.signedRadius), distance), s.zero))
	asm.VTESTPS(active, spheres)
	asm.JCC(operand.LabelRef("refuse"))
	// A lane that is not active may hold anything, even a NaN.
	s.find(m, apart.masked(active), distance, radius, active)
	rest := agents.four(agentHeading)
	m.setHeading(rest[:3], rest[3])
}
