package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These match the constants of the same names in sim/grid.
const (
	lanes    = 4
	maxRun   = 64
	hitBatch = 1024
	hitSize  = 12
	scanRows = 5
	everyRow = -1
	signs    = 1<<(yShift-1) | 1<<(zShift-1) | 1<<31
)

// A tester compares one quantized box with a vector of a level's bodies.
type tester struct {
	coarse             reg.GPVirtual
	limit, signs, zero reg.VecVirtual
	long               []func() // loops for long runs, which are kept out of the way of the common case
}

func newTester() *tester {
	return &tester{coarse: param("coarse"), limit: YMM(), signs: splat(signs), zero: splat(0)}
}

// test returns a bit for each body of the vector from first on that is within the limit, of at most count.
func (t *tester) test(first, count reg.GPVirtual) reg.GPVirtual {
	room, mask := YMM(), GP64()
	VPSUBQ(pair(t.coarse, first), t.limit, room)
	VPAND(t.signs, room, room)
	VPCMPEQQ(t.zero, room, room)
	VMOVMSKPD(room, mask.As32())
	BZHIL(count.As32(), mask.As32(), mask.As32())
	return mask
}

// keep writes a hit, and steps past it unless the zero flag is set: a branch on that would be
// guessed wrong too often.
func keep(hits, body reg.GPVirtual, first Op, mask reg.GPVirtual) {
	MOVL(body.As32(), at(hits, 0))
	MOVL(first, at(hits, 4))
	MOVL(mask.As32(), at(hits, 8))
	LEAQ(at(hits, hitSize), mask)
	CMOVQNE(mask, hits)
}

// run tests count bodies, with a hit for each vector.
func (t *tester) run(label string, body, first, count, hits reg.GPVirtual) {
	Label(label)
	keep(hits, body, first.As32(), t.test(first, count))
	ADDL(U8(lanes), first.As32())
	SUBL(U8(lanes), count.As32())
	JG(LabelRef(label))
}

// head returns the mask of a run's first vector. The rest of a longer run gets hits of its own.
func (t *tester) head(label string, body, first, count, hits reg.GPVirtual) reg.GPVirtual {
	CMPL(count.As32(), U8(lanes))
	JA(LabelRef(label + "Long"))
	Label(label)
	t.long = append(t.long, func() {
		Label(label + "Long")
		CMPL(count.As32(), U8(maxRun))
		JA(LabelRef("crowded"))
		saved := AllocLocal(8)
		MOVQ(first, saved)
		ADDL(U8(lanes), first.As32())
		SUBL(U8(lanes), count.As32())
		t.run(label+"Tail", body, first, count, hits)
		MOVQ(saved, first)
		MOVL(U32(lanes), count.As32())
		JMP(LabelRef(label))
	})
	return t.test(first, count)
}

// finish returns the number of hits.
func (t *tester) finish(hits reg.GPVirtual, result int) {
	SUBQ(param("hits"), hits)
	IMUL3Q(U32((1<<20+hitSize-1)/hitSize), hits, hits)
	SHRQ(U8(20), hits)
	Store(hits, ReturnIndex(result))
	VZEROUPPER()
	RET()
	for _, emit := range t.long {
		emit()
	}
}

func scan() {
	spareAt := table("scanSpare", 0, 1, 0, 1, 0, 1, 0, 1)
	TEXT("scanAVX2", NOSPLIT, "func(coarse, tags, start, offsets *byte, rows int, from, to uint32, hits *byte) (next uint32, n int)")
	t, spare := newTester(), fetch(spareAt)
	start, i, hits := param("start"), param32("from"), param("hits")
	full, before, key := AllocLocal(8), AllocLocal(8), GP64()
	starts, offsets := []reg.GPVirtual{start}, param("offsets")
	for row := range scanRows - 1 {
		first := GP64()
		MOVLQSX(at(offsets, 4*row), first)
		LEAQ(word(start, first), first)
		starts = append(starts, first)
	}
	LEAQ(at(hits, hitBatch*hitSize), key)
	MOVQ(key, full)

	Label("body")
	MOVL(pair(param("tags"), i).Offset(4), key.As32())
	MOVQ(hits, before)
	VPBROADCASTQ(pair(t.coarse, i), t.limit)
	VPSHUFD(U8(0b10_11_00_01), t.limit, t.limit)
	VPSUBD(t.limit, spare, t.limit)
	var masks reg.GPVirtual
	for row := range scanRows {
		first, count := GP64(), GP64()
		if row == 0 {
			LEAL(at(i, 1), first.As32())
			MOVL(word(start, key).Offset(8), count.As32())
		} else {
			if row <= 2 {
				CMPQ(argument("rows"), U8(row))
				JB(LabelRef("next"))
			}
			MOVL(word(starts[row], key), first.As32())
			MOVL(word(starts[row], key).Offset(12), count.As32())
		}
		SUBL(first.As32(), count.As32())
		mask := t.head(fmt.Sprint("row", row), i, first, count, hits)
		if row == 0 {
			masks = mask
		} else {
			SHLL(U8(lanes*row), mask.As32())
			ORL(mask.As32(), masks.As32())
		}
	}
	Label("next")
	TESTL(masks.As32(), masks.As32())
	keep(hits, i, I32(everyRow), masks)
	INCL(i.As32())
	CMPL(i.As32(), argument("to"))
	JAE(LabelRef("done"))
	CMPQ(hits, full)
	JB(LabelRef("body"))
	JMP(LabelRef("done"))

	Label("crowded")
	MOVQ(before, hits)
	Label("done")
	Store(i.As32(), ReturnIndex(0))
	t.finish(hits, 1)
}

