package main

import (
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

func table(name string, values ...uint32) Mem {
	first := GLOBL(name, RODATA|NOPTR)
	for i, value := range values {
		DATA(4*i, U32(value))
	}
	return first
}

func fetch(from Mem) reg.VecVirtual {
	v := YMM()
	VMOVUPS(from, v)
	return v
}

func vector(pointer reg.Register) reg.VecVirtual {
	v := XMM()
	VMOVUPS(at(pointer, 0), v)
	return v
}

// starts sums eight counts at a time.
func starts() {
	TEXT("startsAVX2", NOSPLIT, "func(counts *byte, n int, at uint32)")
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
	VPSUBD(at(counts, 0), sums, sums)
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

func prefetch() {
	TEXT("prefetchRecords", NOSPLIT, "func(records *byte, n int)")
	records, n := param("records"), param("n")
	Label("line")
	PREFETCHT0(at(records, 0))
	ADDQ(U8(64), records)
	SUBQ(U8(64/recordSize), n)
	JG(LabelRef("line"))
	RET()
}

// scatter and fillBins need no vectors. They spare the compiler's checks of each index.
func scatter() {
	TEXT("scatterAVX2", NOSPLIT, "func(records, coarse, keys *byte, n int, next *byte, shift int)")
	records, coarse, keys, n, next, shift := param("records"), param("coarse"), param("keys"), param("n"), param("next"), param("shift")
	i := GP64()
	XORL(i.As32(), i.As32())

	Label("body")
	key, bucket, box := GP64(), GP64(), GP64()
	MOVL(word(keys, i), key.As32())
	SHRXL(shift.As32(), key.As32(), bucket.As32())
	place := take(word(next, bucket))
	LEAQ(Mem{Base: place, Index: place, Scale: 2}, place)
	MOVQ(pair(coarse, i), box)
	MOVQ(box, word(records, place))
	SHLL(U8(blockBits), key.As32())
	ORL(i.As32(), key.As32())
	MOVL(key.As32(), word(records, place).Offset(8))
	INCQ(i)
	CMPQ(i, n)
	JB(LabelRef("body"))
	RET()
}

func fillBins() {
	TEXT("fillBinsAVX2", NOSPLIT, "func(coarse, tags, next *byte, mask uint32, records *byte, n int, id, key uint32)")
	firstID, firstKey := param32("id"), param32("key")
	coarse, tags, next, mask, records, n := param("coarse"), param("tags"), param("next"), param32("mask"), param("records"), param("n")

	Label("record")
	bin, id, box := GP64(), GP32(), GP64()
	MOVL(at(records, 8), id)
	MOVL(id, bin.As32())
	SHRL(U8(blockBits), bin.As32())
	ANDL(mask.As32(), bin.As32())
	place := take(word(next, bin))
	MOVQ(at(records, 0), box)
	MOVQ(box, pair(coarse, place))
	ANDL(U32(1<<blockBits-1), id)
	ADDL(firstID.As32(), id)
	ADDL(firstKey.As32(), bin.As32())
	MOVL(id, pair(tags, place))
	MOVL(bin.As32(), pair(tags, place).Offset(4))
	ADDQ(U8(recordSize), records)
	DECQ(n)
	JNZ(LabelRef("record"))
	RET()
}

// take returns a counter, and advances it.
func take(counter Mem) reg.GPVirtual {
	was, after := GP64(), GP32()
	MOVL(counter, was.As32())
	LEAL(at(was, 1), after)
	MOVL(after, counter)
	return was
}
