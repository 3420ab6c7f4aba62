// Command particle generates the kernel that turns particles into quads, two at a time. Its twin,
// writePlain in package particle, says what it computes.
package main

import (
	"github.com/mmcloughlin/avo/attr"
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"example.com/throng/tools/gen/internal/rows"
)

// The layouts of what the kernel reads and writes. A test in package particle compares it with its
// twin, and fails if they change.
const (
	particleSize, particleAgeOffset, particleTraits = 36, 16, 20
	quadSize, quadAspect                            = 32, 16
	stepColor                                       = 16
)

// The fields of kernelInput, which are four numbers each.
const (
	cohortAge = 16 * iota
	lastStep
	lastHeading
	fall
	along
	across
	quadEnd
)

func main() {
	asm.ConstraintExpr("!purego")
	asm.TEXT("writeAVX2", attr.NOSPLIT, "func(out, particles, steps, turns, in *byte, pairs int)")
	out, particles := rows.Neighbours(rows.Param("out"), quadSize), rows.Neighbours(rows.Param("particles"), particleSize)
	stepTable, turnTable, in := rows.Param("steps"), rows.Param("turns"), rows.Param("in")
	input := func(field int) rows.Vec {
		v := asm.YMM()
		asm.VBROADCASTF128(in.Offset(field), v)
		return v
	}
	rows.Loop(rows.Param("pairs"), func() {
		particles.Prefetch(particleSize)
		out.Prefetch(quadSize)
		traits := particles.Load(particleTraits) // stepsPerSecond, size, angle and spin
		age := rows.Add(input(cohortAge), rows.Swizzle(particles.Load(particleAgeOffset), "xxxx"))
		used := rows.Mul(age, rows.Swizzle(traits, "xxxx"))
		whole := rows.Apply(asm.VPMINUD, input(lastStep), convert(asm.VCVTTPS2DQ, used))
		part := rows.Sub(used, convert(asm.VCVTDQ2PS, whole))
		steps := entries(stepTable, whole, 4, func(i reg.Register) { asm.LEAQ(operand.Mem{Base: i, Index: i, Scale: 4}, i) })
		step := steps.Load(0)
		curves := rows.Add(rows.Swizzle(step, "xxzz"), rows.Mul(rows.Swizzle(step, "yyww"), part)) // distance twice, size twice

		angle := rows.Add(rows.Swizzle(traits, "zzzz"), rows.Mul(rows.Swizzle(traits, "wwww"), age))
		heading := rows.Apply(asm.VANDPS, input(lastHeading), convert(asm.VCVTTPS2DQ, angle))
		turn := loadTwice(entries(turnTable, heading, 8, func(reg.Register) {}))
		axis := rows.Mul(turn, rows.Mul(rows.Swizzle(traits, "yyyy"), rows.Swizzle(curves, "zzzz")))

		flight := particles.Load(0) // start and travel
		at := rows.Add(rows.Add(flight, rows.Mul(rows.Swizzle(flight, "zwzw"), curves)), rows.Mul(input(fall), rows.Mul(age, age)))
		scaled := rows.Mul(axis, input(along))
		quad := rows.Add(at, rows.Add(scaled, rows.Mul(rows.Swizzle(axis, "yxyx"), input(across))))
		asm.VBLENDPS(operand.U8(0b1100_1100), scaled, quad, quad)
		out.Store(0, quad)
		for i := range out {
			end := asm.XMM()
			asm.VMOVUPS(in.Offset(quadEnd), end)
			asm.VPINSRD(operand.U8(1), steps[i].Offset(stepColor), end, end)
			asm.VMOVUPS(end, out[i].Offset(quadAspect))
		}
		particles.Advance(particleSize)
		out.Advance(quadSize)
	})
	asm.Generate()
}

func convert(instruction func(...operand.Op), v rows.Vec) rows.Vec {
	result := asm.YMM()
	instruction(v, result)
	return result
}

// entries returns the two places in a table that a vector's halves index. An entry's size is scale
// times whatever widen multiplies the index by.
func entries(table operand.Mem, indexes rows.Vec, scale uint8, widen func(index reg.Register)) (places rows.Pair) {
	upper := asm.XMM()
	asm.VEXTRACTF128(operand.U8(1), indexes, upper)
	for i, half := range []reg.Register{indexes.AsX(), upper} {
		index := asm.GP64()
		asm.VMOVD(half, index.As32())
		widen(index)
		places[i] = table.Idx(index, scale)
	}
	return places
}

// loadTwice reads two floats from each place, and repeats them.
func loadTwice(places rows.Pair) rows.Vec {
	lower, upper := asm.YMM(), asm.YMM()
	asm.VBROADCASTSD(places[0], lower)
	asm.VBROADCASTSD(places[1], upper)
	asm.VBLENDPS(operand.U8(0xf0), upper, lower, lower)
	return lower
}
