// Command sample generates the kernel that blends two history frames into a pose.
package main

import (
	"math"

	"github.com/mmcloughlin/avo/attr"
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"example.com/throng/tools/gen/internal/rows"
)

// The layouts of interp's frame and Pose.
const (
	frameSize, framePosition, frameVelocity, frameRotation = 40, 0, 12, 24
	poseSize, posePosition, poseRotation, poseFlags        = 32, 0, 12, 28
)

func main() {
	asm.ConstraintExpr("!purego")
	asm.TEXT("blendAVX2", attr.NOSPLIT, "func(poses, from, to *byte, pairs int, w *byte)")
	poses := rows.Neighbours(rows.Param("poses"), poseSize)
	from, to := rows.Neighbours(rows.Param("from"), frameSize), rows.Neighbours(rows.Param("to"), frameSize)
	pairs, w := rows.Param("pairs").Base, rows.Param("w")
	gap, leaving, arriving := rows.Broadcast(w), rows.Broadcast(w.Offset(4)), rows.Broadcast(w.Offset(8))
	fromWeight, toWeight := rows.Broadcast(w.Offset(12)), rows.Broadcast(w.Offset(16))
	sign := rows.Broadcast(asm.ConstData("blendSign", operand.U32(1<<31)))
	one := rows.Broadcast(asm.ConstData("blendOne", operand.U32(math.Float32bits(1))))

	asm.Label("pair")
	// The fourth lane of a position or velocity is the next field. It is computed and overwritten.
	start := from.Load(framePosition)
	along := rows.Add(start, rows.Mul(rows.Sub(to.Load(framePosition), start), gap))
	bend := rows.Add(rows.Mul(from.Load(frameVelocity), leaving), rows.Mul(to.Load(frameVelocity), arriving))
	poses.Store(posePosition, rows.Add(along, bend))

	p, q := from.Load(frameRotation), to.Load(frameRotation)
	toward := rows.Apply(asm.VXORPS, rows.Apply(asm.VANDPS, dot(p, q), sign), toWeight)
	r := rows.Add(rows.Mul(p, fromWeight), rows.Mul(q, toward))
	length := asm.YMM()
	asm.VSQRTPS(dot(r, r), length)
	poses.Store(poseRotation, rows.Mul(r, rows.Apply(asm.VDIVPS, length, one)))
	asm.MOVL(operand.U32(0), poses[0].Offset(poseFlags))
	asm.MOVL(operand.U32(0), poses[1].Offset(poseFlags))

	asm.ADDQ(operand.U8(2*frameSize), from[0].Base)
	asm.ADDQ(operand.U8(2*frameSize), to[0].Base)
	asm.ADDQ(operand.U8(2*poseSize), poses[0].Base)
	asm.DECQ(pairs)
	asm.JNZ(operand.LabelRef("pair"))
	asm.VZEROUPPER()
	asm.RET()
	asm.Generate()
}

func dot(a, b rows.Vec) rows.Vec { return rows.Fold(asm.VADDPS, rows.Mul(a, b)) }
