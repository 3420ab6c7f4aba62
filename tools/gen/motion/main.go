// Command motion generates the kernel that moves poses by their velocities. Its plain Go twin in sim
// says what it computes.
package main

import (
	"github.com/mmcloughlin/avo/attr"
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"example.com/throng/tools/gen/internal/rows"
)

// The layouts of sim.Transform and sim.Velocity.
const transformSize, velocitySize = 40, 12

func main() {
	const atOnce = 4
	asm.ConstraintExpr("!purego")
	asm.TEXT("moveAVX2", attr.NOSPLIT, "func(poses, velocities *byte, n int, dt float32)")
	poses, velocities, n := rows.Param("poses"), rows.Param("velocities"), rows.Param("n")
	given, _ := asm.Param("dt").Resolve()
	dt := asm.XMM()
	asm.VBROADCASTSS(given.Addr, dt)

	asm.Label("rows")
	rows.Prefetch(poses, atOnce*transformSize)
	rows.Prefetch(velocities, atOnce*velocitySize)
	for i := range atOnce {
		at, was, moved := poses.Offset(i*transformSize), asm.XMM(), asm.XMM()
		asm.VMOVUPS(at, was)
		asm.VMULPS(velocities.Offset(i*velocitySize), dt, moved)
		asm.VADDPS(moved, was, moved)
		asm.VBLENDPS(operand.U8(0b1000), was, moved, moved) // the fourth lane is the rotation's
		asm.VMOVUPS(moved, at)
	}
	asm.ADDQ(operand.U32(atOnce*transformSize), poses.Base)
	asm.ADDQ(operand.U8(atOnce*velocitySize), velocities.Base)
	asm.SUBQ(operand.U8(atOnce), n.Base)
	asm.JNZ(operand.LabelRef("rows"))
	asm.RET()
	asm.Generate()
}
