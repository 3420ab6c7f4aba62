package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These match the constants of the same names in sim/grid.
const (
	lanes      = 4
	longestRun = 64
	hitBatch   = 1024
	hitSize    = 12
	scanRows   = 5
	everyRow   = -1
)

func columnsOf(extents, pitch reg.GPVirtual) []reg.GPVirtual {
	columns := []reg.GPVirtual{extents, GP64(), GP64()}
	LEAQ(pair(columns[0], pitch), columns[1])
	LEAQ(pair(columns[1], pitch), columns[2])
	return columns
}

// A tester compares one box with a vector of a level's bodies.
type tester struct {
	columns   []reg.GPVirtual
	limits    [3]reg.VecVirtual
	sign, all reg.VecVirtual
	long      []func() // loops for long runs, which are kept out of the way of the common case
}

func newTester(extents, pitch reg.GPVirtual) *tester {
	return &tester{
		columns: columnsOf(extents, pitch), limits: [...]reg.VecVirtual{YMM(), YMM(), YMM()},
		sign: splat(1 << 31), all: splat(1<<32 - 1),
	}
}

// aim sets an axis of the box from its extent.
func (t *tester) aim(axis int, extent Mem) {
	v := t.limits[axis]
	VBROADCASTSD(extent, v)
	VPERMILPS(U8(0b10_11_00_01), v, v)
	VXORPS(t.sign, v, v)
}

// test returns a bit for each body of the vector from first on that overlaps the box, of at most count.
func (t *tester) test(first, count reg.GPVirtual) reg.GPVirtual {
	var within [3]reg.VecVirtual
	for axis, column := range t.columns {
		within[axis] = YMM()
		VCMPPS(atLeast, pair(column, first), t.limits[axis], within[axis])
	}
	both, mask := within[0], GP64()
	VANDPS(within[1], both, both)
	VANDPS(within[2], both, both)
	VPCMPEQQ(t.all, both, both)
	VMOVMSKPD(both, mask.As32())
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
		CMPL(count.As32(), U8(longestRun))
		JA(LabelRef("crowded"))
		next := GP64()
		LEAL(at(first, lanes), next.As32())
		SUBL(U8(lanes), count.As32())
		t.run(label+"Tail", body, next, count, hits)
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
	TEXT("scanAVX2", NOSPLIT, "func(extents *byte, pitch int, tags, start *byte, mask uint32, offsets *byte, rows int, from, to uint32, hits *byte) (next uint32, n int)")
	t := newTester(param("extents"), param("pitch"))
	start, i, hits := param("start"), param32("from"), param("hits")
	offsets, full, before, key := AllocLocal(16), AllocLocal(8), AllocLocal(8), GP64()
	VMOVUPS(vector(param("offsets")), offsets)
	LEAQ(at(hits, hitBatch*hitSize), key)
	MOVQ(key, full)

	Label("body")
	MOVL(pair(param("tags"), i).Offset(4), key.As32())
	MOVQ(hits, before)
	for axis, column := range t.columns {
		t.aim(axis, pair(column, i))
	}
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
			MOVL(key.As32(), count.As32())
			ADDL(offsets.Offset(4*(row-1)), count.As32())
			ANDL(argument("mask"), count.As32())
			MOVL(word(start, count), first.As32())
			MOVL(word(start, count).Offset(12), count.As32())
		}
		SUBL(first.As32(), count.As32())
		if mask := t.head(fmt.Sprint("row", row), i, first, count, hits); row == 0 {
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

func probe() {
	TEXT("probeAVX2", NOSPLIT, "func(bodies *byte, bodyPitch int, extents *byte, pitch int, runs *byte, count int, hits *byte) (n int)")
	t := newTester(param("extents"), param("pitch"))
	runs, hits, left, body := param("runs"), param("hits"), AllocLocal(8), GP64()
	MOVQ(param("count"), left)

	Label("run")
	MOVL(at(runs, 0), body.As32())
	place, pitch := param("bodies"), param("bodyPitch")
	for axis := range t.limits {
		if t.aim(axis, pair(place, body)); axis < 2 {
			LEAQ(pair(place, pitch), place)
		}
	}
	first, count := GP64(), GP64()
	MOVL(at(runs, 4), first.As32())
	MOVL(at(runs, 8), count.As32())
	SUBL(first.As32(), count.As32())
	t.run("vector", body, first, count, hits)
	ADDQ(U8(12), runs)
	DECQ(left)
	JNZ(LabelRef("run"))
	t.finish(hits, 0)
}
