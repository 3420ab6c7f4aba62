package main

import "example.com/throng/tools/gen/neon/internal/asm"

// The layouts of gpu's sprite, picture and strip.
const (
	spriteSize, spriteTint = 20, 4
	pictureSize, quadShift = 32, 5
	stripBottoms           = 64 * pictureSize
	stripSlots             = stripBottoms + 64*4
)

// placer places four sprites at a time. R0 to R9 hold the arguments, R10 the bottom edges, R11 the
// slots, R12 the mask of those that show, and R13 how many are done.
type placer struct {
	pictures, sprites, transforms, poses, anchors asm.Rows
	zero, one, sign, laneBits                     asm.Vec
}

func place() {
	asm.Function("placeKernel", 88, func() {
		asm.Args("s", "quads", "sprites", "transforms", "poses", "poseStride", "anchors", "anchorStride", "in", "n")
		p := placer{
			pictures: asm.Neighbours("R0", pictureSize), sprites: asm.Neighbours("R2", spriteSize), transforms: asm.Neighbours("R3", transformSize),
			zero: asm.Float(0), one: asm.Float(1), sign: asm.Bits(1<<31, 1<<31, 1<<31, 1<<31), laneBits: asm.Bits(1, 2, 4, 8),
		}
		asm.Line("ADD $%d, R0, R10", stripBottoms)
		asm.Line("MOVD %d(R0), R11", stripSlots)
		asm.Line("MOVD ZR, R12")
		asm.Line("MOVD ZR, R13")
		asm.Loop("R9", 4, func() {
			p.poses, p.anchors = strided("R4", "R5", "R14", "R15", "R16"), strided("R6", "R7", "R19", "R20", "R21")
			p.four()
			asm.Label("next")
			asm.Line("ADD R5<<2, R4")
			asm.Line("ADD R7<<2, R6")
			for _, r := range []struct {
				name string
				size int
			}{{"R0", pictureSize}, {"R2", spriteSize}, {"R3", transformSize}, {"R10", 4}, {"R11", 4}, {"R13", 1}} {
				asm.Advance(r.name, 4*r.size)
			}
		})
		asm.Line("MOVD R12, ret+80(FP)")
	})
}

// strided finds four rows whose stride is in a register, using three more.
func strided(first, stride string, spare ...string) asm.Rows {
	rows := asm.Rows{{Base: first}}
	for i, register := range spare {
		asm.Line("ADD %s, %s, %s", stride, rows[i].Base, register)
		rows[i+1].Base = register
	}
	return rows
}

func (p *placer) four() {
	cos, sin := p.direction()
	tint, sizeX, sizeY, flags := p.sprites.Load(spriteTint)
	imageX, imageY, halfX, halfY := p.pictures.Load(0)
	width, height := p.size(sizeX, sizeY, imageX, imageY)
	flipX, flipY := asm.ShiftLeft(flags, 31), asm.And(asm.ShiftLeft(flags, 23), p.sign)
	halfX, halfY = asm.Xor(asm.Mul(halfX, width), flipX), asm.Xor(asm.Mul(halfY, height), flipY)

	shiftX, shiftY, fillLow, fillHigh := p.pictures.Load(16)
	fillHigh = asm.Or(fillHigh, asm.Or(asm.ShiftLeft(asm.ShiftRight(flags, 16), 30), asm.ShiftLeft(asm.ShiftRight(flags, 24), 28)))
	x, y := p.center(asm.Xor(shiftX, flipX), asm.Xor(shiftY, flipY), width, height, cos, sin)

	rightX, rightY := asm.Mul(cos, halfX), asm.Mul(sin, halfX)
	inside := asm.And(
		meets(x, asm.Add(asm.Abs(rightX), asm.Abs(asm.Mul(sin, halfY))), 0),
		meets(y, asm.Add(asm.Abs(rightY), asm.Abs(asm.Mul(cos, halfY))), 4))
	empty := asm.Or(asm.Equal(asm.Mul(halfX, halfY), p.zero), asm.SameBits(asm.ShiftRight(tint, 24), asm.Bits(0xff, 0xff, 0xff, 0xff)))
	asm.ToRegister(asm.SumLanes(asm.And(asm.Choose(empty, p.zero, inside), p.laneBits)), "R22")
	asm.Line("CBZ R22, next")
	asm.Line("LSL R13, R22")
	asm.Line("ORR R22, R12")

	quads := asm.Rows{{Base: "R14"}, {Base: "R15"}, {Base: "R16"}, {Base: "R19"}}
	for i, quad := range quads {
		asm.Line("MOVWU %d(R11), R22", 4*i)
		asm.Line("ADD R22<<%d, R1, %s", quadShift, quad.Base)
	}
	quads.Store(0, x, y, rightX, rightY)
	quads.Store(16, asm.Div(halfY, halfX), tint, fillLow, fillHigh)
}

