package main

import (
	"math"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"example.com/throng/tools/gen/internal/rows"
)

const (
	lanes      = 8
	vectorSize = 4 * lanes
)

// A value is one float of each of eight walkers, in a register or in memory.
type value = operand.Op

// A vec has two or three axes.
type vec []value

// inRegister loads v if it is in memory.
func inRegister(v value) rows.Vec {
	if r, ok := v.(rows.Vec); ok {
		return r
	}
	r := asm.YMM()
	asm.VMOVUPS(v, r)
	return r
}

func add(a, b value) value     { return rows.Apply(asm.VADDPS, b, inRegister(a)) }
func sub(a, b value) value     { return rows.Apply(asm.VSUBPS, b, inRegister(a)) }
func mul(a, b value) value     { return rows.Apply(asm.VMULPS, b, inRegister(a)) }
func div(a, b value) value     { return rows.Apply(asm.VDIVPS, b, inRegister(a)) }
func and(a, b value) value     { return rows.Apply(asm.VANDPS, b, inRegister(a)) }
func smaller(a, b value) value { return rows.Apply(asm.VMINPS, b, inRegister(a)) }
func larger(a, b value) value  { return rows.Apply(asm.VMAXPS, b, inRegister(a)) }

// above, atMost and equal return a mask of the lanes in which that holds. None does for a NaN.
func above(a, b value) value  { return compare(0x1e, a, b) }
func atMost(a, b value) value { return compare(0x12, a, b) }
func equal(a, b value) value  { return compare(0x00, a, b) }

func compare(predicate operand.U8, a, b value) value {
	mask := asm.YMM()
	asm.VCMPPS(predicate, b, inRegister(a), mask)
	return mask
}

// choose returns a where a mask is set, and b elsewhere.
func choose(mask, a, b value) value {
	chosen := asm.YMM()
	asm.VBLENDVPS(inRegister(mask), a, inRegister(b), chosen)
	return chosen
}

func root(a value) value {
	r := asm.YMM()
	asm.VSQRTPS(a, r)
	return r
}

// splat returns some bits in every lane, on the stack.
func splat(bits uint32) value {
	word, v := asm.GP32(), asm.YMM()
	asm.MOVL(operand.U32(bits), word)
	asm.VMOVD(word, v.AsX())
	asm.VPBROADCASTD(v.AsX(), v)
	return keep(v)
}

func constant(v float32) value { return splat(math.Float32bits(v)) }

func (v vec) each(f func(axis int) value) vec {
	result := make(vec, len(v))
	for axis := range v {
		result[axis] = f(axis)
	}
	return result
}

func (v vec) plus(u vec) vec     { return v.each(func(i int) value { return add(v[i], u[i]) }) }
func (v vec) minus(u vec) vec    { return v.each(func(i int) value { return sub(v[i], u[i]) }) }
func (v vec) scale(s value) vec  { return v.each(func(i int) value { return mul(s, v[i]) }) }
func (v vec) masked(m value) vec { return v.each(func(i int) value { return and(m, v[i]) }) }
func (v vec) keep() vec          { return v.each(func(i int) value { return keep(v[i]) }) }
func (v vec) length() value      { return root(v.dot(v)) }

func (v vec) dot(u vec) value {
	sum := mul(v[0], u[0])
	for axis := 1; axis < len(v); axis++ {
		sum = add(sum, mul(v[axis], u[axis]))
	}
	return sum
}

func store(to, v value) { asm.VMOVUPS(inRegister(v), to) }

func (v vec) set(u vec) {
	for axis := range v {
		store(v[axis], u[axis])
	}
}
