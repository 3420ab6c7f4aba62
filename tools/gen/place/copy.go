package main

import (
	"github.com/mmcloughlin/avo/attr"
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// lookUp is the twin of lookUpPlain, for at least one sprite. On amd64 a plain load is atomic.
func lookUp() {
	asm.TEXT("lookUpAVX2", attr.NOSPLIT, "func(pictures, sprites *byte, n int, known *byte, names int) int")
	to, sprite, known := operand.Mem{Base: param("pictures")}, operand.Mem{Base: param("sprites")}, operand.Mem{Base: param("known")}
	n, names, done, image := param("n"), param("names"), asm.GP64(), asm.GP64()
	asm.XORL(done.As32(), done.As32())
	asm.Label("sprite")
	asm.MOVL(sprite, image.As32())
	asm.CMPQ(image, names)
	asm.JAE(operand.LabelRef("stop"))
	asm.MOVQ(known.Idx(image, 8), image)
	asm.TESTQ(image, image)
	asm.JZ(operand.LabelRef("stop"))
	asm.VMOVUPS(fetch(operand.Mem{Base: image}), to)
	asm.ADDQ(operand.U8(spriteSize), sprite.Base)
	asm.ADDQ(operand.U8(pictureSize), to.Base)
	asm.INCQ(done)
	asm.CMPQ(done, n)
	asm.JB(operand.LabelRef("sprite"))
	asm.Label("stop")
	asm.Store(done, asm.ReturnIndex(0))
	asm.VZEROUPPER()
	asm.RET()
}

// gather is the twin of gatherPlain. It reads gatherAhead items past the last.
func gather() {
	const gatherAhead, itemSize = 64, 8
	asm.TEXT("gatherAVX2", attr.NOSPLIT, "func(out, quads, items *byte, n int)")
	out, quads, item := operand.Mem{Base: param("out")}, operand.Mem{Base: param("quads")}, operand.Mem{Base: param("items")}
	n := param("n")
	quad := func(item operand.Mem) operand.Mem {
		slot := asm.GP64()
		asm.MOVL(item, slot.As32())
		asm.SHLQ(operand.U8(quadShift), slot)
		return quads.Idx(slot, 1)
	}
	asm.Label("quad")
	asm.PREFETCHT0(quad(item.Offset(gatherAhead * itemSize)))
	asm.VMOVUPS(fetch(quad(item)), out)
	asm.ADDQ(operand.U8(itemSize), item.Base)
	asm.ADDQ(operand.U8(1<<quadShift), out.Base)
	asm.DECQ(n)
	asm.JNZ(operand.LabelRef("quad"))
	asm.VZEROUPPER()
	asm.RET()
}
