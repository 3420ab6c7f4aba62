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
)

func columnsOf(coords, pitch reg.GPVirtual) []reg.GPVirtual {
	columns := []reg.GPVirtual{coords}
	for c := range 5 {
		next := GP64()
		LEAQ(word(columns[c], pitch), next)
		columns = append(columns, next)
	}
	return columns
}

// A tester compares one box with a vector of a level's bodies.
type tester struct {
	columns []reg.GPVirtual
	box     [6]reg.VecVirtual
}

func newTester(coords, pitch reg.GPVirtual) *tester {
	t := &tester{columns: columnsOf(coords, pitch)}
	for c := range t.box {
		t.box[c] = XMM()
	}
	return t
}

// test returns a bit for each body from first on that overlaps the box, of at most count.
func (t *tester) test(first, count reg.GPVirtual) reg.GPVirtual {
	var axes [3]reg.VecVirtual
	for axis := range axes {
		below, above := XMM(), XMM()
		VCMPPS(atLeast, word(t.columns[axis], first), t.box[axis+3], below)
		VCMPPS(atMost, word(t.columns[axis+3], first), t.box[axis], above)
		VANDPS(below, above, above)
		axes[axis] = above
	}
	VANDPS(axes[0], axes[1], axes[1])
	VANDPS(axes[1], axes[2], axes[2])
	mask := GP64()
	VMOVMSKPS(axes[2], mask.As32())
	BZHIL(count.As32(), mask.As32(), mask.As32())
	return mask
}

// run tests count bodies. It writes a hit for every vector, and steps past those that have a bit
// set: a branch on that would be guessed wrong too often.
func (t *tester) run(label string, body, first, count, hits reg.GPVirtual) {
	Label(label)
	mask := t.test(first, count)
	MOVL(body.As32(), at(hits, 0))
	MOVL(first.As32(), at(hits, 4))
	MOVL(mask.As32(), at(hits, 8))
	LEAQ(at(hits, hitSize), mask)
	CMOVQNE(mask, hits)
	ADDL(U8(lanes), first.As32())
	SUBL(U8(lanes), count.As32())
	JG(LabelRef(label))
}

func returnCount(hits reg.GPVirtual, result int) {
	SUBQ(param("hits"), hits)
	IMUL3Q(U32((1<<20+hitSize-1)/hitSize), hits, hits)
	SHRQ(U8(20), hits)
	Store(hits, ReturnIndex(result))
	RET()
}

func scan() {
	TEXT("scanAVX2", NOSPLIT, "func(coords *byte, pitch int, keys, start *byte, mask uint32, offsets *byte, rows int, from, to uint32, hits *byte) (next uint32, n int)")
	t := newTester(param("coords"), param("pitch"))
	start, i, hits := param("start"), param32("from"), param("hits")
	offsets, full, before, key := AllocLocal(16), AllocLocal(8), AllocLocal(8), GP64()
	VMOVUPS(vector(param("offsets")), offsets)
	LEAQ(at(hits, hitBatch*hitSize), key)
	MOVQ(key, full)

	Label("body")
	MOVL(word(param("keys"), i), key.As32())
	MOVQ(hits, before)
	for c, column := range t.columns {
		VBROADCASTSS(word(column, i), t.box[c])
	}
	for row := range 5 {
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
		CMPL(count.As32(), U8(longestRun))
		JA(LabelRef("crowded"))
		t.run(fmt.Sprint("row", row), i, first, count, hits)
	}
	Label("next")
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
	returnCount(hits, 1)
}

func probe() {
	TEXT("probeAVX2", NOSPLIT, "func(bodies *byte, bodyPitch int, coords *byte, pitch int, runs *byte, count int, hits *byte) (n int)")
	t := newTester(param("coords"), param("pitch"))
	runs, hits, left, body := param("runs"), param("hits"), AllocLocal(8), GP64()
	MOVQ(param("count"), left)

	Label("run")
	MOVL(at(runs, 0), body.As32())
	place, pitch := param("bodies"), param("bodyPitch")
	for c := range t.box {
		VBROADCASTSS(word(place, body), t.box[c])
		if c < 5 {
			LEAQ(word(place, pitch), place)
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
	returnCount(hits, 0)
}
