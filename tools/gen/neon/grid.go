package main

import "example.com/throng/tools/gen/neon/internal/asm"

// These repeat the constants of the same names in package grid.
const lanes, hitBatch, longestRun = 4, 1024, 64

// tester compares one body with runs of a level. R0 holds the level's extents and R1 their pitch,
// R10 the hits, R11 their number, R12 the body, R13 a run's first and R14 its end.
type tester struct {
	limits   [3]asm.Vec
	laneBits asm.Vec
}

// aim reads the body's limits from three columns.
func (t *tester) aim(extents, pitch string) {
	asm.Line("ADD R12<<3, %s, R20", extents)
	for axis := range t.limits {
		pair := asm.Neg(asm.BroadcastPair(asm.Mem{Base: "R20"}))
		t.limits[axis] = asm.SwapPairs(pair)
		asm.Line("ADD %s<<3, R20", pitch)
	}
}

// vector sets R21 to the bits of those of the four bodies from first on, short of R14, that overlap.
func (t *tester) vector(first string) {
	asm.Line("ADD %s<<3, R0, R20", first)
	var halves [2]asm.Vec
	for axis, limit := range t.limits {
		for i := range halves {
			within := asm.AtLeast(limit, asm.Load(asm.Mem{Base: "R20", Offset: 16 * i}))
			if axis > 0 {
				within = asm.And(within, halves[i])
			}
			halves[i] = within
		}
		asm.Line("ADD R1<<3, R20")
	}
	both := asm.And(asm.Evens(halves[0], halves[1]), asm.Odds(halves[0], halves[1]))
	asm.ToRegister(asm.SumLanes(asm.And(both, t.laneBits)), "R21")
	asm.Line("SUB %s, R14, R20", first)
	asm.Line("MOVD $%d, R22", lanes)
	asm.Line("CMP R22, R20")
	asm.Line("CSEL LO, R20, R22, R20")
	asm.Line("MOVD $-1, R22")
	asm.Line("LSL R20, R22")
	asm.Line("BIC R22, R21")
}

// note writes a hit, and counts it only if its mask is not empty, which spares a branch.
func note(first, mask string) {
	asm.Line("ADD R11<<1, R11, R20")
	asm.Line("ADD R20<<2, R10, R20")
	asm.Line("STPW (R12, %s), (R20)", first)
	asm.Line("MOVW %s, 8(R20)", mask)
	asm.Line("CMP $0, %s", mask)
	asm.Line("CINC NE, R11, R11")
}

// run notes the hits from first, which it advances and which must be below R14.
func (t *tester) run(first string) {
	asm.Repeat("vector", func() {
		t.vector(first)
		note(first, "R21")
		asm.Advance(first, lanes)
		asm.Line("CMP R14, %s", first)
		asm.Line("BLO vector")
	})
}

// scan also keeps the body's key in R8, the hits before it in R9, its mask in R15 and its row in R16.
func scan() {
	asm.Function("scanNEON", 88, func() {
		asm.Args("extents", "pitch", "tags", "start")
		asm.Line("MOVWU mask+32(FP), R4\nMOVD offsets+40(FP), R5\nMOVD rows+48(FP), R6")
		asm.Line("MOVWU from+56(FP), R12\nMOVWU to+60(FP), R7\nMOVD hits+64(FP), R10\nMOVD ZR, R11")
		t := tester{laneBits: asm.Bits(1, 2, 4, 8)}
		asm.Repeat("body", func() {
			asm.Line("CMP R7, R12\nBHS done")
			asm.Line("CMP $%d, R11\nBHS done", hitBatch)
			t.aim("R0", "R1")
			asm.Line("ADD R12<<3, R2, R8\nMOVWU 4(R8), R8")
			asm.Line("MOVD R11, R9\nMOVD ZR, R15\nMOVD ZR, R16")
			asm.Line("ADD $1, R12, R13")
			asm.Line("ADD R8<<2, R3, R14\nMOVWU 8(R14), R14")
			asm.Repeat("row", t.row)
			asm.Label("rowsDone")
			asm.Line("MOVD $-1, R13")
			note("R13", "R15")
			asm.Advance("R12", 1)
			asm.Line("B body")
		})
		asm.Label("tooLong")
		asm.Line("MOVD R9, R11")
		asm.Label("done")
		asm.Line("MOVW R12, next+72(FP)\nMOVD R11, n+80(FP)")
	})
}

// row adds a row's first vector to the body's mask, notes any others apart, and finds the next row.
func (t *tester) row() {
	asm.Line("SUB R13, R14, R19")
	asm.Line("CMP $%d, R19\nBLS short", lanes)
	asm.Line("CMP $%d, R19\nBHI tooLong", longestRun)
	asm.Line("ADD $%d, R13, R19", lanes)
	t.run("R19")
	asm.Label("short")
	t.vector("R13")
	asm.Line("LSL $2, R16, R20\nLSL R20, R21\nORR R21, R15")
	asm.Line("CMP R6, R16\nBEQ rowsDone")
	asm.Line("MOVWU (R5)(R16<<2), R20\nADD R8, R20\nAND R4, R20")
	asm.Line("ADD R20<<2, R3, R20\nMOVWU (R20), R13\nMOVWU 12(R20), R14")
	asm.Advance("R16", 1)
	asm.Line("B row")
}

func probe() {
	asm.Function("probeNEON", 64, func() {
		asm.Line("MOVD bodies+0(FP), R2\nMOVD bodyPitch+8(FP), R3\nMOVD extents+16(FP), R0\nMOVD pitch+24(FP), R1")
		asm.Line("MOVD runs+32(FP), R4\nMOVD count+40(FP), R5\nMOVD hits+48(FP), R10\nMOVD ZR, R11")
		t := tester{laneBits: asm.Bits(1, 2, 4, 8)}
		asm.Loop("R5", 1, func() {
			asm.Line("MOVWU (R4), R12\nMOVWU 4(R4), R13\nMOVWU 8(R4), R14")
			asm.Line("CMP R14, R13\nBHS next")
			t.aim("R2", "R3")
			t.run("R13")
			asm.Label("next")
			asm.Advance("R4", 12)
		})
		asm.Line("MOVD R11, n+56(FP)")
	})
}
