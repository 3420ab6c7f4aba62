package asm

import (
	"fmt"
	"math"
)

// scratch is the general register that these helpers may overwrite.
const scratch = "R25"

func word(name string, code uint32, inputs ...Vec) Vec {
	return emit(func(result int, in []int) string {
		bits, text := code|uint32(result), fmt.Sprintf("%s v%d.4s", name, result)
		for i, r := range in {
			bits, text = bits|uint32(r)<<[]int{5, 16}[i], text+fmt.Sprintf(", v%d.4s", r)
		}
		return fmt.Sprintf("WORD $%#08x // %s", bits, text)
	}, inputs...)
}

// Arithmetic on floats, and comparisons, which set all the bits of a lane in which they hold.
func Add(a, b Vec) Vec     { return word("fadd", 0x4e20d400, a, b) }
func Sub(a, b Vec) Vec     { return word("fsub", 0x4ea0d400, a, b) }
func Mul(a, b Vec) Vec     { return word("fmul", 0x6e20dc00, a, b) }
func Div(a, b Vec) Vec     { return word("fdiv", 0x6e20fc00, a, b) }
func Sqrt(a Vec) Vec       { return word("fsqrt", 0x6ea1f800, a) }
func Abs(a Vec) Vec        { return word("fabs", 0x4ea0f800, a) }
func Neg(a Vec) Vec        { return word("fneg", 0x6ea0f800, a) }
func Equal(a, b Vec) Vec   { return word("fcmeq", 0x4e20e400, a, b) }
func AtLeast(a, b Vec) Vec { return word("fcmge", 0x6e20e400, a, b) }

// AddPairs returns a0+a1, a2+a3, b0+b1 and b2+b3.
func AddPairs(a, b Vec) Vec { return word("faddp", 0x6e20d400, a, b) }

func binary(name, shape string, a, b Vec) Vec {
	return emit(func(result int, in []int) string {
		return fmt.Sprintf("%s V%d.%[5]s, V%[3]d.%[5]s, V%[4]d.%[5]s", name, in[1], in[0], result, shape)
	}, a, b)
}

// Operations on bits and on whole numbers.
func And(a, b Vec) Vec      { return binary("VAND", "B16", a, b) }
func Or(a, b Vec) Vec       { return binary("VORR", "B16", a, b) }
func Xor(a, b Vec) Vec      { return binary("VEOR", "B16", a, b) }
func SameBits(a, b Vec) Vec { return binary("VCMEQ", "S4", a, b) }

// SubWords and SubDoubles subtract whole numbers of 32 and of 64 bits.
func SubWords(a, b Vec) Vec   { return binary("VSUB", "S4", a, b) }
func SubDoubles(a, b Vec) Vec { return binary("VSUB", "D2", a, b) }

// Evens and Odds return those lanes of a and then of b.
func Evens(a, b Vec) Vec { return binary("VUZP1", "S4", a, b) }
func Odds(a, b Vec) Vec  { return binary("VUZP2", "S4", a, b) }

func unary(format string, a Vec) Vec {
	return emit(func(result int, in []int) string { return fmt.Sprintf(format, in[0], result) }, a)
}

// ShiftLeft and ShiftRight move each lane's bits, and bring in zeros.
func ShiftLeft(a Vec, n int) Vec  { return unary(fmt.Sprintf("VSHL $%d, V%%d.S4, V%%d.S4", n), a) }
func ShiftRight(a Vec, n int) Vec { return unary(fmt.Sprintf("VUSHR $%d, V%%d.S4, V%%d.S4", n), a) }

// Lane returns one lane of a in all four.
func Lane(a Vec, i int) Vec { return unary(fmt.Sprintf("VDUP V%%d.S[%d], V%%d.S4", i), a) }

// SwapPairs returns a1, a0, a3 and a2.
func SwapPairs(a Vec) Vec { return unary("VREV64 V%d.S4, V%d.S4", a) }

// SumLanes adds the lanes as whole numbers, into lane 0.
func SumLanes(a Vec) Vec { return unary("VADDV V%d.S4, V%d", a) }

// Choose takes yes where the mask is set, and no elsewhere.
func Choose(mask, yes, no Vec) Vec {
	return emit(func(result int, in []int) string {
		return fmt.Sprintf("VMOV V%d.B16, V%[4]d.B16\nVBSL V%[3]d.B16, V%[2]d.B16, V%[4]d.B16", in[0], in[1], in[2], result)
	}, mask, yes, no)
}

