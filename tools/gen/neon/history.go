package main

import "example.com/throng/tools/gen/neon/internal/asm"

const frameSize, poseSize, poseFlags = 28, 32, 28

// A vector holds one position or rotation. The fourth lane of a position or a velocity is the next
// field, which is computed and then overwritten.

func record() {
	asm.Function("recordWide", 48, func() {
		asm.Args("frames", "transforms", "velocities", "velocityStride", "pairs", "lag")
		frames, transforms := asm.Neighbours("R0", frameSize), asm.Neighbours("R1", transformSize)
		lag, zero, unit := asm.Broadcast(asm.Mem{Base: "R5"}), asm.Float(0), asm.Bits(0, 0, 0, 0x3f800000)
		last, allZero := asm.Bits(0, 0, 0, 1<<32-1), asm.Bits(1<<32-4, 1<<32-4, 1<<32-4, 1<<32-4)
		asm.Loop("R4", 1, func() {
			for i := range 2 {
				back := asm.Mul(asm.Load(asm.Mem{Base: "R2"}), lag)
				asm.Store(frames[i].Plus(position), asm.Sub(asm.Load(transforms[i].Plus(position)), back))
				q := asm.Load(transforms[i].Plus(rotation))
				// A lane that is zero compares as −1, so four of them add up to −4.
				none := asm.SameBits(asm.Lane(asm.SumLanes(asm.Equal(q, zero)), 0), allZero)
				asm.Store(frames[i].Plus(rotation), asm.Choose(asm.And(none, last), unit, q))
				asm.Line("ADD R3, R2")
			}
			asm.Advance("R0", 2*frameSize)
			asm.Advance("R1", 2*transformSize)
		})
	})
}

func blend() {
	asm.Function("blendWide", 64, func() {
		asm.Args("poses", "from", "to", "leaving", "arriving", "velocityStride", "pairs", "w")
		poses, from, to := asm.Neighbours("R0", poseSize), asm.Neighbours("R1", frameSize), asm.Neighbours("R2", frameSize)
		weight := func(i int) asm.Vec { return asm.Broadcast(asm.Mem{Base: "R7", Offset: 4 * i}) }
		gap, leaving, arriving, fromWeight, toWeight := weight(0), weight(1), weight(2), weight(3), weight(4)
		sign, one := asm.Bits(1<<31, 1<<31, 1<<31, 1<<31), asm.Float(1)
		asm.Loop("R6", 1, func() {
			var p, q, r [2]asm.Vec
			for i := range 2 {
				start := asm.Load(from[i].Plus(position))
				along := asm.Add(start, asm.Mul(asm.Sub(asm.Load(to[i].Plus(position)), start), gap))
				bend := asm.Add(asm.Mul(asm.Load(asm.Mem{Base: "R3"}), leaving), asm.Mul(asm.Load(asm.Mem{Base: "R4"}), arriving))
				asm.Store(poses[i].Plus(position), asm.Add(along, bend))
				p[i], q[i] = asm.Load(from[i].Plus(rotation)), asm.Load(to[i].Plus(rotation))
				asm.Line("ADD R5, R3")
				asm.Line("ADD R5, R4")
			}
			toward := asm.Xor(asm.And(dots(p, q), sign), toWeight)
			for i := range 2 {
				r[i] = asm.Add(asm.Mul(p[i], fromWeight), asm.Mul(q[i], asm.Lane(toward, i)))
			}
			inverse := asm.Div(one, asm.Sqrt(dots(r, r)))
			for i := range 2 {
				asm.Store(poses[i].Plus(rotation), asm.Mul(r[i], asm.Lane(inverse, i)))
				asm.Line("MOVW ZR, %v", poses[i].Plus(poseFlags))
			}
			asm.Advance("R0", 2*poseSize)
			asm.Advance("R1", 2*frameSize)
			asm.Advance("R2", 2*frameSize)
		})
	})
}

// dots returns two dot products, in lanes 0 and 1.
func dots(a, b [2]asm.Vec) asm.Vec {
	halves := asm.AddPairs(asm.Mul(a[0], b[0]), asm.Mul(a[1], b[1]))
	return asm.AddPairs(halves, halves)
}
