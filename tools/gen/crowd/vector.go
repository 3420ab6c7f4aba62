package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"example.com/throng/tools/gen/internal/rows"
)

const (
	lanes      = 8
	vectorSize = 4 * lanes
)

// A value is one float of each of eight walkers, in a register or in memory.
type value = operand.Op

type vec3 [3]value

// inRegister loads v if it is in memory.
func inRegister(v value) rows.Vec {
	if r, ok := v.(rows.Vec); ok {
		return r
	}
	r := asm.YMM()
	asm.VMOVUPS(v, r)
	return r
}

func add(a, b value) value     { return rows.Apply(asm.VADDPS, b, inRegister(a)) }
func sub(a, b value) value     { return rows.Apply(asm.VSUBPS, b, inRegister(a)) }
func mul(a, b value) value     { return rows.Apply(asm.VMULPS, b, inRegister(a)) }
func div(a, b value) value     { return rows.Apply(asm.VDIVPS, b, inRegister(a)) }
func and(a, b value) value     { return rows.Apply(asm.VANDPS, b, inRegister(a)) }
func smaller(a, b value) value { return rows.Apply(asm.VMINPS, b, inRegister(a)) }
func larger(a, b value) value  { return rows.Apply(asm.VMAXPS, b, inRegister(a)) }

// above returns a mask of the lanes in which a > b.
func above(a, b value) value {
	const greater = operand.U8(0x1e)
	mask := asm.YMM()
	asm.VCMPPS(greater, b, inRegister(a), mask)
	return mask
}

func (v vec3) plus(u vec3) vec3   { return vec3{add(v[0], u[0]), add(v[1], u[1]), add(v[2], u[2])} }
func (v vec3) minus(u vec3) vec3  { return vec3{sub(v[0], u[0]), sub(v[1], u[1]), sub(v[2], u[2])} }
func (v vec3) scale(s value) vec3 { return vec3{mul(v[0], s), mul(v[1], s), mul(v[2], s)} }

func (v vec3) dot(u vec3) value {
	return add(add(mul(v[0], u[0]), mul(v[1], u[1])), mul(v[2], u[2]))
}

func (v vec3) length() value {
	root := asm.YMM()
	asm.VSQRTPS(v.dot(v), root)
	return root
}

func store(to, v value) { asm.VMOVUPS(inRegister(v), to) }

func (v vec3) set(u vec3) {
	for axis := range v {
		store(v[axis], u[axis])
	}
}

// keep moves v to the stack, since there are too few registers for all that a step needs.
func keep(v value) value {
	slot := asm.AllocLocal(vectorSize)
	store(slot, v)
	return slot
}

func (v vec3) keep() vec3 { return vec3{keep(v[0]), keep(v[1]), keep(v[2])} }

// transpose turns four vectors of two records each into four of one field each, or back.
func transpose(v [4]value) [4]value {
	low01, high01 := rows.Apply(asm.VUNPCKLPS, v[1], inRegister(v[0])), rows.Apply(asm.VUNPCKHPS, v[1], inRegister(v[0]))
	low23, high23 := rows.Apply(asm.VUNPCKLPS, v[3], inRegister(v[2])), rows.Apply(asm.VUNPCKHPS, v[3], inRegister(v[2]))
	return [4]value{
		rows.Apply(asm.VUNPCKLPD, low23, low01), rows.Apply(asm.VUNPCKHPD, low23, low01),
		rows.Apply(asm.VUNPCKLPD, high23, high01), rows.Apply(asm.VUNPCKHPD, high23, high01),
	}
}

// loadFields reads a vector and the number after it from each of eight records.
func loadFields(record func(lane int) operand.Mem, offset int) (vec3, value) {
	var v [4]value
	for i := range v {
		v[i] = rows.Pair{record(i), record(i + 4)}.Load(offset)
	}
	v = transpose(v)
	return vec3(v[:3]), v[3]
}

// storeFields undoes loadFields.
func storeFields(record func(lane int) operand.Mem, offset int, v vec3, last value) {
	for i, pair := range transpose([4]value{v[0], v[1], v[2], last}) {
		rows.Pair{record(i), record(i + 4)}.Store(offset, inRegister(pair))
	}
}
