// Command grid generates the AVX2 kernels of sim/grid. Each has a plain Go twin there, which says
// what it computes.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	ConstraintExpr("!purego")
	keys()
	scatter()
	starts()
	fillBins()
	pairAll()
	confirm()
	scan()
	probe()
	prefetch()
	Generate()
}

// The predicates of VCMPPS. Both are false for NaN.
const (
	atMost  = U8(0x12)
	atLeast = U8(0x1d)
)

func param(name string) reg.GPVirtual {
	r := GP64()
	Load(Param(name), r)
	return r
}

func param32(name string) reg.GPVirtual {
	r := GP64()
	Load(Param(name), r.As32())
	return r
}

// argument returns a parameter's place on the stack, for when no register is left.
func argument(name string) Mem {
	basic, err := Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	return basic.Addr
}

func at(base reg.Register, disp int) Mem { return Mem{Base: base, Disp: disp} }

func pair(base, index reg.Register) Mem { return Mem{Base: base, Index: index, Scale: 8} }

func word(base, index reg.Register) Mem { return Mem{Base: base, Index: index, Scale: 4} }
