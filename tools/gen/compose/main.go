// Command compose generates the kernel that computes children's transforms from their parents'.
package main

import (
	"math"

	"github.com/mmcloughlin/avo/attr"
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"

	"example.com/throng/tools/gen/internal/rows"
)

// The layout of sim.Transform. The scale is read from one float early, so as not to pass the end.
const size, position, rotation, beforeScale = 40, 0, 12, 24

// lookahead is how many rows ahead parents are fetched. It must equal sim's constant.
const lookahead = 16

func main() {
	asm.ConstraintExpr("!purego")
	asm.TEXT("composeWide", attr.NOSPLIT, "func(out, parents, locals *byte, pairs int)")
	out, locals := rows.Neighbours(rows.Param("out"), size), rows.Neighbours(rows.Param("locals"), size)
	pointers, sign := rows.Param("parents"), rows.Broadcast(asm.ConstData("composeSign", operand.U32(1<<31)))
	signOfW := asm.YMM()
	asm.VXORPS(signOfW, signOfW, signOfW)
	asm.VBLENDPS(operand.U8(0b1000_1000), sign, signOfW, signOfW)
	orNone := rows.NewOrNone(asm.ConstData("composeOne", operand.U32(math.Float32bits(1))))

	rows.Loop(rows.Param("pairs"), func() {
		out.Prefetch(size)
		locals.Prefetch(size)
		var parents rows.Pair
		for i := range parents {
			parents[i] = operand.Mem{Base: asm.GP64()}
			asm.MOVQ(pointers.Offset(8*(lookahead+i)), parents[i].Base)
			asm.PREFETCHT0(parents[i])
			asm.PREFETCHT0(parents[i].Offset(size - 1))
			asm.MOVQ(pointers.Offset(8*i), parents[i].Base)
		}
		q, lateScale := orNone(parents.Load(rotation)), parents.Load(beforeScale)
		scale, w := rows.Swizzle(lateScale, "yzwx"), rows.Swizzle(q, "wwww")
		// These two swizzles serve both the cross products and the quaternion product.
		qYZX, qZXY := rows.Swizzle(q, "yzxy"), rows.Swizzle(q, "zxyz")
		cross := func(v rows.Vec) rows.Vec {
			return rows.Sub(rows.Mul(qYZX, rows.Swizzle(v, "zxyw")), rows.Mul(qZXY, rows.Swizzle(v, "yzxw")))
		}
		v := rows.Mul(scale, locals.Load(position))
		twice := cross(v)
		twice = rows.Add(twice, twice)
		// The spare lanes of these two stores land on the rotation, which is written last.
		out.Store(position, rows.Add(parents.Load(position), rows.Add(rows.Add(v, rows.Mul(twice, w)), cross(twice))))
		out.Store(beforeScale, rows.Mul(lateScale, locals.Load(beforeScale)))

		mirrors := rows.Apply(asm.VXORPS, rows.Swizzle(scale, "yzxw"), rows.Swizzle(scale, "zxyw"))
		r := rows.Apply(asm.VXORPS, orNone(locals.Load(rotation)), rows.Apply(asm.VANDPS, mirrors, sign))
		product := rows.Mul(w, r)
		product = rows.Add(product, rows.Apply(asm.VXORPS, rows.Mul(rows.Swizzle(q, "xyzx"), rows.Swizzle(r, "wwwx")), signOfW))
		product = rows.Add(product, rows.Apply(asm.VXORPS, rows.Mul(qYZX, rows.Swizzle(r, "zxyy")), signOfW))
		out.Store(rotation, rows.Sub(product, rows.Mul(qZXY, rows.Swizzle(r, "yzxz"))))

		out.Advance(size)
		locals.Advance(size)
		asm.ADDQ(operand.U8(16), pointers.Base)
	})
	asm.Generate()
}
