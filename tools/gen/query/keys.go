package main

import (
	"math"

	"github.com/mmcloughlin/avo/attr"
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"example.com/throng/tools/gen/internal/rows"
)

// eachPlace emits a loop over the entries, which gives body each one and its shape's place.
func eachPlace(name string, body func(entry operand.Mem, place reg.VecVirtual)) {
	entry, n, shapes := rows.Param("entries"), rows.Param("n").Base, rows.Param("shapes")
	quarter := constant(name+"Quarter", 0.25).AsX()
	asm.Label("entry")
	at, lo, hi := asm.GP64(), asm.XMM(), asm.XMM()
	asm.MOVL(entry, at.As32())
	asm.SHLQ(operand.U8(shapeShift), at)
	asm.VMULPS(shapes.Idx(at, 1), quarter, lo)
	asm.VMULPS(shapes.Offset(boxMax).Idx(at, 1), quarter, hi)
	asm.VADDPS(hi, lo, lo)
	body(entry, lo)
	asm.ADDQ(operand.U8(8), entry.Base)
	asm.DECQ(n)
	asm.JNZ(operand.LabelRef("entry"))
}

func span() {
	asm.TEXT("spanAVX2", attr.NOSPLIT, "func(entries *byte, n int, shapes, lo, hi *byte)")
	least, most := constant("spanLeast", math.MaxFloat32).AsX(), constant("spanMost", -math.MaxFloat32).AsX()
	eachPlace("span", func(_ operand.Mem, place reg.VecVirtual) {
		asm.VMINPS(place, least, least)
		asm.VMAXPS(place, most, most)
	})
	asm.VMOVUPS(least, rows.Param("lo"))
	asm.VMOVUPS(most, rows.Param("hi"))
	asm.VZEROUPPER()
	asm.RET()
}

func setKeys() {
	asm.TEXT("setKeysAVX2", attr.NOSPLIT, "func(entries *byte, n int, shapes, l, spread *byte)")
	const latticeScale, entryKey = 12, 4
	lattice, spread, origin := rows.Param("l"), rows.Param("spread"), asm.XMM()
	scale := rows.Broadcast(lattice.Offset(latticeScale)).AsX()
	asm.VMOVUPS(lattice, origin)
	eachPlace("keys", func(entry operand.Mem, cell reg.VecVirtual) {
		asm.VSUBPS(origin, cell, cell)
		asm.VMULPS(scale, cell, cell)
		asm.VCVTTPS2DQ(cell, cell)
		key := asm.GP64()
		asm.XORL(key.As32(), key.As32())
		for axis := 2; axis >= 0; axis-- {
			coordinate := asm.GP64()
			asm.VPEXTRD(operand.U8(axis), cell, coordinate.As32())
			asm.ADDL(key.As32(), key.As32())
			asm.ORL(spread.Idx(coordinate, 4), key.As32())
		}
		asm.MOVL(key.As32(), entry.Offset(entryKey))
	})
	asm.VZEROUPPER()
	asm.RET()
}
