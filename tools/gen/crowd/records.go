package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"example.com/throng/tools/gen/internal/rows"
)

// records says where each of eight walkers has one.
type records func(lane int) operand.Mem

func inARow(first operand.Mem, size int) records {
	return func(lane int) operand.Mem { return first.Offset(lane * size) }
}

// transpose turns four vectors of two records each into four of one field each, or back.
func transpose(v vec) vec {
	low01, high01 := rows.Apply(asm.VUNPCKLPS, v[1], inRegister(v[0])), rows.Apply(asm.VUNPCKHPS, v[1], inRegister(v[0]))
	low23, high23 := rows.Apply(asm.VUNPCKLPS, v[3], inRegister(v[2])), rows.Apply(asm.VUNPCKHPS, v[3], inRegister(v[2]))
	return vec{
		rows.Apply(asm.VUNPCKLPD, low23, low01), rows.Apply(asm.VUNPCKHPD, low23, low01),
		rows.Apply(asm.VUNPCKLPD, high23, high01), rows.Apply(asm.VUNPCKHPD, high23, high01),
	}
}

// four reads four numbers from each record.
func (r records) four(offset int) vec {
	return transpose(make(vec, 4).each(func(i int) value { return rows.Pair{r(i), r(i + 4)}.Load(offset) }))
}

// setFour undoes four.
func (r records) setFour(offset int, v vec) {
	for i, pair := range transpose(v) {
		rows.Pair{r(i), r(i + 4)}.Store(offset, inRegister(pair))
	}
}

// two reads two numbers from each record, and no byte beyond them.
func (r records) two() vec {
	quartet := func(first int) rows.Vec {
		all := asm.YMM()
		asm.VBROADCASTSD(r(first), all)
		for place, lane := range []int{first + 1, first + 4, first + 5} {
			one := asm.YMM()
			asm.VBROADCASTSD(r(lane), one)
			asm.VBLENDPD(operand.U8(2<<place), one, all, all)
		}
		return all
	}
	a, b, v := quartet(0), quartet(2), vec{asm.YMM(), asm.YMM()}
	asm.VSHUFPS(operand.U8(0b10_00_10_00), b, a, v[0])
	asm.VSHUFPS(operand.U8(0b11_01_11_01), b, a, v[1])
	return v
}

// repeat runs body as often as count says, which it uses up.
func repeat(name string, count operand.Op, body func()) {
	asm.TESTQ(count, count)
	asm.JLE(operand.LabelRef(name + "Done"))
	asm.Label(name)
	body()
	asm.DECQ(count)
	asm.JG(operand.LabelRef(name))
	asm.Label(name + "Done")
}

func advance(p operand.Mem, bytes int) { asm.ADDQ(operand.U32(bytes), p.Base) }

func leave() {
	asm.VZEROUPPER()
	asm.RET()
}
