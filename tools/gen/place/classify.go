package main

import (
	"github.com/mmcloughlin/avo/attr"
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// classify is the twin of classifyPlain for a whole strip whose rows are all chosen.
func (k *kernel) classify() {
	const orderSize = 8
	one, layerBits := constant("classifyOne", 1), k.transparent
	asm.TEXT("classifyAVX2", attr.NOSPLIT, "func(classes, heights, slots, bottoms, orders *byte, layerZero uint32)")
	at := func(name string) operand.Mem { return operand.Mem{Base: param(name)} }
	classes, heights, slots, bottoms, orders := at("classes"), at("heights"), at("slots"), at("bottoms"), at("orders")
	given, _ := asm.Param("layerZero").Resolve()
	layerZero, row := broadcast(given.Addr), asm.GP64()
	asm.XORL(row.As32(), row.As32())

	asm.Label("eight")
	asm.PREFETCHT0(orders.Idx(row, orderSize).Offset(2 * stripRows * orderSize))
	first, second := fetch(orders.Idx(row, orderSize)), fetch(orders.Idx(row, orderSize).Offset(4*lanes))
	every := func(halves operand.U8) vec {
		v := asm.YMM()
		asm.VSHUFPS(halves, second, first, v)
		asm.VPERMPD(operand.U8(0b11_01_10_00), v, v)
		return v
	}
	flags, offsets := every(0b10_00_10_00), every(0b11_01_11_01)
	class := spill(xor(or(shiftLeft(and(flags, layerBits), 1), and(shiftRight(flags, 8), one)), layerZero))
	ySorts := shiftLeft(flags, 23)
	for i := range lanes {
		slot, value := asm.GP64(), asm.GP32()
		asm.MOVL(slots.Idx(row, 4).Offset(4*(i+stripRows)), slot.As32())
		asm.PREFETCHT0(classes.Idx(slot, 2))
		asm.MOVL(slots.Idx(row, 4).Offset(4*i), slot.As32())
		asm.MOVL(class.Offset(4*i), value)
		asm.MOVW(value.As16(), classes.Idx(slot, 2))
	}
	asm.VTESTPS(ySorts, ySorts)
	asm.JZ(operand.LabelRef("next"))
	y := add(add(fetch(bottoms.Idx(row, 4)), offsets), k.zero)
	height := spill(xor(y, or(apply(asm.VPSRAD, y, operand.U8(31)), k.sign)))
	for i := range lanes {
		slot, value := asm.GP64(), asm.GP32()
		asm.MOVL(slots.Idx(row, 4).Offset(4*(i+stripRows)), slot.As32())
		asm.PREFETCHT0(heights.Idx(slot, 4))
		asm.MOVL(slots.Idx(row, 4).Offset(4*i), slot.As32())
		asm.MOVL(height.Offset(4*i), value)
		asm.MOVL(value, heights.Idx(slot, 4))
	}
	asm.Label("next")
	asm.ADDQ(operand.U8(lanes), row)
	asm.CMPQ(row, operand.U8(stripRows))
	asm.JB(operand.LabelRef("eight"))
	asm.VZEROUPPER()
	asm.RET()
}
