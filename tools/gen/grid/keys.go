package main

import (
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These match the constants of the same names in sim/grid.
const blockBits, stepBits, yShift, zShift, maxSteps = 12, 7, 11, 22, 1 << 30

const boxSize, boxMax, recordSize = 24, 12, 12

type vec = reg.VecVirtual

// apply returns a op b.
func apply(op func(...Op), a vec, b Op) vec {
	result := YMM()
	op(b, a, result)
	return result
}

func broadcast(from Mem) vec {
	v := YMM()
	VBROADCASTSS(from, v)
	return v
}

// kept returns a place on the stack that holds a vector, for want of registers.
func kept(v vec) Mem {
	place := AllocLocal(32)
	VMOVUPS(v, place)
	return place
}

// corners returns the numbers of eight boxes, by axis.
func corners(boxes reg.Register) (lo, hi [3]vec) {
	// Two boxes are three groups of four numbers. Each half of a vector takes two pairs of boxes.
	var groups [2][3]vec
	for i := range 6 {
		v := YMM()
		VBROADCASTF128(at(boxes, 16*i), v)
		VINSERTF128(U8(1), at(boxes, 4*boxSize+16*i), v, v)
		groups[i/3][i%3] = v
	}
	shuffle := func(a, b vec, order U8) vec {
		v := YMM()
		VSHUFPS(order, b, a, v)
		return v
	}
	var numbers []vec
	for _, pick := range []struct {
		first, second int
		order         U8
	}{{0, 1, 0b11_10_01_00}, {0, 2, 0b01_00_11_10}, {1, 2, 0b11_10_01_00}} {
		front := shuffle(groups[0][pick.first], groups[0][pick.second], pick.order)
		back := shuffle(groups[1][pick.first], groups[1][pick.second], pick.order)
		numbers = append(numbers, shuffle(front, back, 0b10_00_10_00), shuffle(front, back, 0b11_01_11_01))
	}
	return [3]vec(numbers), [3]vec(numbers[3:])
}

// A keyer holds the constants of the kernel that finds keys, and the bounds so far.
type keyer struct {
	scale, stride, least, most [3]Mem
	mask, size, far, one       Mem
}

func newKeyer(far, one Mem) *keyer {
	k := &keyer{mask: kept(broadcast(argument("mask"))), far: far, one: one}
	k.size = kept(apply(VPADDD, fetch(k.mask), one))
	scale, stride, bounds := param("scale"), param("stride"), param("bounds")
	for axis := range 3 {
		k.scale[axis], k.stride[axis] = kept(broadcast(at(scale, 4*axis))), kept(broadcast(at(stride, 4*axis)))
		k.least[axis], k.most[axis] = kept(broadcast(at(bounds, 4*axis))), kept(broadcast(at(bounds, boxMax+4*axis)))
	}
	return k
}

// keys takes eight boxes at a time.
func keys() {
	far, one := table("keysMaxSteps", slices.Repeat([]uint32{maxSteps}, 8)...), table("keysOne", slices.Repeat([]uint32{1}, 8)...)
	TEXT("keysAVX2", NOSPLIT, "func(boxes, keys, coarse *byte, n int, scale, stride *byte, mask uint32, bounds, records *byte)")
	k := newKeyer(far, one)
	boxes, keys, coarse, n, records := param("boxes"), param("keys"), param("coarse"), param("n"), param("records")

	Label("eight")
	for line := 0; line < 8*boxSize; line += 64 {
		PREFETCHT0(at(boxes, 64*boxSize+line))
	}
	for line := 0; line < 8*recordSize; line += 64 {
		PREFETCHT0(at(records, line))
	}
	k.eight(boxes, at(keys, 0), at(coarse, 0))
	ADDQ(U32(8*boxSize), boxes)
	ADDQ(U32(8*recordSize), records)
	ADDQ(U8(8*4), keys)
	ADDQ(U8(8*8), coarse)
	SUBQ(U8(8), n)
	JNZ(LabelRef("eight"))

	bounds := param("bounds")
	for axis := range 3 {
		VMOVSS(fold(VMINPS, fetch(k.least[axis])), at(bounds, 4*axis))
		VMOVSS(fold(VMAXPS, fetch(k.most[axis])), at(bounds, boxMax+4*axis))
	}
	VZEROUPPER()
	RET()
}

func (k *keyer) eight(boxes reg.Register, keys, coarse Mem) {
	const notAtMost = U8(0x16) // true of NaN
	lo, hi := corners(boxes)
	var key, bad, low, high vec // bad has its sign set for a box that does not fit
	gather := func(op func(...Op), sum *vec, v vec) {
		if *sum == nil {
			*sum = v
		} else {
			*sum = apply(op, *sum, v)
		}
	}
	for axis, shift := range []U8{0, yShift, zShift} {
		insideOut := YMM()
		VCMPPS(notAtMost, hi[axis], lo[axis], insideOut)
		gather(VORPS, &bad, insideOut)
		from, to := apply(VMULPS, lo[axis], k.scale[axis]), apply(VMULPS, hi[axis], k.scale[axis])
		VCVTTPS2DQ(from, from) // which gives the lowest number for all that is out of range
		VCVTTPS2DQ(to, to)
		gather(VORPS, &bad, apply(VORPS, apply(VPADDD, from, k.far), apply(VPADDD, to, k.far)))
		bin := apply(VPSRAD, from, U8(stepBits))
		gather(VORPS, &bad, apply(VPSUBD, apply(VPADDD, bin, k.one), apply(VPSRAD, to, U8(stepBits))))
		gather(VPADDD, &key, apply(VPMULLD, bin, k.stride[axis]))
		if shift > 0 {
			from, to = apply(VPSLLD, from, shift), apply(VPSLLD, to, shift)
		}
		gather(VPADDD, &low, from)
		gather(VPADDD, &high, to)
	}
	key = apply(VANDPS, key, k.mask)
	VBLENDVPS(bad, k.size, key, key)
	VMOVUPS(key, keys)
	high = apply(VPSUBD, apply(VXORPS, high, high), high)
	for i, v := range []vec{apply(VPUNPCKLDQ, low, high), apply(VPUNPCKHDQ, low, high)} {
		VMOVUPS(v.AsX(), coarse.Offset(16*i))
		VEXTRACTF128(U8(1), v, coarse.Offset(32+16*i))
	}
	Comment("A box that does not fit becomes NaN, which leaves the bounds as they are.")
	bad = apply(VPSRAD, bad, U8(31))
	for axis := range 3 {
		VMOVUPS(apply(VMINPS, apply(VORPS, lo[axis], bad), k.least[axis]), k.least[axis])
		VMOVUPS(apply(VMAXPS, apply(VORPS, hi[axis], bad), k.most[axis]), k.most[axis])
	}
}

// fold leaves the result of an operation over all eight numbers in the first.
func fold(op func(...Op), v vec) reg.Register {
	other := YMM()
	VPERM2F128(U8(1), v, v, other)
	v = apply(op, v, other)
	for _, order := range []U8{0b01_00_11_10, 0b10_11_00_01} {
		v = apply(op, v, apply(VPERMILPS, v, order))
	}
	return v.AsX()
}