// The layout of a run.
const runBody, runFrom, runTo, runSize = 8, 12, 16, 24

func probe() {
	TEXT("probeAVX2", NOSPLIT, "func(coarse, runs *byte, count int, hits *byte) (n int)")
	t := newTester()
	runs, hits, left := param("runs"), param("hits"), param("count")

	Label("run")
	body, first, count := GP64(), GP64(), GP64()
	VPBROADCASTQ(at(runs, 0), t.limit)
	MOVL(at(runs, runBody), body.As32())
	MOVL(at(runs, runFrom), first.As32())
	MOVL(at(runs, runTo), count.As32())
	SUBL(first.As32(), count.As32())
	t.run("vector", body, first, count, hits)
	ADDQ(U8(runSize), runs)
	DECQ(left)
	JNZ(LabelRef("run"))
	t.finish(hits, 0)
}

// confirm reads a box as its first four numbers and its last four, and so nothing beyond it.
func confirm() {
	TEXT("confirmAVX2", NOSPLIT, "func(pairs *byte, count int, as, bs *byte) (n int)")
	pairs, left, kept, n := param("pairs"), param("count"), param("pairs"), GP64()
	lists := []reg.GPVirtual{param("as"), param("bs")}
	XORL(n.As32(), n.As32())

	Label("pair")
	var lo [2]Mem
	var hi [2]reg.VecVirtual
	for side, boxes := range lists {
		id := GP64()
		MOVL(at(pairs, 4*side), id.As32())
		LEAQ(Mem{Base: id, Index: id, Scale: 2}, id)
		lo[side], hi[side] = pair(boxes, id), XMM()
		VPERMILPS(U8(0b11_11_10_01), lo[side].Offset(8), hi[side])
	}
	VCMPPS(atLeast, lo[1], hi[0], hi[0])
	VCMPPS(atLeast, lo[0], hi[1], hi[1])
	VANDPS(hi[0], hi[1], hi[1])
	mask, both := GP32(), GP64()
	VMOVMSKPS(hi[1], mask)
	MOVQ(at(pairs, 0), both)
	MOVQ(both, pair(kept, n))
	ANDL(U8(0b111), mask)
	CMPL(mask, U8(0b111))
	SBBQ(I8(-1), n)
	ADDQ(U8(8), pairs)
	DECQ(left)
	JNZ(LabelRef("pair"))
	Store(n, ReturnIndex(0))
	RET()
}

// pairAll writes eight pairs at a time, of which the next run overwrites those that are not needed.
func pairAll() {
	TEXT("pairAllAVX2", NOSPLIT, "func(pairs, runs *byte, count int, bodies, targets *byte) (n int)")
	pairs, runs, left, bodies, targets, n := param("pairs"), param("runs"), param("count"), param("bodies"), param("targets"), GP64()
	XORL(n.As32(), n.As32())

	Label("run")
	from, count := GP64(), GP64()
	MOVL(at(runs, runBody), from.As32())
	id := broadcast(pair(bodies, from))
	MOVL(at(runs, runFrom), from.As32())
	MOVL(at(runs, runTo), count.As32())
	SUBQ(from, count)
	Label("eight")
	for half := range 2 {
		others := YMM()
		VMOVSLDUP(pair(targets, from).Offset(32*half), others)
		VBLENDPS(U8(0b0101_0101), id, others, others)
		VMOVUPS(others, pair(pairs, n).Offset(32*half))
	}
	ADDQ(U8(8), from)
	ADDQ(U8(8), n)
	SUBQ(U8(8), count)
	JG(LabelRef("eight"))
	ADDQ(count, n)
	ADDQ(U8(runSize), runs)
	DECQ(left)
	JNZ(LabelRef("run"))
	Store(n, ReturnIndex(0))
	VZEROUPPER()
	RET()
}
