package main

import (
	"github.com/mmcloughlin/avo/attr"
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"example.com/throng/tools/gen/internal/rows"
)

// fill transposes eight shapes into a node. A shorter list repeats its last shape.
func fill() {
	asm.TEXT("fillAVX2", attr.NOSPLIT, "func(n, shapes, list *byte, last int, bounds *byte)")
	node, shapes, list, last := rows.Param("n"), rows.Param("shapes"), rows.Param("list"), rows.Param("last").Base
	var shape [width]rows.Vec
	for i := range shape {
		at := asm.GP64()
		asm.MOVL(operand.U32(i), at.As32())
		asm.CMPQ(at, last)
		asm.CMOVQGT(last, at)
		asm.MOVL(list.Idx(at, 8), at.As32())
		asm.SHLQ(operand.U8(shapeShift), at)
		shape[i] = load(shapes.Idx(at, 1))
	}
	for i := range width { // shapes of the nodes after the next; the list has room to read them
		at := asm.GP64()
		asm.MOVL(list.Offset(8*(2*width+i)), at.As32())
		asm.SHLQ(operand.U8(shapeShift), at)
		asm.PREFETCHT0(shapes.Idx(at, 1))
	}
	// As a float an ID is denormal, which comparing doesn't slow down.
	least, most := shape[0], shape[0]
	for _, s := range shape[1:] {
		least, most = rows.Apply(asm.VMINPS, s, least), rows.Apply(asm.VMAXPS, s, most)
	}
	asm.VMOVUPS(blend(0b111, least, most), rows.Param("bounds"))

	field := transpose(shape)
	lastLane := asm.YMM()
	asm.VMOVQ(last, lastLane.AsX())
	asm.VPBROADCASTD(lastLane.AsX(), lastLane)
	beyond := rows.Apply(asm.VPSRAD, operand.U8(31), rows.Apply(asm.VPSUBD, laneNumbers("fillLanes"), lastLane))
	field[width-1] = rows.Apply(asm.VORPS, beyond, field[width-1])
	for i, v := range field {
		asm.VMOVUPS(v, node.Offset(32*i))
	}
	asm.VZEROUPPER()
	asm.RET()
}

func transpose(m [width]rows.Vec) (t [width]rows.Vec) {
	for i := 0; i < width; i += 2 {
		m[i], m[i+1] = rows.Apply(asm.VUNPCKLPS, m[i+1], m[i]), rows.Apply(asm.VUNPCKHPS, m[i+1], m[i])
	}
	for i := 0; i < width; i += 4 {
		m[i], m[i+1], m[i+2], m[i+3] = rows.Apply(asm.VUNPCKLPD, m[i+2], m[i]), rows.Apply(asm.VUNPCKHPD, m[i+2], m[i]),
			rows.Apply(asm.VUNPCKLPD, m[i+3], m[i+1]), rows.Apply(asm.VUNPCKHPD, m[i+3], m[i+1])
	}
	for i := range width / 2 {
		t[i], t[i+4] = halves(0x20, m[i], m[i+4]), halves(0x31, m[i], m[i+4])
	}
	return t
}
