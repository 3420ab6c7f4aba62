package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"example.com/throng/tools/gen/internal/rows"
)

// The sizes of what a dense crowd has for each slot. A disc, a flat agent and a shove are quads.
const quadSize, bulkSize, linksSize = 16, 8, 2 * maxLinks

// slotParams are the arrays of a dense crowd, at the eight slots in hand. The pointers stay in the
// function's arguments, since following the links takes most registers.
const slotParams = "discs, bulks, steps, links, longest *byte, groups int, tuning *byte"

// forGroups runs body for each eight slots. more names the kernel's own arrays of quads.
func forGroups(more []string, body func()) {
	asm.Label("group")
	body()
	left := rows.Param("groups").Base
	asm.DECQ(left)
	asm.JZ(operand.LabelRef("groupsDone")) // before a pointer could go past its array
	asm.Store(left, asm.Param("groups"))
	bump := func(name string, bytes int) {
		p := rows.Param(name)
		advance(p, bytes)
		asm.Store(p.Base, asm.Param(name))
	}
	for _, name := range append(more, "discs") {
		bump(name, lanes*quadSize)
	}
	bump("bulks", lanes*bulkSize)
	bump("steps", vectorSize)
	bump("links", lanes*linksSize)
	bump("longest", 1)
	asm.JMP(operand.LabelRef("group"))
	asm.Label("groupsDone")
}

func longest() operand.Op {
	count := asm.GP64()
	asm.MOVBQZX(rows.Param("longest"), count)
	return count
}

// follow reads each walker's next link, and returns the bulks and the quads that they lead to.
func follow(links, bulks, quads operand.Mem) (bulk, quad vec) {
	var by [lanes]operand.Mem
	for lane := range by {
		by[lane].Base = asm.GP64()
		asm.MOVWQSX(links.Offset(lane*linksSize), by[lane].Base)
	}
	advance(links, 2)
	bulk = records(func(lane int) operand.Mem { return bulks.Offset(lane*bulkSize).Idx(by[lane].Base, 8) }).two()
	for _, link := range by {
		asm.ADDQ(link.Base, link.Base)
	}
	return bulk, records(func(lane int) operand.Mem { return quads.Offset(lane*quadSize).Idx(by[lane].Base, 8) }).four(0)
}

func stepSlots() {
	s := stepper{tuning: loadTuning()}
	forGroups([]string{"to", "from"}, func() {
		own, bulk := inARow(rows.Param("from"), quadSize).four(0), inARow(rows.Param("bulks"), bulkSize).two()
		step, velocity := inRegister(rows.Param("steps")), inARow(rows.Param("discs"), quadSize).four(0)[2:]
		s.begin(own[:2], velocity.scale(step).scale(inRegister(s.half)), bulk[0], bulk[1])
		links, bulks, agents := rows.Param("links"), rows.Param("bulks"), rows.Param("from")
		s.forMeetings("find", longest, func(m meeting) {
			bulk, it := follow(links, bulks, agents)
			apart := it[:2].minus(s.center)
			distance := apart.length()
			s.find(m, apart, distance, bulk[0], above(distance, s.zero))
			m.setHeading(it[2:], bulk[1])
		})
		center, heading := s.meetAll(longest)
		due := above(rows.Param("steps"), s.zero)
		center = center.each(func(axis int) value { return choose(due, center[axis], s.center[axis]) })
		inARow(rows.Param("to"), quadSize).setFour(0, append(center, heading...))
	})
	leave()
}

// enrolSlots counts a link of 0 as a touch, since it leads to the walker itself.
func enrolSlots() {
	t := loadTuning()
	touches := inRegister(t.zero)
	forGroups([]string{"agents", "shoves"}, func() {
		own, radius := inARow(rows.Param("discs"), quadSize).four(0), keep(inARow(rows.Param("bulks"), bulkSize).two()[0])
		center, velocity := own[:2].keep(), own[2:]
		motion := velocity.scale(inRegister(rows.Param("steps")))
		length := motion.length()
		heading := t.heading(motion.scale(div(t.one, larger(length, t.tiny))), mul(length, t.half), radius)
		inARow(rows.Param("agents"), quadSize).setFour(0, append(center.minus(motion), heading...))

		links, bulks, discs := rows.Param("links"), rows.Param("bulks"), rows.Param("discs")
		repeat("touch", longest(), func() {
			bulk, it := follow(links, bulks, discs)
			apart := center.minus(it[:2])
			distance := apart.length()
			touching := atMost(distance, add(bulk[0], radius))
			asm.VPSUBD(touching, touches, touches)
			normal := apart.scale(and(div(t.one, larger(distance, t.tiny)), touching))
			gain := larger(sub(smaller(it[2:].dot(normal), t.zero), velocity.dot(normal)), t.zero)
			for axis, more := range normal.scale(gain) {
				asm.VADDPS(more, velocity[axis], velocity[axis])
			}
		})
		zero := inRegister(t.zero)
		inARow(rows.Param("shoves"), quadSize).setFour(0, vec{zero, zero, add(velocity[0], zero), add(velocity[1], zero)})
	})
	counts, sum := keep(touches).(operand.Mem), asm.GP64()
	asm.XORQ(sum, sum)
	for lane := range lanes {
		asm.ADDL(counts.Offset(4*lane), sum.As32())
	}
	asm.Store(sum, asm.ReturnIndex(0))
	leave()
}
