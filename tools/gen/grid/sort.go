package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func splat(bits uint32) reg.VecVirtual {
	r, v := GP32(), XMM()
	MOVL(U32(bits), r)
	VMOVD(r, v)
	VPBROADCASTD(v, v)
	return v
}

func vector(pointer reg.Register) reg.VecVirtual {
	v := XMM()
	VMOVUPS(at(pointer, 0), v)
	return v
}

// keys takes one box at a time, a corner to a vector. The fourth lane is ignored.
func keys() {
	TEXT("keysAVX2", NOSPLIT, "func(boxes, keys *byte, n int, scale, stride *byte, mask uint32, lo, hi, records *byte)")
	boxes, keys, n, mask := param("boxes"), param("keys"), param("n"), param32("mask")
	loOut, hiOut := param("lo"), param("hi")
	scale, stride, least, most := vector(param("scale")), vector(param("stride")), vector(loOut), vector(hiOut)
	far, nearFar := splat(math.Float32bits(1<<29)), splat(math.Float32bits(-(1 << 29)))
	two, records := splat(2), param("records")

	Label("box")
	lo, hi, ok, first, last := XMM(), XMM(), XMM(), XMM(), XMM()
	VMOVUPS(at(boxes, 0), lo)
	VPSHUFD(U8(0b11_11_10_01), at(boxes, 8), hi)
	Comment("x - x is NaN unless x is finite, and 0 if it is.")
	VSUBPS(lo, lo, first)
	VSUBPS(hi, hi, last)
	VCMPPS(atMost, last, first, first)
	VCMPPS(atMost, hi, lo, ok)
	VANDPS(first, ok, ok)
	for _, corner := range [][2]reg.VecVirtual{{lo, first}, {hi, last}} {
		VMULPS(scale, corner[0], corner[1])
		VMINPS(far, corner[1], corner[1])
		VMAXPS(nearFar, corner[1], corner[1])
		VCVTTPS2DQ(corner[1], corner[1])
	}
	VPSUBD(first, last, last)
	VPCMPGTD(last, two, last)
	VPAND(last, ok, ok)
	key := GP32()
	VMOVMSKPS(ok, key)
	NOTL(key)
	TESTL(U32(7), key)
	JNZ(LabelRef("misfit"))
	VMINPS(lo, least, least)
	VMAXPS(hi, most, most)
	VPMULLD(stride, first, first)
	for _, swap := range []U8{0b01_00_11_10, 0b10_11_00_01} {
		VPSHUFD(swap, first, last)
		VPADDD(last, first, first)
	}
	VMOVD(first, key)
	ANDL(mask.As32(), key)

	Label("store")
	MOVL(key, at(keys, 0))
	PREFETCHT0(at(records, 0))
	PREFETCHT0(at(boxes, 512))
	ADDQ(U8(32), records)
	ADDQ(U8(24), boxes)
	ADDQ(U8(4), keys)
	DECQ(n)
	JNZ(LabelRef("box"))
	VMOVUPS(least, at(loOut, 0))
	VMOVUPS(most, at(hiOut, 0))
	RET()

	Label("misfit")
	LEAL(at(mask, 1), key)
	JMP(LabelRef("store"))
}

// fill transposes four records of eight words at a time.
func fill() {
	TEXT("fillAVX2", NOSPLIT, "func(records, order *byte, n int, coords *byte, pitch int, ids, keys *byte)")
	records, order, n := param("records"), param("order"), param("n")
	columns := append(columnsOf(param("coords"), param("pitch")), param("ids"), param("keys"))
	i := GP64()
	XORL(i.As32(), i.As32())

	Label("four")
	var halves [2][4]reg.VecVirtual
	for k := range 4 {
		offset := GP64()
		MOVL(word(order, i).Offset(4*k), offset.As32())
		SHLQ(U8(5), offset)
		for half := range halves {
			halves[half][k] = XMM()
			VMOVUPS(Mem{Base: records, Index: offset, Scale: 1, Disp: 16 * half}, halves[half][k])
		}
	}
	for half, r := range halves {
		for pair, unpack := range []func(a, b, to Op){
			func(a, b, to Op) { VUNPCKLPS(a, b, to) },
			func(a, b, to Op) { VUNPCKHPS(a, b, to) },
		} {
			front, back, column := XMM(), XMM(), XMM()
			unpack(r[1], r[0], front)
			unpack(r[3], r[2], back)
			VUNPCKLPD(back, front, column)
			VMOVUPS(column, word(columns[4*half+2*pair], i))
			VUNPCKHPD(back, front, column)
			VMOVUPS(column, word(columns[4*half+2*pair+1], i))
		}
	}
	TESTL(U32(12), i.As32())
	JNZ(LabelRef("next"))
	for _, column := range columns {
		PREFETCHT0(word(column, i).Offset(256))
	}
	Label("next")
	ADDQ(U8(4), i)
	CMPQ(i, n)
	JB(LabelRef("four"))
	RET()
}

func prefetch() {
	TEXT("prefetchRecords", NOSPLIT, "func(records *byte, n int)")
	records, n := param("records"), param("n")
	Label("line")
	PREFETCHT0(at(records, 0))
	ADDQ(U8(64), records)
	SUBQ(U8(2), n)
	JG(LabelRef("line"))
	RET()
}
