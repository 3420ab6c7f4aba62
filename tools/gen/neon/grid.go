package main

import "example.com/throng/tools/gen/neon/internal/asm"

// These repeat the constants of the same names in package grid.
const lanes, hitBatch, maxRun = 4, 1024, 64

// signs has the highest bit of each field in half of a quantized box.
const signs = 1<<10 | 1<<21 | 1<<31

// tester compares one body with runs of a level. R0 holds the level's quantized boxes, R10 the hits,
// R11 their number, R12 the body, R13 a run's first and R14 its end.
type tester struct{ limit, signs, zero, laneBits asm.Vec }

func newTester() *tester {
	return &tester{signs: asm.Bits(signs, signs, signs, signs), zero: asm.Bits(0, 0, 0, 0), laneBits: asm.Bits(1, 2, 4, 8)}
}

// vector sets R21 to the bits of those of the four bodies from first on, short of R14, that are within the limit.
func (t *tester) vector(first string) {
	asm.Line("ADD %s<<3, R0, R20", first)
	front := asm.SubDoubles(t.limit, asm.Load(asm.Mem{Base: "R20"}))
	back := asm.SubDoubles(t.limit, asm.Load(asm.Mem{Base: "R20", Offset: 16}))
	both := asm.SameBits(asm.And(asm.Or(asm.Evens(front, back), asm.Odds(front, back)), t.signs), t.zero)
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
	asm.Function("scanNEON", 72, func() {
		asm.Line("MOVD coarse+0(FP), R0\nMOVD tags+8(FP), R2\nMOVD start+16(FP), R3")
		asm.Line("MOVD offsets+24(FP), R5\nMOVD rows+32(FP), R6")
		asm.Line("MOVWU from+40(FP), R12\nMOVWU to+44(FP), R7\nMOVD hits+48(FP), R10\nMOVD ZR, R11")
		t, spare := newTester(), asm.Bits(0, 1, 0, 1)
		asm.Repeat("body", func() {
			asm.Line("CMP R7, R12\nBHS done")
			asm.Line("CMP $%d, R11\nBHS done", hitBatch)
			asm.Line("ADD R12<<3, R0, R20")
			t.limit = asm.SubWords(spare, asm.SwapPairs(asm.BroadcastPair(asm.Mem{Base: "R20"})))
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
		asm.Line("MOVW R12, next+56(FP)\nMOVD R11, n+64(FP)")
	})
}

// row adds a row's first vector to the body's mask, notes any others apart, and finds the next row.
func (t *tester) row() {
	asm.Line("SUB R13, R14, R19")
	asm.Line("CMP $%d, R19\nBLS short", lanes)
	asm.Line("CMP $%d, R19\nBHI tooLong", maxRun)
	asm.Line("ADD $%d, R13, R19", lanes)
	t.run("R19")
	asm.Label("short")
	t.vector("R13")
	asm.Line("LSL $2, R16, R20\nLSL R20, R21\nORR R21, R15")
	asm.Line("CMP R6, R16\nBEQ rowsDone")
	asm.Line("MOVW (R5)(R16<<2), R20\nADD R8, R20")
	asm.Line("ADD R20<<2, R3, R20\nMOVWU (R20), R13\nMOVWU 12(R20), R14")
	asm.Advance("R16", 1)
	asm.Line("B row")
}

func probe() {
	asm.Function("probeNEON", 40, func() {
		asm.Line("MOVD coarse+0(FP), R0\nMOVD runs+8(FP), R4\nMOVD count+16(FP), R5\nMOVD hits+24(FP), R10\nMOVD ZR, R11")
		t := newTester()
		asm.Loop("R5", 1, func() {
			asm.Line("MOVWU 8(R4), R12\nMOVWU 12(R4), R13\nMOVWU 16(R4), R14")
			asm.Line("CMP R14, R13\nBHS next")
			t.limit = asm.BroadcastPair(asm.Mem{Base: "R4"})
			t.run("R13")
			asm.Label("next")
			asm.Advance("R4", 24)
		})
		asm.Line("MOVD R11, n+32(FP)")
	})
}
