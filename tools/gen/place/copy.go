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

// A storeQuad emits the store of a whole quad.
type storeQuad func(from vec, to operand.Mem)

// eitherWay emits a function's body twice: with ordinary stores, and with ones that pass the cache
// by. The second is run if the parameter stream is set and out is aligned as they need.
func eitherWay(out operand.Mem, body func(label string, store storeQuad)) {
	stream := asm.Load(asm.Param("stream"), asm.GP8())
	asm.TESTB(stream, stream)
	asm.JZ(operand.LabelRef("cached"))
	asm.TESTQ(operand.U32(1<<quadShift-1), out.Base)
	asm.JNZ(operand.LabelRef("cached"))
	body("Streamed", func(from vec, to operand.Mem) { asm.VMOVNTPS(from, to) })
	asm.VZEROUPPER()
	asm.RET()
	asm.Label("cached")
	body("Cached", func(from vec, to operand.Mem) { asm.VMOVUPS(from, to) })
	asm.VZEROUPPER()
	asm.RET()
}

// fence makes the streamed stores visible to other cores.
func fence() {
	asm.TEXT("fence", attr.NOSPLIT, "func()")
	asm.SFENCE()
	asm.RET()
}

// gather is the twin of gatherPlain. It reads gatherAhead items past the last.
func gather() {
	const gatherAhead, itemSize = 64, 8
	asm.TEXT("gatherAVX2", attr.NOSPLIT, "func(out, quads, items *byte, n int, stream bool)")
	out, quads, item := operand.Mem{Base: param("out")}, operand.Mem{Base: param("quads")}, operand.Mem{Base: param("items")}
	n := param("n")
	quad := func(item operand.Mem) operand.Mem {
		slot := asm.GP64()
		asm.MOVL(item, slot.As32())
		asm.SHLQ(operand.U8(quadShift), slot)
		return quads.Idx(slot, 1)
	}
	eitherWay(out, func(label string, store storeQuad) {
		asm.Label("quad" + label)
		asm.PREFETCHT0(quad(item.Offset(gatherAhead * itemSize)))
		store(fetch(quad(item)), out)
		asm.ADDQ(operand.U8(itemSize), item.Base)
		asm.ADDQ(operand.U8(1<<quadShift), out.Base)
		asm.DECQ(n)
		asm.JNZ(operand.LabelRef("quad" + label))
	})
}

// copyQuads is copy, for at least one quad.
func copyQuads() {
	asm.TEXT("copyAVX2", attr.NOSPLIT, "func(out, quads *byte, n int, stream bool)")
	out, quad, n := operand.Mem{Base: param("out")}, operand.Mem{Base: param("quads")}, param("n")
	eitherWay(out, func(label string, store storeQuad) {
		asm.Label("quad" + label)
		asm.PREFETCHT0(quad.Offset(64 << quadShift))
		store(fetch(quad), out)
		asm.ADDQ(operand.U8(1<<quadShift), quad.Base)
		asm.ADDQ(operand.U8(1<<quadShift), out.Base)
		asm.DECQ(n)
		asm.JNZ(operand.LabelRef("quad" + label))
	})
}

// scatter is the twin of scatterPlain, for at least one slot.
func scatter() {
	const classCount, classYSort, ahead = 1 << 10, 1, 64
	asm.TEXT("scatterAVX2", attr.NOSPLIT, "func(out, ySorted, next, quads, heights, classes *byte, slot, end uint32, stream bool)")
	at := func(name string) operand.Mem { return operand.Mem{Base: param(name)} }
	out, ySorted, next, quads, heights, classes := at("out"), at("ySorted"), at("next"), at("quads"), at("heights"), at("classes")
	slot, end := asm.GP64(), asm.GP64()
	asm.Load(asm.Param("slot"), slot.As32())
	asm.Load(asm.Param("end"), end.As32())
	eitherWay(out, func(label string, store storeQuad) {
		class, to, from := asm.GP64(), asm.GP64(), asm.GP64()
		asm.Label("slot" + label)
		asm.MOVWLZX(classes.Idx(slot, 2), class.As32())
		asm.TESTL(class.As32(), class.As32())
		asm.JZ(operand.LabelRef("next" + label))
		asm.ANDL(operand.U32(classCount-1), class.As32())
		asm.MOVL(next.Idx(class, 4), to.As32())
		asm.LEAL(operand.Mem{Base: to, Disp: 1}, from.As32())
		asm.MOVL(from.As32(), next.Idx(class, 4))
		asm.TESTL(operand.U32(classYSort), class.As32())
		asm.JZ(operand.LabelRef("whole" + label))
		asm.MOVL(heights.Idx(slot, 4), from.As32())
		asm.SHLQ(operand.U8(32), from)
		asm.ORQ(slot, from)
		asm.MOVQ(from, ySorted.Idx(to, 8))
		asm.JMP(operand.LabelRef("next" + label))
		asm.Label("whole" + label)
		asm.MOVQ(slot, from)
		asm.SHLQ(operand.U8(quadShift), from)
		asm.SHLQ(operand.U8(quadShift), to)
		asm.PREFETCHT0(quads.Idx(from, 1).Offset(ahead << quadShift))
		store(fetch(quads.Idx(from, 1)), out.Idx(to, 1))
		asm.Label("next" + label)
		asm.INCQ(slot)
		asm.CMPQ(slot, end)
		asm.JB(operand.LabelRef("slot" + label))
	})
}