// Set overwrites a vector, in code that may be jumped over.
func Set(to, from Vec) {
	effect(func(in []int) string { return fmt.Sprintf("VMOV V%d.B16, V%d.B16", in[1], in[0]) }, to, from)
}

// ToRegister copies lane 0 to a general register.
func ToRegister(a Vec, register string) {
	effect(func(in []int) string { return fmt.Sprintf("VMOV V%d.S[0], %s", in[0], register) }, a)
}

// Bits returns a constant with these lanes.
func Bits(a, b, c, d uint32) Vec {
	return emit(func(result int, _ []int) string {
		return fmt.Sprintf("VMOVQ $%#x, $%#x, V%d", uint64(b)<<32|uint64(a), uint64(d)<<32|uint64(c), result)
	})
}

// Float returns a constant with x in every lane.
func Float(x float32) Vec {
	bits := math.Float32bits(x)
	return Bits(bits, bits, bits, bits)
}

// Mem is an offset from a general register.
type Mem struct {
	Base   string
	Offset int
}

// Plus returns the address so many bytes on.
func (m Mem) Plus(bytes int) Mem { return Mem{m.Base, m.Offset + bytes} }

func (m Mem) String() string { return fmt.Sprintf("%d(%s)", m.Offset, m.Base) }

// Load reads 16 bytes.
func Load(m Mem) Vec {
	return emit(func(result int, _ []int) string { return fmt.Sprintf("FMOVQ %v, F%d", m, result) })
}

// Store writes 16 bytes.
func Store(m Mem, a Vec) {
	effect(func(in []int) string { return fmt.Sprintf("FMOVQ F%d, %v", in[0], m) }, a)
}

// Broadcast reads one float into every lane.
func Broadcast(m Mem) Vec { return replicate(m, "S4") }

// BroadcastPair reads two floats into both halves.
func BroadcastPair(m Mem) Vec { return replicate(m, "D2") }

func replicate(m Mem, shape string) Vec {
	return emit(func(result int, _ []int) string {
		return fmt.Sprintf("ADD $%d, %s, %s\nVLD1R (%[3]s), [V%d.%s]", m.Offset, m.Base, scratch, result, shape)
	})
}

// Transpose turns four rows into four columns.
func Transpose(a, b, c, d Vec) (x, y, z, w Vec) {
	ab0, ab1 := binary("VTRN1", "S4", a, b), binary("VTRN2", "S4", a, b)
	cd0, cd1 := binary("VTRN1", "S4", c, d), binary("VTRN2", "S4", c, d)
	return binary("VZIP1", "D2", ab0, cd0), binary("VZIP1", "D2", ab1, cd1), binary("VZIP2", "D2", ab0, cd0), binary("VZIP2", "D2", ab1, cd1)
}

// Rows are the addresses of four structs.
type Rows [4]Mem

// Neighbours returns four structs of a size that follow each other from a register.
func Neighbours(base string, size int) Rows {
	return Rows{{base, 0}, {base, size}, {base, 2 * size}, {base, 3 * size}}
}

// Load returns four neighbouring fields, each with a lane for each row.
func (r Rows) Load(offset int) (x, y, z, w Vec) {
	return Transpose(Load(r[0].Plus(offset)), Load(r[1].Plus(offset)), Load(r[2].Plus(offset)), Load(r[3].Plus(offset)))
}

// Store undoes Load.
func (r Rows) Store(offset int, x, y, z, w Vec) {
	a, b, c, d := Transpose(x, y, z, w)
	for i, row := range []Vec{a, b, c, d} {
		Store(r[i].Plus(offset), row)
	}
}

// Args loads arguments of one word each, from the first on, into R0, R1 and so on.
func Args(names ...string) {
	for i, name := range names {
		Line("MOVD %s+%d(FP), R%d", name, 8*i, i)
	}
}

// Advance adds to a general register.
func Advance(register string, bytes int) { Line("ADD $%d, %s", bytes, register) }

// Loop runs body until a general register, lowered by step each time, reaches 0.
func Loop(counter string, step int, body func()) {
	Repeat("loop", func() {
		body()
		Line("SUBS $%d, %s, %[2]s", step, counter)
		Line("BNE loop")
	})
}
