package main

import "example.com/throng/tools/gen/neon/internal/asm"

// A vector holds one number of each of four rows.
type (
	vec3 [3]asm.Vec
	quat struct{ x, y, z, w asm.Vec }
)

func (a vec3) each(op func(a, b asm.Vec) asm.Vec, b vec3) vec3 {
	return vec3{op(a[0], b[0]), op(a[1], b[1]), op(a[2], b[2])}
}

func (a vec3) cross(b vec3) (c vec3) {
	for i := range c {
		j, k := (i+1)%3, (i+2)%3
		c[i] = asm.Sub(asm.Mul(a[j], b[k]), asm.Mul(a[k], b[j]))
	}
	return c
}

func loadPosition(r asm.Rows) (v vec3) {
	v[0], v[1], v[2], _ = r.Load(position)
	return v
}

// loadScale starts a field early, so as not to read past the last row.
func loadScale(r asm.Rows) (v vec3) {
	_, v[0], v[1], v[2] = r.Load(scale - 4)
	return v
}

func compose() {
	asm.Function("composeWide", 32, func() {
		asm.Args("out", "parents", "locals", "pairs")
		out, locals := asm.Neighbours("R0", transformSize), asm.Neighbours("R2", transformSize)
		parents := asm.Rows{{Base: "R4"}, {Base: "R5"}, {Base: "R6"}, {Base: "R7"}}
		zero, one, sign := asm.Float(0), asm.Float(1), asm.Bits(1<<31, 1<<31, 1<<31, 1<<31)
		loadRotation := func(r asm.Rows) (q quat) {
			q.x, q.y, q.z, q.w = r.Load(rotation)
			q.w = asm.Choose(asm.Equal(asm.Or(asm.Or(q.x, q.y), asm.Or(q.z, q.w)), zero), one, q.w)
			return q
		}
		asm.Loop("R3", 2, func() {
			asm.Line("LDP.P 16(R1), (R4, R5)")
			asm.Line("LDP.P 16(R1), (R6, R7)")
			q, s := loadRotation(parents), loadScale(parents)
			axis, v := vec3{q.x, q.y, q.z}, s.each(asm.Mul, loadPosition(locals))
			twice := axis.cross(v)
			twice = twice.each(asm.Add, twice)
			turned := v.each(asm.Add, twice.each(asm.Mul, vec3{q.w, q.w, q.w})).each(asm.Add, axis.cross(twice))
			at := loadPosition(parents).each(asm.Add, turned)

			r := loadRotation(locals)
			mirror := func(part, a, b asm.Vec) asm.Vec { return asm.Xor(part, asm.And(asm.Xor(a, b), sign)) }
			r = q.mul(quat{mirror(r.x, s[1], s[2]), mirror(r.y, s[0], s[2]), mirror(r.z, s[0], s[1]), r.w})
			s = s.each(asm.Mul, loadScale(locals))
			out.Store(position, at[0], at[1], at[2], r.x)
			out.Store(rotation, r.x, r.y, r.z, r.w)
			out.Store(scale-4, r.w, s[0], s[1], s[2])
			asm.Advance("R0", 4*transformSize)
			asm.Advance("R2", 4*transformSize)
		})
	})
}

func (q quat) mul(r quat) quat {
	part := func(a, b, c, d, e, f, g, h asm.Vec) asm.Vec {
		return asm.Sub(asm.Add(asm.Add(asm.Mul(a, b), asm.Mul(c, d)), asm.Mul(e, f)), asm.Mul(g, h))
	}
	return quat{
		part(q.w, r.x, q.x, r.w, q.y, r.z, q.z, r.y),
		part(q.w, r.y, q.y, r.w, q.z, r.x, q.x, r.z),
		part(q.w, r.z, q.z, r.w, q.x, r.y, q.y, r.x),
		asm.Sub(asm.Sub(asm.Sub(asm.Mul(q.w, r.w), asm.Mul(q.x, r.x)), asm.Mul(q.y, r.y)), asm.Mul(q.z, r.z)),
	}
}
