package main

import (
	"math"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"example.com/throng/tools/gen/internal/rows"
)

const maxRun, unfit = 48, math.MaxUint8

// A scanner lists the neighbours of one slot after another. It writes past the end of each one's links.
type scanner struct {
	xs, ys, reaches, places operand.Mem
	slot, end               reg.Register // end is that of the links so far
	own                     vec          // x, y and reach
	zero                    rows.Vec
}

func scan() {
	s := scanner{
		xs: rows.Param("xs"), ys: rows.Param("ys"), reaches: rows.Param("reaches"), places: rows.Param("places"),
		slot: rows.Param("from").Base, end: asm.GP64(), zero: inRegister(constant(0)),
	}
	links := rows.Param("links")
	asm.Label("slot")
	asm.MOVQ(links.Base, s.end)
	s.own = vec{rows.Broadcast(s.xs.Idx(s.slot, 4)), rows.Broadcast(s.ys.Idx(s.slot, 4)), rows.Broadcast(s.reaches.Idx(s.slot, 4))}
	cell, starts := asm.GP64(), rows.Param("starts")
	asm.MOVL(rows.Param("cells").Idx(s.slot, 4), cell.As32())
	asm.SUBQ(rows.Param("width").Base, cell)
	asm.LEAQ(starts.Idx(cell, 4), starts.Base)
	span := asm.GP32()
	asm.MOVL(starts.Offset(8).Idx(rows.Param("width").Base, 8), span)
	asm.SUBL(starts.Offset(-4), span)
	asm.CMPL(span, operand.U32(math.MaxInt16))
	asm.JA(operand.LabelRef("unfit"))
	for _, row := range []string{"above", "beside", "below"} {
		s.run(row, starts, links)
		asm.LEAQ(starts.Idx(rows.Param("width").Base, 4), starts.Base)
	}
	asm.VMOVDQU(s.zero, operand.Mem{Base: s.end})
	asm.SUBQ(links.Base, s.end)
	asm.SHRQ(operand.U8(1), s.end)
	asm.Label("counted")
	counts := rows.Param("counts")
	asm.SUBQ(rows.Param("from").Base, counts.Base)
	asm.MOVB(s.end.(reg.GPVirtual).As8(), counts.Idx(s.slot, 1))
	advance(links, linksSize)
	asm.INCQ(s.slot)
	asm.CMPQ(s.slot, rows.Param("to").Base)
	asm.JL(operand.LabelRef("slot"))
	leave()
	asm.Label("unfit")
	asm.MOVQ(operand.U32(unfit), s.end)
	asm.JMP(operand.LabelRef("counted"))
}

// run tests the walkers in three cells, eight at a time.
func (s *scanner) run(row string, starts, links operand.Mem) {
	other, left := asm.GP64(), asm.GP64()
	asm.MOVL(starts.Offset(-4), other.As32())
	asm.MOVL(starts.Offset(8), left.As32())
	asm.SUBQ(other, left)
	asm.CMPQ(left, operand.U8(maxRun))
	asm.JA(operand.LabelRef("unfit"))
	asm.Label(row)
	apart := vec{s.xs.Idx(other, 4), s.ys.Idx(other, 4)}.minus(s.own)
	distance, reach := apart.dot(apart), add(s.own[2], s.reaches.Idx(other, 4))
	near, link := asm.GP64(), asm.GP64()
	asm.VMOVMSKPS(atMost(distance, mul(reach, reach)), near.As32())
	asm.MOVQ(s.slot, link)
	asm.SUBQ(other, link)
	if row == "beside" {
		asm.BTRQ(link, near) // the walker itself, or else a bit beyond the eight
	}
	asm.BZHIQ(left, near, near)
	if row == "beside" {
		same := asm.GP32()
		asm.VMOVMSKPS(equal(distance, s.zero), same)
		asm.TESTL(same, near.As32())
		asm.JNZ(operand.LabelRef("unfit"))
	}
	s.pack(near, link, links)
	asm.ADDQ(operand.U8(lanes), other)
	asm.SUBQ(operand.U8(lanes), left)
	asm.JG(operand.LabelRef(row))
}

// pack appends a link for each bit that is set. back is how far the first bit's walker lies behind.
func (s *scanner) pack(bits, back reg.GPVirtual, links operand.Mem) {
	places, first := asm.XMM(), asm.XMM()
	asm.VPMOVZXBW(s.places.Idx(bits, 8), places)
	asm.VMOVD(back.As32(), first)
	asm.VPBROADCASTW(first, first)
	asm.VPSUBW(first, places, places)
	asm.VMOVDQU(places, operand.Mem{Base: s.end})
	asm.POPCNTQ(bits, bits)
	asm.LEAQ(operand.Mem{Base: s.end, Index: bits, Scale: 2}, s.end)
	asm.LEAQ(links.Offset(linksSize), bits)
	asm.CMPQ(s.end, bits)
	asm.JA(operand.LabelRef("unfit"))
}
