// Command sample generates the kernel that blends two history frames into a pose. Each half of a
// vector register holds one entity.
package main

import (
	"math"

	"github.com/mmcloughlin/avo/attr"
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The layouts of interp's frame and Pose.
const (
	frameSize, framePosition, frameVelocity, frameRotation = 40, 0, 12, 24
	poseSize, posePosition, poseRotation, poseFlags        = 32, 0, 12, 28
)

func main() {
	asm.ConstraintExpr("!purego")
	asm.TEXT("blendAVX2", attr.NOSPLIT, "func(poses, from, to *byte, pairs int, w *byte)")
	param := func(name string) operand.Mem { return operand.Mem{Base: asm.Load(asm.Param(name), asm.GP64())} }
	poses, from, to, pairs, w := param("poses"), param("from"), param("to"), param("pairs").Base, param("w")
	gap, leaving, arriving := broadcast(w), broadcast(w.Offset(4)), broadcast(w.Offset(8))
	fromWeight, toWeight := broadcast(w.Offset(12)), broadcast(w.Offset(16))
	sign := broadcast(asm.ConstData("blendSign", operand.U32(1<<31)))
	one := broadcast(asm.ConstData("blendOne", operand.U32(math.Float32bits(1))))

	asm.Label("pair")
	// The fourth lane of a position or velocity is the next field. It is computed and overwritten.
	start := load(from, framePosition)
	along := add(start, mul(apply(asm.VSUBPS, start, load(to, framePosition)), gap))
	bend := add(mul(load(from, frameVelocity), leaving), mul(load(to, frameVelocity), arriving))
	store(add(along, bend), poses, posePosition)

	p, q := load(from, frameRotation), load(to, frameRotation)
	toward := apply(asm.VXORPS, apply(asm.VANDPS, dot(p, q), sign), toWeight)
	r := add(mul(p, fromWeight), mul(q, toward))
	length := asm.YMM()
	asm.VSQRTPS(dot(r, r), length)
	store(mul(r, apply(asm.VDIVPS, length, one)), poses, poseRotation)
	asm.MOVL(operand.U32(0), poses.Offset(poseFlags))
	asm.MOVL(operand.U32(0), poses.Offset(poseSize+poseFlags))

	asm.ADDQ(operand.U8(2*frameSize), from.Base)
	asm.ADDQ(operand.U8(2*frameSize), to.Base)
	asm.ADDQ(operand.U8(2*poseSize), poses.Base)
	asm.DECQ(pairs)
	asm.JNZ(operand.LabelRef("pair"))
	asm.VZEROUPPER()
	asm.RET()
	asm.Generate()
}

func broadcast(from operand.Mem) reg.VecVirtual {
	v := asm.YMM()
	asm.VBROADCASTSS(from, v)
	return v
}

func load(frames operand.Mem, field int) reg.VecVirtual {
	v := asm.YMM()
	asm.VMOVUPS(frames.Offset(field), v.AsX())
	asm.VINSERTF128(operand.U8(1), frames.Offset(frameSize+field), v, v)
	return v
}

func store(v reg.VecVirtual, poses operand.Mem, field int) {
	asm.VMOVUPS(v.AsX(), poses.Offset(field))
	asm.VEXTRACTF128(operand.U8(1), v, poses.Offset(poseSize+field))
}

// apply emits an instruction with its operands in Go's order, so VSUBPS gives b − a.
func apply(instruction func(...operand.Op), a, b reg.VecVirtual) reg.VecVirtual {
	v := asm.YMM()
	instruction(a, b, v)
	return v
}

func add(a, b reg.VecVirtual) reg.VecVirtual { return apply(asm.VADDPS, a, b) }
func mul(a, b reg.VecVirtual) reg.VecVirtual { return apply(asm.VMULPS, a, b) }

// dot leaves (x+y)+(z+w) of the products in every lane.
func dot(a, b reg.VecVirtual) reg.VecVirtual {
	v := mul(a, b)
	for _, swap := range []uint8{0b10_11_00_01, 0b01_00_11_10} {
		swapped := asm.YMM()
		asm.VPERMILPS(operand.U8(swap), v, swapped)
		v = add(v, swapped)
	}
	return v
}
