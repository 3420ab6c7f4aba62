// Package rows helps to write kernels in which each half of a vector register holds one entity.
package rows

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Vec is four floats of each of two entities.
type Vec = reg.VecVirtual

// Pair is where two entities' values are.
type Pair [2]operand.Mem

// Neighbours returns the pair at first and the next row.
func Neighbours(first operand.Mem, size int) Pair { return Pair{first, first.Offset(size)} }

// Load reads four floats from each entity.
func (p Pair) Load(offset int) Vec {
	v := asm.YMM()
	asm.VBROADCASTF128(p[0].Offset(offset), v) // a half load would keep v live around the whole loop
	asm.VINSERTF128(operand.U8(1), p[1].Offset(offset), v, v)
	return v
}

// Store writes four floats to each entity.
func (p Pair) Store(offset int, v Vec) {
	asm.VMOVUPS(v.AsX(), p[0].Offset(offset))
	asm.VEXTRACTF128(operand.U8(1), v, p[1].Offset(offset))
}

// Advance moves on to the next two rows.
func (p Pair) Advance(size int) { asm.ADDQ(operand.U8(2*size), p[0].Base) }

// Prefetch asks for rows further on.
func (p Pair) Prefetch(size int) { Prefetch(p[0], 2*size) }

// Prefetch asks for as many bytes as a round of a loop takes, some way on. The processor's own
// prefetching stops at each page, and does not reach far enough ahead to hide main memory.
func Prefetch(from operand.Mem, bytes int) {
	const line, ahead = 64, 2048
	for offset := 0; offset < bytes; offset += line {
		asm.PREFETCHT0(from.Offset(ahead + offset))
	}
}

// Loop repeats body for a count that Param has loaded, and ends the function.
func Loop(count operand.Mem, body func()) {
	asm.Label("pair")
	body()
	asm.DECQ(count.Base)
	asm.JNZ(operand.LabelRef("pair"))
	asm.VZEROUPPER()
	asm.RET()
}

// Param loads a pointer or a count from the function's arguments.
func Param(name string) operand.Mem { return operand.Mem{Base: asm.Load(asm.Param(name), asm.GP64())} }

// Broadcast fills a vector with one float.
func Broadcast(from operand.Mem) Vec {
	v := asm.YMM()
	asm.VBROADCASTSS(from, v)
	return v
}

// Apply emits an instruction with its operands in Go's order, so VSUBPS gives b − a.
func Apply(instruction func(...operand.Op), a, b operand.Op) Vec {
	v := asm.YMM()
	instruction(a, b, v)
	return v
}

// Add returns a + b.
func Add(a, b Vec) Vec { return Apply(asm.VADDPS, b, a) }

// Sub returns a − b.
func Sub(a, b Vec) Vec { return Apply(asm.VSUBPS, b, a) }

// Mul returns a · b.
func Mul(a, b Vec) Vec { return Apply(asm.VMULPS, b, a) }

// Swizzle reorders each entity's lanes, which are named x, y, z and w.
func Swizzle(v Vec, lanes string) Vec {
	var order operand.U8
	for i, lane := range lanes {
		order |= map[rune]operand.U8{'x': 0, 'y': 1, 'z': 2, 'w': 3}[lane] << (2 * i)
	}
	return Apply(asm.VPERMILPS, order, v)
}

// NewOrNone returns a function that emits Quat.OrNone, given a constant 1. Call it outside the loop.
func NewOrNone(one operand.Mem) func(q Vec) Vec {
	zero, ones := asm.YMM(), Broadcast(one)
	asm.VXORPS(zero, zero, zero)
	return func(q Vec) Vec {
		none, result := asm.YMM(), asm.YMM()
		asm.VCMPPS(operand.U8(0), zero, q, none)
		asm.VBLENDVPS(Fold(asm.VANDPS, none), ones, q, result)
		asm.VBLENDPS(operand.U8(0b1000_1000), result, q, result)
		return result
	}
}

// Fold leaves (x∘y)∘(z∘w) in every lane.
func Fold(instruction func(...operand.Op), v Vec) Vec {
	v = Apply(instruction, Swizzle(v, "yxwz"), v)
	return Apply(instruction, Swizzle(v, "zwxy"), v)
}
