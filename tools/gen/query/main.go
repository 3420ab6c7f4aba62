// Command query generates the kernels that build and search the trees of
// sim/collide/internal/query. Their plain Go twins there say what they compute.
package main

import (
	"math"

	"github.com/mmcloughlin/avo/attr"
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"example.com/throng/tools/gen/internal/rows"
)

// The layouts of node, Shape and geom.Box.
const (
	width                                   = 8
	nodeMin, nodeMax, nodeRadius, nodeChild = 0, 96, 192, 224
	nodeShift, shapeShift                   = 8, 5 // their sizes, as powers of two
	boxMax                                  = 12
)

func main() {
	asm.ConstraintExpr("!purego")
	span()
	setKeys()
	fill()
	collect()
	byDistance()
	byEntry()
	asm.Generate()
}

func zero() rows.Vec {
	v := asm.YMM()
	asm.VPXOR(v, v, v)
	return v
}

func load(from operand.Mem) rows.Vec {
	v := asm.YMM()
	asm.VMOVUPS(from, v)
	return v
}

func constant(name string, value float32) rows.Vec {
	return rows.Broadcast(asm.ConstData(name, operand.U32(math.Float32bits(value))))
}

// float fills a vector with one of the function's arguments.
func float(name string) rows.Vec {
	argument, err := asm.Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	return rows.Broadcast(argument.Addr)
}

// apply3 is rows.Apply for instructions with one more operand.
func apply3(instruction func(...operand.Op), a, b, c operand.Op) rows.Vec {
	v := asm.YMM()
	instruction(a, b, c, v)
	return v
}

func blend(lanes operand.U8, chosen, rest rows.Vec) rows.Vec {
	v := asm.YMM()
	asm.VBLENDPS(lanes, chosen, rest, v)
	return v
}

// choose takes the lanes of chosen in which sign is negative.
func choose(sign, chosen, rest rows.Vec) rows.Vec {
	v := asm.YMM()
	asm.VBLENDVPS(sign, chosen, rest, v)
	return v
}

// halves returns two of the four halves of a and b, which the digits of which pick.
func halves(which operand.U8, a, b rows.Vec) rows.Vec {
	v := asm.YMM()
	asm.VPERM2F128(which, b, a, v)
	return v
}

func laneNumbers(name string) operand.Mem {
	numbers := asm.GLOBL(name, attr.RODATA|attr.NOPTR)
	for lane := range width {
		asm.DATA(4*lane, operand.U32(lane))
	}
	return numbers
}
