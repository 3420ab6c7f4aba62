package main

import (
	"github.com/mmcloughlin/avo/attr"
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A vec holds one number for each of eight sprites.
type vec = reg.VecVirtual

const lanes = 8

// The predicates of VCMPPS. As in Go, only unequal is true of NaN.
const equal, unequal, atMost, atLeast = 0x00, 0x04, 0x12, 0x1d

// rows is an array of structs, which lie size bytes apart or, if that is 0, stride bytes.
type rows struct {
	base, stride reg.Register
	size         int
}

func (r rows) advance() {
	if r.stride != nil {
		asm.LEAQ(operand.Mem{Base: r.base, Index: r.stride, Scale: lanes}, r.base)
	} else {
		asm.ADDQ(operand.U32(lanes*r.size), r.base)
	}
}

// prefetch asks for the rows that the next strip has in these places.
func (r rows) prefetch() {
	const line, widest = 64, transformSize
	size := r.size
	if size == 0 {
		size = widest
	}
	for offset := 0; offset < lanes*size; offset += line {
		asm.PREFETCHT0(operand.Mem{Base: r.base, Disp: stripRows*size + offset})
	}
}

// each passes the addresses of a field in rows i and i+4, for i from 0 to 3.
func (r rows) each(field int, do func(i int, low, high operand.Mem)) {
	at := operand.Mem{Base: r.base, Disp: field}
	for i := range lanes / 2 {
		if r.stride == nil {
			do(i, at.Offset(i*r.size), at.Offset((i+4)*r.size))
			continue
		}
		if i > 0 {
			next := asm.GP64()
			asm.LEAQ(operand.Mem{Base: at.Base, Index: r.stride, Scale: 1}, next)
			at.Base = next
		}
		do(i, at, at.Idx(r.stride, 4))
	}
}

// load returns four consecutive numbers of each row.
func (r rows) load(field int) (a, b, c, d vec) {
	var v [4]vec
	r.each(field, func(i int, low, high operand.Mem) {
		v[i] = asm.YMM()
		asm.VBROADCASTF128(low, v[i])
		asm.VINSERTF128(operand.U8(1), high, v[i], v[i])
	})
	return transpose(v)
}

// loadTwo returns two consecutive numbers of each row, and reads nothing beyond them.
func (r rows) loadTwo(field int) (a, b vec) {
	var v [4]vec
	r.each(field, func(i int, low, high operand.Mem) {
		upper := asm.YMM()
		v[i] = asm.YMM()
		asm.VBROADCASTSD(low, v[i])
		asm.VBROADCASTSD(high, upper)
		asm.VBLENDPS(operand.U8(0xf0), upper, v[i], v[i])
	})
	first, second := apply(asm.VUNPCKLPS, v[0], v[1]), apply(asm.VUNPCKLPS, v[2], v[3])
	return apply(asm.VUNPCKLPD, first, second), apply(asm.VUNPCKHPD, first, second)
}

// transpose swaps rows and columns within each half of four vectors.
func transpose(v [4]vec) (a, b, c, d vec) {
	low01, high01 := apply(asm.VUNPCKLPS, v[0], v[1]), apply(asm.VUNPCKHPS, v[0], v[1])
	low23, high23 := apply(asm.VUNPCKLPS, v[2], v[3]), apply(asm.VUNPCKHPS, v[2], v[3])
	return apply(asm.VUNPCKLPD, low01, low23), apply(asm.VUNPCKHPD, low01, low23),
		apply(asm.VUNPCKLPD, high01, high23), apply(asm.VUNPCKHPD, high01, high23)
}

func constant(name string, bits uint32) operand.Mem {
	at := asm.GLOBL(name, attr.RODATA|attr.NOPTR)
	for i := range lanes {
		asm.DATA(4*i, operand.U32(bits))
	}
	return at
}

func spill(v vec) operand.Mem {
	at := asm.AllocLocal(4 * lanes)
	asm.VMOVUPS(v, at)
	return at
}

func fetch(from operand.Mem) vec {
	v := asm.YMM()
	asm.VMOVUPS(from, v)
	return v
}

func broadcast(from operand.Mem) vec {
	v := asm.YMM()
	asm.VBROADCASTSS(from, v)
	return v
}

// apply returns a op b.
func apply[F func(...operand.Op) | func(b, a, result operand.Op)](op F, a vec, b operand.Op) vec {
	result := asm.YMM()
	switch op := any(op).(type) {
	case func(...operand.Op):
		op(b, a, result)
	case func(b, a, result operand.Op):
		op(b, a, result)
	}
	return result
}

func add(a vec, b operand.Op) vec   { return apply(asm.VADDPS, a, b) }
func sub(a vec, b operand.Op) vec   { return apply(asm.VSUBPS, a, b) }
func mul(a vec, b operand.Op) vec   { return apply(asm.VMULPS, a, b) }
func div(a vec, b operand.Op) vec   { return apply(asm.VDIVPS, a, b) }
func and(a vec, b operand.Op) vec   { return apply(asm.VANDPS, a, b) }
func or(a vec, b operand.Op) vec    { return apply(asm.VORPS, a, b) }
func xor(a vec, b operand.Op) vec   { return apply(asm.VXORPS, a, b) }
func shiftLeft(a vec, n uint8) vec  { return apply(asm.VPSLLD, a, operand.U8(n)) }
func shiftRight(a vec, n uint8) vec { return apply(asm.VPSRLD, a, operand.U8(n)) }

func compare(a vec, predicate uint8, b operand.Op) vec {
	result := asm.YMM()
	asm.VCMPPS(operand.U8(predicate), b, a, result)
	return result
}

func choose(condition vec, ifSet operand.Op, ifClear vec) vec {
	result := asm.YMM()
	asm.VBLENDVPS(condition, ifSet, ifClear, result)
	return result
}
