package grid

import (
	"math"

	"example.com/throng/sim/geom"
)

const (
	huge     = math.MaxFloat32
	farthest = 1 << 29 // bin coordinates are clamped to this, so that their differences fit an int32
	minBins  = 64      // enough to keep a bin's 26 neighbours distinct
)

// A layout cuts space into bins without end, and wraps them onto a table whose size follows the
// number of bodies. A bin's key is linear in its coordinates, so that its neighbours lie at fixed
// offsets, and those along the first axis lie side by side. Bodies that share a key only by
// wrapping fail the exact test like any others.
//
// A body is filed under its lowest corner, and fits if it reaches no further than the next bin.
type layout struct {
	scale  [4]float32 // bins per unit, or 0 on an axis that is not cut; the fourth pads a vector
	stride [4]uint32  // the change in key per bin
	mask   uint32     // the table's size less one
	axes   [3]uint8   // those that are cut come first
	cuts   int        // how many are cut
}

func coordinate(v, scale float32) int32 {
	v *= scale
	if v > farthest {
		return farthest
	}
	if v > -farthest {
		return int32(v)
	}
	return -farthest
}

func (l *layout) bin(p geom.Vec3) (x, y, z int32) {
	return coordinate(p.X, l.scale[0]), coordinate(p.Y, l.scale[1]), coordinate(p.Z, l.scale[2])
}

func (l *layout) key(x, y, z int32) uint32 {
	return (uint32(x)*l.stride[0] + uint32(y)*l.stride[1] + uint32(z)*l.stride[2]) & l.mask
}

// side returns the shortest edge of a bin, which is huge if nothing is cut.
func (l *layout) side() float32 {
	return min(huge, 1/max(l.scale[0], l.scale[1], l.scale[2]))
}

// rows returns the offset from a bin's key to the first of three bins in each neighbouring row that
// comes after its own. The rows before it find the same pairs from the other side.
func (l *layout) rows() (offsets [4]uint32, n int) {
	row, slab := l.stride[l.axes[1]], l.stride[l.axes[2]]
	offsets = [4]uint32{row - 1, slab - row - 1, slab - 1, slab + row - 1}
	return offsets, [4]int{0, 0, 1, 4}[l.cuts]
}

// keysGo gives each box its key, or the table's size if it is unsound or does not fit, and returns
// the bounds of those that fit.
func keysGo(l *layout, boxes []geom.Box, keys []uint32) geom.Box {
	bounds := nowhere()
	keys = keys[:len(boxes)]
	for i := range boxes {
		b := &boxes[i]
		x, y, z := coordinate(b.Min.X, l.scale[0]), coordinate(b.Min.Y, l.scale[1]), coordinate(b.Min.Z, l.scale[2])
		reach := (coordinate(b.Max.X, l.scale[0]) - x) | (coordinate(b.Max.Y, l.scale[1]) - y) | (coordinate(b.Max.Z, l.scale[2]) - z)
		if reach > 1 || !widens(&bounds, b) {
			keys[i] = l.mask + 1
			continue
		}
		keys[i] = l.key(x, y, z)
	}
	return bounds
}

// widens makes bounds hold b and returns true, unless b is unsound.
func widens(bounds, b *geom.Box) bool {
	if bounds.Min.X <= b.Min.X && b.Min.X <= b.Max.X && b.Max.X <= bounds.Max.X &&
		bounds.Min.Y <= b.Min.Y && b.Min.Y <= b.Max.Y && b.Max.Y <= bounds.Max.Y &&
		bounds.Min.Z <= b.Min.Z && b.Min.Z <= b.Max.Z && b.Max.Z <= bounds.Max.Z {
		return true
	}
	if !sound(b) {
		return false
	}
	*bounds = bounds.Union(*b)
	return true
}

func array(v geom.Vec3) [3]float32 { return [3]float32{v.X, v.Y, v.Z} }
