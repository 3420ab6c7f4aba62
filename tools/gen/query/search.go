package main

import (
	"math"

	"github.com/mmcloughlin/avo/attr"
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"example.com/throng/tools/gen/internal/rows"
)

// The predicates of VCMPPS.
const (
	notAtMost = operand.U8(0x16) // true for NaN
	greater   = operand.U8(0x1e)
)

// A box is a geom.Box with each number in every lane.
type box struct{ min, max [3]rows.Vec }

func loadBox(from operand.Mem) (b box) {
	for axis := range 3 {
		b.min[axis], b.max[axis] = rows.Broadcast(from.Offset(4*axis)), rows.Broadcast(from.Offset(boxMax+4*axis))
	}
	return b
}

// distances emits node.measure.
func (b *box) distances(node operand.Mem, zero rows.Vec) rows.Vec {
	var sum rows.Vec
	for axis := range 3 {
		above := rows.Apply(asm.VSUBPS, node.Offset(nodeMax+32*axis), b.min[axis])
		below := rows.Sub(load(node.Offset(nodeMin+32*axis)), b.max[axis])
		gap := rows.Apply(asm.VMAXPS, below, rows.Apply(asm.VMAXPS, zero, above))
		if axis == 0 {
			sum = rows.Mul(gap, gap)
		} else {
			sum = rows.Add(sum, rows.Mul(gap, gap))
		}
	}
	asm.VSQRTPS(sum, sum)
	return rows.Apply(asm.VMAXPS, zero, rows.Apply(asm.VSUBPS, node.Offset(nodeRadius), sum))
}

// missing returns a vector that is negative in the lanes that are empty or out of reach.
func missing(node operand.Mem, distances, reach rows.Vec) rows.Vec {
	return rows.Apply(asm.VORPS, node.Offset(nodeChild), apply3(asm.VCMPPS, notAtMost, reach, distances))
}

func collect() {
	asm.TEXT("collectAVX2", attr.NOSPLIT, "func(nodes, list *byte, n int, box *byte, radius float32, found, kept *byte) (opened, count int)")
	const room = 8*width - width
	nodes, list, n, found, kept := rows.Param("nodes"), rows.Param("list"), rows.Param("n").Base, rows.Param("found"), rows.Param("kept")
	b, radius, zero := loadBox(rows.Param("box")), float("radius"), zero()
	opened, count := asm.GP64(), asm.GP64()
	asm.XORL(opened.As32(), opened.As32())
	asm.XORL(count.As32(), count.As32())

	asm.Label("node")
	offset, lanes, order := asm.GP64(), asm.GP64(), asm.YMM()
	asm.MOVL(list.Idx(opened, 4), offset.As32())
	asm.SHLQ(operand.U8(nodeShift), offset)
	asm.ADDQ(nodes.Base, offset)
	node := operand.Mem{Base: offset}
	asm.VMOVMSKPS(missing(node, b.distances(node, zero), radius), lanes.As32())
	asm.XORL(operand.U32(1<<width-1), lanes.As32())
	asm.VPMOVZXBD(kept.Idx(lanes, 8), order)
	asm.VPERMD(node.Offset(nodeChild), order, order)
	asm.VMOVDQU(order, found.Idx(count, 4))
	asm.POPCNTL(lanes.As32(), lanes.As32())
	asm.ADDQ(lanes, count)
	asm.INCQ(opened)
	asm.CMPQ(count, operand.U8(room))
	asm.JA(operand.LabelRef("done"))
	asm.CMPQ(opened, n)
	asm.JB(operand.LabelRef("node"))

	asm.Label("done")
	asm.Store(opened, asm.ReturnIndex(0))
	asm.Store(count, asm.ReturnIndex(1))
	asm.VZEROUPPER()
	asm.RET()
}

func byDistance() {
	asm.TEXT("byDistanceAVX2", attr.NOSPLIT, "func(r, n, below, box *byte, reach float32)")
	node, b := rows.Param("n"), loadBox(rows.Param("box"))
	rank("byDistance", node, b.distances(node, zero()))
}

