// Command place generates the kernel that culls sprites and turns them into quads, eight at a time,
// and those that copy pictures and quads. Their plain Go twins in package gpu say what they compute.
package main

import (
	"math"

	"github.com/mmcloughlin/avo/attr"
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The layouts of what the kernels read and write. Tests in package gpu compare them with their twins,
// and fail if they change.
const (
	spriteSize, spriteTint        = 20, 4
	transformSize, transformScale = 40, 28
	poseRotation                  = 12
	pictureSize, quadShift        = 32, 5
	stripRows                     = 64
	stripBottoms                  = stripRows * pictureSize
	stripSlots                    = stripBottoms + stripRows*4
)

type kernel struct {
	sprites, transforms, poses, anchors, pictures rows
	quads                                         reg.Register
	slots, bottoms, cullRect                      operand.Mem
	zero, one, half, sign, magnitude, transparent operand.Mem
}

func main() {
	asm.ConstraintExpr("!purego")
	k := kernel{
		zero: constant("placeZero", 0), one: constant("placeOne", math.Float32bits(1)), half: constant("placeHalf", math.Float32bits(0.5)),
		sign: constant("placeSign", 1<<31), magnitude: constant("placeMagnitude", 1<<31-1), transparent: constant("placeTransparent", 0xff),
	}
	asm.TEXT("placeKernel", attr.NOSPLIT,
		"func(s, quads, sprites, transforms, poses *byte, poseStride uintptr, anchors *byte, anchorStride uintptr, in *byte, n int) uint64")
	k.pictures, k.quads = rows{base: param("s"), size: pictureSize}, param("quads")
	k.sprites, k.transforms = rows{base: param("sprites"), size: spriteSize}, rows{base: param("transforms"), size: transformSize}
	k.poses, k.anchors = rows{base: param("poses"), stride: param("poseStride")}, rows{base: param("anchors"), stride: param("anchorStride")}
	k.cullRect = operand.Mem{Base: param("in")}
	k.bottoms, k.slots = operand.Mem{Base: param("s"), Disp: stripBottoms}, operand.Mem{Base: asm.GP64()}
	asm.MOVQ(k.bottoms.Offset(stripSlots-stripBottoms), k.slots.Base)
	left, shown, mask := param("n"), asm.GP64(), asm.GP64()
	asm.XORQ(shown, shown)

	asm.Label("eight")
	k.sprites.prefetch()
	k.transforms.prefetch()
	k.poses.prefetch()
	k.place(mask)
	asm.Label("next")
	asm.ORQ(mask, shown)
	asm.RORQ(operand.U8(lanes), shown)
	for _, r := range []rows{k.pictures, k.sprites, k.transforms, k.poses, k.anchors} {
		r.advance()
	}
	asm.ADDQ(operand.U8(4*lanes), k.bottoms.Base)
	asm.ADDQ(operand.U8(4*lanes), k.slots.Base)
	asm.SUBQ(operand.U8(lanes), left)
	asm.JNZ(operand.LabelRef("eight"))

	asm.Load(asm.Param("n"), reg.RCX)
	asm.ROLQ(reg.CL, shown) // undoes the rotations, which brings the first row back to bit 0
	asm.Store(shown, asm.ReturnIndex(0))
	asm.VZEROUPPER()
	asm.RET()
	k.classify()
	lookUp()
	gather()
	copyQuads()
	scatter()
	fence()
	asm.Generate()
}

// place does eight sprites, and sets a bit of mask for each that shows.
func (k *kernel) place(mask reg.GPVirtual) {
	cos, sin := k.direction()
	tint, sizeX, sizeY, flags := k.sprites.load(spriteTint)
	imageX, imageY, halfX, halfY := k.pictures.load(0)
	width, height := k.size(sizeX, sizeY, imageX, imageY)
	flipX := func(v vec) vec { return xor(v, shiftLeft(flags, 31)) }
	flipY := func(v vec) vec { return xor(v, and(shiftLeft(flags, 23), k.sign)) }
	// Sixteen registers do not hold everything, so what is needed only at the end waits on the stack.
	hidden, savedTint := spill(apply(asm.VPCMPEQD, shiftRight(tint, 24), k.transparent)), spill(tint)
	savedHalfX, savedHalfY := spill(flipX(mul(halfX, width))), spill(flipY(mul(halfY, height)))

	shiftX, shiftY, fillLow, fillHigh := k.pictures.load(16)
	savedLow := spill(fillLow)
	savedHigh := spill(or(fillHigh, or(shiftLeft(shiftRight(flags, 16), 30), shiftLeft(shiftRight(flags, 24), 28))))
	x, y := k.center(flipX(shiftX), flipY(shiftY), width, height, cos, sin)

	halfX, halfY = fetch(savedHalfX), fetch(savedHalfY)
	rightX, rightY := mul(cos, halfX), mul(sin, halfX)
	reachX, reachY := add(k.abs(rightX), k.abs(mul(sin, halfY))), add(k.abs(rightY), k.abs(mul(cos, halfY)))
	inside := and(k.meets(x, reachX, 0), k.meets(y, reachY, 4))
	empty := or(compare(mul(halfX, halfY), equal, k.zero), hidden)
	asm.VMOVMSKPS(apply(asm.VANDNPS, empty, inside), mask.As32())
	asm.TESTQ(mask, mask)
	asm.JZ(operand.LabelRef("next"))

	k.store([4]vec{x, y, rightX, rightY}, [4]vec{div(halfY, halfX), fetch(savedTint), fetch(savedLow), fetch(savedHigh)})
}

// store writes eight quads to their slots, given the fields of their first and second halves.
func (k *kernel) store(first, second [4]vec) {
	first[0], first[1], first[2], first[3] = transpose(first)
	second[0], second[1], second[2], second[3] = transpose(second)
	for i := range lanes {
		slot := asm.GP64()
		asm.MOVL(k.slots.Offset(4*(i+stripRows)), slot.As32())
		asm.SHLQ(operand.U8(quadShift), slot)
		asm.PREFETCHT0(operand.Mem{Base: k.quads, Index: slot, Scale: 1})
		asm.MOVL(k.slots.Offset(4*i), slot.As32())
		asm.SHLQ(operand.U8(quadShift), slot)
		for half, v := range []vec{first[i%4], second[i%4]} {
			to := operand.Mem{Base: k.quads, Index: slot, Scale: 1, Disp: 16 * half}
			if i < 4 {
				asm.VMOVUPS(v.AsX(), to)
			} else {
				asm.VEXTRACTF128(operand.U8(1), v, to)
			}
		}
	}
}

func (k *kernel) direction() (cos, sin vec) {
	x, y, z, w := k.poses.load(poseRotation)
	a, b := add(mul(y, y), mul(z, z)), add(mul(x, y), mul(w, z))
	cos, sin = sub(fetch(k.one), add(a, a)), add(b, b)
	tilted := or(compare(x, unequal, k.zero), compare(y, unequal, k.zero))
	asm.VTESTPS(tilted, tilted)
	asm.JZ(operand.LabelRef("flat"))
	length := asm.YMM()
	asm.VSQRTPS(add(mul(cos, cos), mul(sin, sin)), length)
	edgeOn := compare(length, equal, k.zero)
	asm.VMOVAPS(choose(tilted, choose(edgeOn, k.one, div(cos, length)), cos), cos)
	asm.VMOVAPS(choose(tilted, choose(edgeOn, k.zero, div(sin, length)), sin), sin)
	asm.Label("flat")
	return cos, sin
}

func (k *kernel) size(x, y, imageX, imageY vec) (width, height vec) {
	noX, noY := compare(x, equal, k.zero), compare(y, equal, k.zero)
	width, height = choose(noX, imageX, x), choose(noY, imageY, y)
	oneSided := xor(noX, noY)
	asm.VTESTPS(oneSided, oneSided)
	asm.JZ(operand.LabelRef("sized"))
	asm.VMOVAPS(choose(and(oneSided, noX), div(mul(y, imageX), imageY), width), width)
	asm.VMOVAPS(choose(and(oneSided, noY), div(mul(x, imageY), imageX), height), height)
	asm.Label("sized")
	scaleX, scaleY := k.transforms.loadTwo(transformScale)
	return mul(width, scaleX), mul(height, scaleY)
}

// center also stores the bottom edges.
func (k *kernel) center(shiftX, shiftY, width, height, cos, sin vec) (x, y vec) {
	pointX, pointY, pivotX, pivotY := fetch(k.zero), fetch(k.zero), fetch(k.zero), fetch(k.zero)
	asm.TESTQ(k.anchors.stride, k.anchors.stride)
	asm.JZ(operand.LabelRef("anchored"))
	a, b, c, d := k.anchors.load(0)
	for i, v := range []vec{a, b, c, d} {
		asm.VMOVAPS(v, []vec{pointX, pointY, pivotX, pivotY}[i])
	}
	asm.Label("anchored")
	u, v := mul(sub(shiftX, pivotX), width), mul(sub(shiftY, pivotY), height)
	toPivotX, toPivotY := mul(sub(pivotX, pointX), width), mul(sub(pivotY, pointY), height)
	x, y = k.poses.loadTwo(0)
	asm.VMOVUPS(add(sub(y, mul(pointY, height)), mul(k.abs(height), k.half)), k.bottoms)
	return add(add(x, toPivotX), sub(mul(u, cos), mul(v, sin))), add(add(y, toPivotY), add(mul(u, sin), mul(v, cos)))
}

// meets tests one axis against the cullRect, whose low edge on that axis is at the given offset.
func (k *kernel) meets(center, reach vec, offset int) vec {
	low, high := broadcast(k.cullRect.Offset(offset)), broadcast(k.cullRect.Offset(offset+8))
	return and(compare(add(center, reach), atLeast, low), compare(sub(center, reach), atMost, high))
}

func (k *kernel) abs(v vec) vec { return and(v, k.magnitude) }

func param(name string) reg.Register { return asm.Load(asm.Param(name), asm.GP64()) }
