package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// splat fills a vector of eight words.
func splat(bits uint32) reg.VecVirtual {
	r, half, v := GP32(), XMM(), YMM()
	MOVL(U32(bits), r)
	VMOVD(r, half)
	VPBROADCASTD(half, v)
	return v
}

func words(name string, values ...uint32) reg.VecVirtual {
	table, v := GLOBL(name, RODATA|NOPTR), YMM()
	for i, value := range values {
		DATA(4*i, U32(value))
	}
	VMOVUPS(table, v)
	return v
}

func vector(pointer reg.Register) reg.VecVirtual {
	v := XMM()
	VMOVUPS(at(pointer, 0), v)
	return v
}

// twice fills both halves of a vector with the same four words.
func twice(from Mem) reg.VecVirtual {
	v := YMM()
	VBROADCASTF128(from, v)
	return v
}

// keys takes two boxes at a time, a corner of each to a vector. The fourth lane of each half is ignored.
func keys() {
	TEXT("keysAVX2", NOSPLIT, "func(boxes, keys *byte, pairs int, scale, stride *byte, mask uint32, lo, hi, records *byte)")
	boxes, keys, pairs, records := param("boxes"), param("keys"), param("pairs"), param("records")
	loOut, hiOut, mask := at(param("lo"), 0), at(param("hi"), 0), YMM()
	scale, stride, least, most := twice(at(param("scale"), 0)), twice(at(param("stride"), 0)), twice(loOut), twice(hiOut)
	far, nearFar, two := splat(math.Float32bits(1<<29)), splat(math.Float32bits(-(1 << 29))), splat(2)
	VBROADCASTSS(argument("mask"), mask)

	Label("pair")
	lo, hi, ok, first, last := twice(at(boxes, 0)), twice(at(boxes, 8)), YMM(), YMM(), YMM()
	VINSERTF128(U8(1), at(boxes, 24), lo, lo)
	VINSERTF128(U8(1), at(boxes, 32), hi, hi)
	VPERMILPS(U8(0b11_11_10_01), hi, hi)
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
	VPMULLD(stride, first, first)
	for _, swap := range []U8{0b01_00_11_10, 0b10_11_00_01} {
		VPSHUFD(swap, first, last)
		VPADDD(last, first, first)
	}
	VPAND(mask, first, first)
	fits := GP32()
	VMOVMSKPS(ok, fits)
	NOTL(fits)
	TESTL(U32(0x77), fits)
	JNZ(LabelRef("misfit"))

	Label("store")
	VMINPS(lo, least, least)
	VMAXPS(hi, most, most)
	second := XMM()
	VEXTRACTI128(U8(1), first, second)
	VMOVD(first.AsX(), at(keys, 0))
	VMOVD(second, at(keys, 4))
	PREFETCHT0(at(records, 0))
	PREFETCHT0(at(boxes, 512))
	ADDQ(U8(64), records)
	ADDQ(U8(48), boxes)
	ADDQ(U8(8), keys)
	DECQ(pairs)
	JNZ(LabelRef("pair"))
	VEXTRACTF128(U8(1), least, second)
	VMINPS(least.AsX(), second, second)
	VMOVUPS(second, loOut)
	VEXTRACTF128(U8(1), most, second)
	VMAXPS(most.AsX(), second, second)
	VMOVUPS(second, hiOut)
	VZEROUPPER()
	RET()

	Label("misfit")
	for _, turn := range []U8{0b11_00_10_01, 0b11_00_10_01} {
		VPSHUFD(turn, ok, last)
		VPAND(last, ok, ok)
	}
	VBLENDVPS(ok, lo, least, lo)
	VBLENDVPS(ok, hi, most, hi)
	VPCMPEQD(two, two, last)
	VPSUBD(last, mask, last)
	VBLENDVPS(ok, first, last, first)
	JMP(LabelRef("store"))
}

// ends sums eight counts at a time.
func ends() {
	TEXT("endsAVX2", NOSPLIT, "func(counts *byte, n int, at uint32)")
	counts, n, before := param("counts"), param("n"), YMM()
	VBROADCASTSS(argument("at"), before)

	Label("eight")
	sums, moved, totals := YMM(), YMM(), YMM()
	VMOVDQU(at(counts, 0), sums)
	for _, bytes := range []U8{4, 8} {
		VPSLLDQ(bytes, sums, moved)
		VPADDD(moved, sums, sums)
	}
	VPSHUFD(U8(0xff), sums, totals)
	Comment("The upper half also gains the lower half's total.")
	VPERM2I128(U8(0x08), totals, totals, moved)
	VPADDD(moved, sums, sums)
	VPADDD(before, sums, sums)
	VMOVDQU(sums, at(counts, 0))
	VPERM2I128(U8(0x01), totals, totals, moved)
	VPADDD(moved, totals, totals)
	VPADDD(totals, before, before)
	ADDQ(U8(32), counts)
	SUBQ(U8(8), n)
	JNZ(LabelRef("eight"))
	VZEROUPPER()
	RET()
}

// fill turns each of four records into three extents and a tag, and transposes those.
func fill() {
	TEXT("fillAVX2", NOSPLIT, "func(records, order *byte, n int, extents *byte, pitch int, tags *byte)")
	const sign = 1 << 31
	records, order, n := param("records"), param("order"), param("n")
	columns := append(columnsOf(param("extents"), param("pitch")), param("tags"))
	byAxis, signs := words("fillByAxis", 0, 3, 1, 4, 2, 5, 6, 7), words("fillSigns", 0, sign, 0, sign, 0, sign, 0, 0)
	i := GP64()
	XORL(i.As32(), i.As32())

	Label("four")
	var r [4]reg.VecVirtual
	for k := range r {
		offset := GP64()
		MOVL(word(order, i).Offset(4*k), offset.As32())
		SHLQ(U8(5), offset)
		r[k] = YMM()
		VPERMPS(Mem{Base: records, Index: offset, Scale: 1}, byAxis, r[k])
		VXORPS(signs, r[k], r[k])
	}
	for c, unpack := range []func(...Op){VUNPCKLPD, VUNPCKHPD} {
		front, back, column := YMM(), YMM(), YMM()
		unpack(r[1], r[0], front)
		unpack(r[3], r[2], back)
		VINSERTF128(U8(1), back.AsX(), front, column)
		VMOVUPS(column, pair(columns[c], i))
		VPERM2F128(U8(0x31), back, front, column)
		VMOVUPS(column, pair(columns[c+2], i))
	}
	TESTL(U32(4), i.As32())
	JNZ(LabelRef("next"))
	for _, column := range columns {
		PREFETCHT0(pair(column, i).Offset(512))
	}
	Label("next")
	ADDQ(U8(4), i)
	CMPQ(i, n)
	JB(LabelRef("four"))
	VZEROUPPER()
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
