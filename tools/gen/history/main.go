// Command history generates the kernels that record poses and blend them. Their plain Go twins in
// interp say what they compute.
package main

import (
	"math"

	"github.com/mmcloughlin/avo/attr"
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"example.com/throng/tools/gen/internal/rows"
)

// The layouts of interp's frame and Pose, and of sim.Transform.
const (
	frameSize, framePosition, frameRotation             = 28, 0, 12
	poseSize, posePosition, poseRotation, poseFlags     = 32, 0, 12, 28
	transformSize, transformPosition, transformRotation = 40, 0, 12
)

// The fourth lane of a position or velocity is the next field. It is computed and overwritten.
func main() {
	asm.ConstraintExpr("!purego")
	one := asm.ConstData("historyOne", operand.U32(math.Float32bits(1)))
	record(one)
	blend(one)
	asm.Generate()
}

func record(oneAt operand.Mem) {
	asm.TEXT("recordWide", attr.NOSPLIT, "func(frames, transforms, velocities *byte, velocityStride uintptr, pairs int, lag *byte)")
	frames, transforms := rows.Neighbours(rows.Param("frames"), frameSize), rows.Neighbours(rows.Param("transforms"), transformSize)
	first, stride := rows.Param("velocities"), rows.Param("velocityStride").Base
	velocities, lag := rows.Pair{first, first.Idx(stride, 1)}, rows.Broadcast(rows.Param("lag"))
	orNone := rows.NewOrNone(oneAt)

	rows.Loop(rows.Param("pairs"), func() {
		transforms.Prefetch(transformSize)
		frames.Prefetch(frameSize)
		velocity := velocities.Load(0)
		frames.Store(framePosition, rows.Sub(transforms.Load(transformPosition), rows.Mul(velocity, lag)))
		frames.Store(frameRotation, orNone(transforms.Load(transformRotation)))
		transforms.Advance(transformSize)
		frames.Advance(frameSize)
		asm.LEAQ(first.Idx(stride, 2), first.Base)
	})
}

func blend(oneAt operand.Mem) {
	asm.TEXT("blendWide", attr.NOSPLIT, "func(poses, from, to, leaving, arriving *byte, velocityStride uintptr, pairs int, w *byte)")
	poses := rows.Neighbours(rows.Param("poses"), poseSize)
	from, to := rows.Neighbours(rows.Param("from"), frameSize), rows.Neighbours(rows.Param("to"), frameSize)
	before, after, stride := rows.Param("leaving"), rows.Param("arriving"), rows.Param("velocityStride").Base
	w := rows.Param("w")
	gap, leaving, arriving := rows.Broadcast(w), rows.Broadcast(w.Offset(4)), rows.Broadcast(w.Offset(8))
	fromWeight, toWeight := rows.Broadcast(w.Offset(12)), rows.Broadcast(w.Offset(16))
	sign, one := rows.Broadcast(asm.ConstData("blendSign", operand.U32(1<<31))), rows.Broadcast(oneAt)

	rows.Loop(rows.Param("pairs"), func() {
		from.Prefetch(frameSize)
		to.Prefetch(frameSize)
		poses.Prefetch(poseSize)
		start := from.Load(framePosition)
		along := rows.Add(start, rows.Mul(rows.Sub(to.Load(framePosition), start), gap))
		bend := rows.Add(rows.Mul(rows.Pair{before, before.Idx(stride, 1)}.Load(0), leaving), rows.Mul(rows.Pair{after, after.Idx(stride, 1)}.Load(0), arriving))
		poses.Store(posePosition, rows.Add(along, bend))

		p, q := from.Load(frameRotation), to.Load(frameRotation)
		toward := rows.Apply(asm.VXORPS, rows.Apply(asm.VANDPS, dot(p, q), sign), toWeight)
		r := rows.Add(rows.Mul(p, fromWeight), rows.Mul(q, toward))
		length := asm.YMM()
		asm.VSQRTPS(dot(r, r), length)
		poses.Store(poseRotation, rows.Mul(r, rows.Apply(asm.VDIVPS, length, one)))
		asm.MOVL(operand.U32(0), poses[0].Offset(poseFlags))
		asm.MOVL(operand.U32(0), poses[1].Offset(poseFlags))
		from.Advance(frameSize)
		to.Advance(frameSize)
		poses.Advance(poseSize)
		asm.LEAQ(before.Idx(stride, 2), before.Base)
		asm.LEAQ(after.Idx(stride, 2), after.Base)
	})
}

func dot(a, b rows.Vec) rows.Vec { return rows.Fold(asm.VADDPS, rows.Mul(a, b)) }
