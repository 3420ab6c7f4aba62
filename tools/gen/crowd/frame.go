package main

import (
	"github.com/mmcloughlin/avo/attr"
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// frame is the stack of the kernel being written. Go aligns a stack to 8 bytes only, so half of the
// vectors on it would straddle two cache lines, which halves the speed of their loads and stores.
var frame struct {
	base operand.Mem
	size int
}

// kernel writes a function whose body may keep values on an aligned stack.
func kernel(name, signature string, body func()) {
	asm.TEXT(name, attr.Attribute(0), signature)
	frame.base, frame.size = operand.Mem{Base: asm.GP64()}, 0
	asm.LEAQ(asm.AllocLocal(vectorSize).Offset(vectorSize-1), frame.base.Base)
	asm.ANDQ(operand.I8(-vectorSize), frame.base.Base)
	body()
	asm.AllocLocal(frame.size)
}

// local reserves some bytes of the frame, a multiple of vectorSize.
func local(size int) operand.Mem {
	frame.size += size
	return frame.base.Offset(frame.size - size)
}

// keep moves v to the stack, since there are too few registers for all that a step needs.
func keep(v value) value {
	slot := local(vectorSize)
	store(slot, v)
	return slot
}
