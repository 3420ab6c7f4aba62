package query

import (
	"math"

	"example.com/throng/sim/geom"
)

// Shape is a box grown all round by a radius: a sphere is a grown point, and a box has no radius.
// The bounds of several shapes are a shape too, so one formula measures them all, and rounding can
// never put a shape nearer than its bounds.
type Shape struct {
	Core   geom.Box
	Radius float32
	ID     int32
}

// ordered returns a number that is negative if x is, and otherwise rises with it. Choosing among
// such numbers takes no branch, which would be mispredicted half of the time.
func ordered(x float32) int32 { return int32(math.Float32bits(x)) }

func float(ordered int32) float32 { return math.Float32frombits(uint32(ordered)) }

// positive is max(0, x).
func positive(x float32) float32 { return float(max(0, ordered(x))) }

// apart is max(0, above, below).
func apart(above, below float32) float32 { return float(max(0, ordered(above), ordered(below))) }

// gapOn returns the number from lo to hi that is nearest to zero.
func gapOn(lo, hi float32) float32 { return positive(lo) - positive(-hi) }