func byEntry() {
	asm.TEXT("byEntryAVX2", attr.NOSPLIT, "func(r, n, below, b *byte, reach float32)")
	const beamInverse = 12
	node, beam := rows.Param("n"), rows.Param("b")
	never := constant("never", float32(math.Inf(1)))
	enter, leave := zero(), never
	radius := rows.Apply(asm.VMULPS, node.Offset(nodeRadius), constant("wider", 1+1.0/(1<<16)))
	for axis := range 3 {
		origin, inverse := rows.Broadcast(beam.Offset(4*axis)), rows.Broadcast(beam.Offset(beamInverse+4*axis))
		lo := rows.Mul(rows.Sub(rows.Sub(load(node.Offset(nodeMin+32*axis)), origin), radius), inverse)
		hi := rows.Mul(rows.Add(rows.Sub(load(node.Offset(nodeMax+32*axis)), origin), radius), inverse)
		// Given a NaN, these return their first operand.
		enter = rows.Apply(asm.VMAXPS, enter, choose(inverse, hi, lo))
		leave = rows.Apply(asm.VMINPS, leave, choose(inverse, lo, hi))
	}
	enter = rows.Mul(enter, constant("narrower", 1-1.0/(1<<16)))
	rank("byEntry", node, choose(apply3(asm.VCMPPS, greater, leave, enter), never, enter))
}

// rank fills the ranking, and ends the function.
func rank(name string, node operand.Mem, distances rows.Vec) {
	const rankingDistances = 32
	ranking := rows.Param("r")
	asm.VMOVUPS(distances, ranking.Offset(rankingDistances))
	ranks := rows.Apply(asm.VPSLLD, operand.U8(3), rows.Apply(asm.VPSRLD, operand.U8(3), distances))
	ranks = rows.Apply(asm.VORPS, laneNumbers(name+"Lanes"), ranks)
	ranks = rows.Apply(asm.VORPS, rows.Apply(asm.VPSRAD, operand.U8(31), missing(node, distances, float("reach"))), ranks)
	asm.VMOVDQU(sorted(ranks), ranking)
	asm.VZEROUPPER()
	prefetch(ranking, node)
	asm.RET()
}

// prefetch asks for the nodes that the first ranks stand for, so that their cache misses overlap.
func prefetch(ranking, node operand.Mem) {
	const ahead, line = 3, 64
	below := rows.Param("below").Base
	asm.TESTQ(below, below)
	asm.JZ(operand.LabelRef("done"))
	for i := range ahead {
		at, lane := asm.GP64(), asm.GP64()
		asm.MOVLQSX(ranking.Offset(4*i), at)
		asm.MOVL(at.As32(), lane.As32())
		asm.ANDL(operand.U8(width-1), lane.As32())
		// Node 0 is asked for in place of one out of reach, which saves a branch.
		asm.MOVL(node.Offset(nodeChild).Idx(lane, 4), lane.As32())
		asm.SARQ(operand.U8(63), at)
		asm.ANDNQ(lane, at, at)
		asm.SHLQ(operand.U8(nodeShift), at)
		for offset := 0; offset < 1<<nodeShift; offset += line {
			asm.PREFETCHT0(operand.Mem{Base: below, Index: at, Scale: 1, Disp: offset})
		}
	}
	asm.Label("done")
}

// sorted emits a bitonic sorting network (Batcher, 1968).
func sorted(v rows.Vec) rows.Vec {
	exchange := func(partners rows.Vec, upper operand.U8) {
		v = blend(upper, rows.Apply(asm.VPMAXUD, partners, v), rows.Apply(asm.VPMINUD, partners, v))
	}
	exchange(rows.Swizzle(v, "yxwz"), 0b1010_1010)
	exchange(rows.Swizzle(v, "wzyx"), 0b1100_1100)
	exchange(rows.Swizzle(v, "yxwz"), 0b1010_1010)
	exchange(rows.Swizzle(halves(0x01, v, v), "wzyx"), 0b1111_0000)
	exchange(rows.Swizzle(v, "zwxy"), 0b1100_1100)
	exchange(rows.Swizzle(v, "yxwz"), 0b1010_1010)
	return v
}