// unlessNone writes code that is jumped over if no lane of the mask is set.
func unlessNone(mask asm.Vec, label string, body func()) {
	asm.ToRegister(asm.SumLanes(mask), "R22")
	asm.Line("CBZ R22, %s", label)
	body()
	asm.Label(label)
}

func (p *placer) direction() (cos, sin asm.Vec) {
	x, y, z, w := p.poses.Load(rotation)
	a, b := asm.Add(asm.Mul(y, y), asm.Mul(z, z)), asm.Add(asm.Mul(x, y), asm.Mul(w, z))
	cos, sin = asm.Sub(p.one, asm.Add(a, a)), asm.Add(b, b)
	tilted := asm.SameBits(asm.Equal(asm.Or(x, y), p.zero), p.zero)
	unlessNone(tilted, "flat", func() {
		length := asm.Sqrt(asm.Add(asm.Mul(cos, cos), asm.Mul(sin, sin)))
		edgeOn := asm.Equal(length, p.zero)
		asm.Set(cos, asm.Choose(tilted, asm.Choose(edgeOn, p.one, asm.Div(cos, length)), cos))
		asm.Set(sin, asm.Choose(tilted, asm.Choose(edgeOn, p.zero, asm.Div(sin, length)), sin))
	})
	return cos, sin
}

func (p *placer) size(x, y, imageX, imageY asm.Vec) (width, height asm.Vec) {
	noX, noY := asm.Equal(x, p.zero), asm.Equal(y, p.zero)
	width, height = asm.Choose(noX, imageX, x), asm.Choose(noY, imageY, y)
	oneSided := asm.Xor(noX, noY)
	unlessNone(oneSided, "sized", func() {
		asm.Set(width, asm.Choose(asm.And(oneSided, noX), asm.Div(asm.Mul(y, imageX), imageY), width))
		asm.Set(height, asm.Choose(asm.And(oneSided, noY), asm.Div(asm.Mul(x, imageY), imageX), height))
	})
	s := loadScale(p.transforms)
	return asm.Mul(width, s[0]), asm.Mul(height, s[1])
}

// center also stores the bottom edges.
func (p *placer) center(shiftX, shiftY, width, height, cos, sin asm.Vec) (x, y asm.Vec) {
	pointX, pointY, pivotX, pivotY := p.anchors.Load(0)
	u, v := asm.Mul(asm.Sub(shiftX, pivotX), width), asm.Mul(asm.Sub(shiftY, pivotY), height)
	toPivotX, toPivotY := asm.Mul(asm.Sub(pivotX, pointX), width), asm.Mul(asm.Sub(pivotY, pointY), height)
	at := loadPosition(p.poses)
	asm.Store(asm.Mem{Base: "R10"}, asm.Add(asm.Sub(at[1], asm.Mul(pointY, height)), asm.Mul(asm.Abs(height), asm.Float(0.5))))
	x = asm.Add(asm.Add(at[0], toPivotX), asm.Sub(asm.Mul(u, cos), asm.Mul(v, sin)))
	return x, asm.Add(asm.Add(at[1], toPivotY), asm.Add(asm.Mul(u, sin), asm.Mul(v, cos)))
}

// meets tests one axis against the cullRect, whose low edge on that axis is at the given offset.
func meets(center, reach asm.Vec, offset int) asm.Vec {
	low, high := asm.Broadcast(asm.Mem{Base: "R8", Offset: offset}), asm.Broadcast(asm.Mem{Base: "R8", Offset: offset + 8})
	return asm.And(asm.AtLeast(asm.Add(center, reach), low), asm.AtLeast(high, asm.Sub(center, reach)))
}
