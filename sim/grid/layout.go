package grid

import (
	"math"

	"example.com/throng/sim/geom"
)

const (
	huge     = math.MaxFloat32
	maxSteps = 1 << 30 // steps from the origin; a body beyond them is left to a level with larger bins
	minBins  = 64      // enough to keep a bin's 26 neighbours distinct
)

// A layout is a spatial hash: it cuts space into bins without end, and wraps them onto a table whose
// size follows the number of bodies. A bin's key is linear in its coordinates, so that its neighbours
// lie at fixed offsets, and those along the first axis lie side by side. Bodies that share a key only
// by wrapping fail the exact test like any others.
//
// A step is the unit of quantized coordinates; see stepBits. A body goes in the bin of its lowest
// corner, and fits if it reaches no further than the next bin.
type layout struct {
	scale  [4]float32 // steps per unit, or 0 on an axis that is not cut; the fourth pads a vector
	stride [4]uint32  // the change in key per bin
	mask   uint32     // the table's size less one
	axes   [3]uint8   // those that are cut come first
	dims   int        // how many axes are cut into bins
}

// step returns the step that holds v, or the nearest one.
func step(v, scale float32) int32 {
	v *= scale
	if v > maxSteps {
		return maxSteps
	}
	if v > -maxSteps {
		return int32(v)
	}
	return -maxSteps
}

func (l *layout) corner(p geom.Vec3) corner {
	return corner{step(p.X, l.scale[0]), step(p.Y, l.scale[1]), step(p.Z, l.scale[2])}
}

func (l *layout) key(c corner) uint32 {
	return (uint32(c.x>>stepBits)*l.stride[0] + uint32(c.y>>stepBits)*l.stride[1] + uint32(c.z>>stepBits)*l.stride[2]) & l.mask
}

// side returns the shortest edge of a bin, which is huge if nothing is cut.
func (l *layout) side() float32 {
	return min(huge, 1<<stepBits/max(l.scale[0], l.scale[1], l.scale[2]))
}

// rows returns the offset from a bin's key to the first of three bins in each neighbouring row that
// comes after its own. The rows before it find the same pairs from the other side.
func (l *layout) rows() (offsets [4]uint32, n int) {
	row, slab := l.stride[l.axes[1]], l.stride[l.axes[2]]
	offsets = [4]uint32{row - 1, slab - row - 1, slab - 1, slab + row - 1}
	return offsets, [4]int{0, 0, 1, 4}[l.dims]
}

// keysGo quantizes each box and gives it its key. It returns the bounds of those that fit. The key of
// any other is the table's size, and its quantized box is undefined.
func keysGo(l *layout, boxes []geom.Box, keys []uint32, coarse []quantized) geom.Box {
	bounds, x, y, z := emptyBox(), l.scale[0], l.scale[1], l.scale[2]
	keys, coarse = keys[:len(boxes)], coarse[:len(boxes)]
	for i := range boxes {
		b := &boxes[i]
		known := bounds.Min.X <= b.Min.X && b.Min.X <= b.Max.X && b.Max.X <= bounds.Max.X &&
			bounds.Min.Y <= b.Min.Y && b.Min.Y <= b.Max.Y && b.Max.Y <= bounds.Max.Y &&
			bounds.Min.Z <= b.Min.Z && b.Min.Z <= b.Max.Z && b.Max.Z <= bounds.Max.Z
		if !known && !l.admit(b, &bounds) {
			keys[i] = l.mask + 1
			continue
		}
		lo := corner{int32(b.Min.X * x), int32(b.Min.Y * y), int32(b.Min.Z * z)}
		hi := corner{int32(b.Max.X * x), int32(b.Max.Y * y), int32(b.Max.Z * z)}
		keys[i], coarse[i] = l.key(lo), quantize(lo, hi)
		if !fits(lo, hi) {
			keys[i] = l.mask + 1
		}
	}
	return bounds
}

func fits(lo, hi corner) bool {
	return (hi.x>>stepBits-lo.x>>stepBits)|(hi.y>>stepBits-lo.y>>stepBits)|(hi.z>>stepBits-lo.z>>stepBits) <= 1
}

// admit makes bounds hold b and returns true, if b is valid, is not too far out, and fits.
func (l *layout) admit(b, bounds *geom.Box) bool {
	scale := geom.XYZ(l.scale[0], l.scale[1], l.scale[2])
	lo, hi := b.Min.Mul(scale), b.Max.Mul(scale)
	if !isValid(b) || min(lo.X, lo.Y, lo.Z) < -maxSteps || max(hi.X, hi.Y, hi.Z) >= maxSteps || !fits(l.corner(b.Min), l.corner(b.Max)) {
		return false
	}
	*bounds = bounds.Union(*b)
	return true
}

func array(v geom.Vec3) [3]float32 { return [3]float32{v.X, v.Y, v.Z} }
