// Command boxes generates the kernels that place colliders' boxes and find those at the world
// bounds. Their plain Go twins in sim/collide say what they compute.
package main

import (
	"math"

	"github.com/mmcloughlin/avo/attr"
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"example.com/throng/tools/gen/internal/rows"
)

// The layouts of sim.Transform and geom.Box.
const (
	transformSize, transformScale = 40, 28
	boxSize, boxMax               = 24, 12
)

func main() {
	asm.ConstraintExpr("!purego")
	place()
	reaching()
	asm.Generate()
}

func place() {
	asm.TEXT("placeAVX2", attr.NOSPLIT, "func(boxes, transforms *byte, pairs int, size *byte, round bool)")
	boxes, transforms := rows.Neighbours(rows.Param("boxes"), boxSize), rows.Neighbours(rows.Param("transforms"), transformSize)
	size := rows.Param("size")
	round := asm.Load(asm.Param("round"), asm.GP64())
	sizes := rows.Pair{size, size}.Load(0)
	half := rows.Broadcast(asm.ConstData("placeHalf", operand.U32(math.Float32bits(0.5))))
	magnitude := rows.Broadcast(asm.ConstData("placeMagnitude", operand.U32(1<<31-1)))

	rows.Loop(rows.Param("pairs"), func() {
		transforms.Prefetch(transformSize)
		boxes.Prefetch(boxSize)
		center, scale := transforms.Load(0), rows.Swizzle(transforms.Load(transformScale-4), "yzww")
		reach := rows.Apply(asm.VANDPS, rows.Mul(rows.Mul(sizes, scale), half), magnitude)
		asm.TESTQ(round, round)
		asm.JZ(operand.LabelRef("box"))
		asm.VPMAXSD(rows.Apply(asm.VPMAXSD, rows.Swizzle(reach, "yzxx"), rows.Swizzle(reach, "zxyy")), reach, reach)
		asm.Label("box")
		low, high := rows.Sub(center, reach), rows.Add(center, reach)
		// The second store starts at the lowest corner's z, so that it ends with the box.
		boxes.Store(0, low)
		end := asm.YMM()
		asm.VBLENDPS(operand.U8(0x11), rows.Swizzle(low, "zzzz"), rows.Swizzle(high, "xxyz"), end)
		boxes.Store(boxMax-4, end)
		transforms.Advance(transformSize)
		boxes.Advance(boxSize)
	})
}

func reaching() {
	asm.TEXT("reachingAVX2", attr.NOSPLIT, "func(list, boxes *byte, n int, limits *byte) int")
	const atMost, atLeast = operand.U8(0x12), operand.U8(0x1d)
	list, box, limits := rows.Param("list"), rows.Param("boxes"), rows.Param("limits")
	n, i, found := rows.Param("n").Base, asm.GP64(), asm.GP64()
	low, high := asm.XMM(), asm.XMM()
	asm.VMOVUPS(limits, low)
	asm.VMOVUPS(limits.Offset(boxMax-4), high)
	asm.XORL(i.As32(), i.As32())
	asm.XORL(found.As32(), found.As32())

	asm.Label("box")
	below, above, mask := asm.XMM(), asm.XMM(), asm.GP32()
	asm.VCMPPS(atLeast, box, low, below)
	asm.VCMPPS(atMost, box.Offset(boxMax-4), high, above)
	// Each vector has a lane of the other corner, which is left out.
	asm.VPSLLDQ(operand.U8(4), below, below)
	asm.VORPS(above, below, below)
	asm.VMOVMSKPS(below, mask)
	asm.TESTL(operand.U32(0b1110), mask)
	asm.JNZ(operand.LabelRef("found"))
	asm.Label("next")
	asm.ADDQ(operand.U8(boxSize), box.Base)
	asm.INCQ(i)
	asm.CMPQ(i, n)
	asm.JB(operand.LabelRef("box"))
	asm.Store(found, asm.ReturnIndex(0))
	asm.RET()

	asm.Label("found")
	asm.MOVL(i.As32(), list.Idx(found, 4))
	asm.INCQ(found)
	asm.JMP(operand.LabelRef("next"))
}
